//! Checks and draws a board or a square, for the judges in each exercise's `tests/judge`.
//!
//! It holds no search, no construction and no symmetry: the right answers are recorded, not worked
//! out.

pub mod board;
pub mod draw;
pub mod fixture;
pub mod panels;
pub mod play;
pub mod samples;
pub mod square;
pub mod stops;

//! Judges boards and squares and words the feedback, for `cargo test` and the grader alike.
//!
//! It checks the rules that the book states, but holds no search and no construction. To find a
//! cause it compares a function's answers with those that a known slip would give, and it names a
//! cause only when the slip accounts for them.

pub mod any_order;
pub mod board;
pub mod complements;
pub mod construction;
pub mod fixture;
pub mod images;
pub mod magic_constant;
pub mod magic_search;
pub mod panels;
pub mod queens;
pub mod samples;
pub mod scheme;
pub mod siamese;
pub mod square;
pub mod stops;
pub mod symmetry;
pub mod unchecked;

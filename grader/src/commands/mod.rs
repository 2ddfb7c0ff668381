//! One module for each of the instructor's commands.

pub mod autograde;
pub mod grade;
pub mod gradescope;
pub mod handout;
pub mod new;
pub mod record;
pub mod verify;

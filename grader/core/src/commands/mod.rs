//! One module for each of the students' commands.

pub mod check;
pub mod hint;
pub mod pack;
pub mod reset;
pub mod show;
pub mod update;
pub mod watch;

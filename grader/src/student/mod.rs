//! What the student's commands share: reading the work in `exercises/`, and checking it.

pub mod backups;
mod checker;
pub mod hints;
pub mod keys;
mod newer_rust;
mod obstacles;
pub mod saves;
pub mod snapshot;
mod standing;

pub use checker::{Checker, Untouched};
pub use standing::{Stage, Standing, next};

use crate::course::{Course, Exercise};
use std::env;
use std::time::Duration;

/// How the user starts this program. The students' copy is built by a cargo alias.
pub const PROGRAM: &str = if cfg!(feature = "instructor") { "grader" } else { "cargo grader" };

const COMPILE_DEADLINE: Duration = Duration::from_secs(120);

/// The exercise whose folder the user is in, if any.
pub fn exercise_here(course: &Course) -> Option<&Exercise> {
    let here = dunce::canonicalize(env::current_dir().ok()?).ok()?;
    course.exercises.iter().find(|exercise| here.starts_with(&exercise.folder))
}

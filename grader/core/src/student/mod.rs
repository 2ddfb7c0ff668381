//! What the student's commands share: reading the work in `exercises/`, and checking it.

pub mod backups;
mod checker;
mod clippy;
pub mod hints;
pub mod keys;
mod newer_rust;
mod obstacles;
pub mod overview;
mod progress;
mod pulled;
pub mod saves;
pub mod show;
pub mod snapshot;
pub mod warnings;

pub use checker::{Checker, Untouched};
pub use progress::{Progress, Stage, next};

use crate::course::{Course, Exercise};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fmt};

/// How the user starts this program. The students' copy is run by a cargo alias.
pub static PROGRAM: Program = Program(OnceLock::new());

pub struct Program(pub OnceLock<&'static str>);

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.get().unwrap_or(&"grader").fmt(formatter)
    }
}

const COMPILE_DEADLINE: Duration = Duration::from_secs(120);

/// The exercise whose folder the user is in, if any.
pub fn exercise_here(course: &Course) -> Option<&Exercise> {
    let here = dunce::canonicalize(env::current_dir().ok()?).ok()?;
    course.exercises.iter().find(|exercise| here.starts_with(&exercise.folder))
}

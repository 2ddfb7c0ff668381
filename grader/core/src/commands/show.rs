//! `grader show`

use crate::course::{Course, Exercise};
use crate::student::{self, Checker, PROGRAM, show};
use crate::text::print;
use anyhow::{Context, Result};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// An exercise, by number or name [default: the one that `check` points to]
    exercise: Option<String>,
    /// The input to play, such as a size [default: the first that goes wrong]
    input: Option<String>,
    /// The function to play [default: the first that goes wrong]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<ExitCode> {
    let mut checker = Checker::new(course)?;
    let exercise = match &arguments.exercise {
        Some(name) => course.exercise(name)?,
        None => current(course, &mut checker)?,
    };
    let (function, input) = (arguments.function.as_deref(), arguments.input.as_deref());
    print(&show::play(course, &mut checker, exercise, function, input)?)?;
    Ok(ExitCode::SUCCESS)
}

fn current<'a>(course: &'a Course, checker: &mut Checker<'a>) -> Result<&'a Exercise> {
    if let Some(here) = student::exercise_here(course) {
        return Ok(here);
    }
    let next = student::next(&checker.check_course()?, None).map(|next| next.exercise);
    next.with_context(|| format!("every exercise passes; name one, as in `{PROGRAM} show 2`"))
}

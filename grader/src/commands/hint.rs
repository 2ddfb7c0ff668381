//! `grader hint`

use super::print;
use crate::course::Course;
use crate::student::{self, Checker, Untouched, hints};
use crate::views::progress;
use anyhow::Result;
use std::process::ExitCode;

pub fn run(course: &Course, name: Option<&str>) -> Result<ExitCode> {
    let named = name.map(|name| course.exercise(name)).transpose()?;
    let mut checker = Checker::new(course)?;
    let standings = match named {
        Some(exercise) => checker.check(&[exercise], Untouched::Skip)?,
        None => checker.check_course()?,
    };
    let next = student::next(&standings, student::exercise_here(course));
    print(&match next.or(named.and(standings.first())) {
        Some(standing) => hints::next(course, standing),
        None => progress::all_done(),
    })?;
    Ok(ExitCode::SUCCESS)
}

//! `grader hint`

use crate::course::Course;
use crate::student::{self, Checker, Untouched, hints, overview};
use crate::text::print;
use anyhow::Result;
use std::process::ExitCode;

pub fn run(course: &Course, name: Option<&str>) -> Result<ExitCode> {
    let named = name.map(|name| course.exercise(name)).transpose()?;
    let mut checker = Checker::new(course)?;
    let all = match named {
        Some(exercise) => checker.check(&[exercise], Untouched::Skip)?,
        None => checker.check_course()?,
    };
    let next = student::next(&all, student::exercise_here(course));
    print(&match next.or(named.and(all.first())) {
        Some(progress) => hints::next(course, progress),
        None => overview::all_done(),
    })?;
    Ok(ExitCode::SUCCESS)
}

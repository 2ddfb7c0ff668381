//! `grader check`

use crate::course::Course;
use crate::student::{self, Checker, PROGRAM, Stage, Untouched, overview, warnings};
use crate::text::print;
use anyhow::Result;
use std::process::ExitCode;

pub fn run(course: &Course, name: Option<&str>) -> Result<ExitCode> {
    let named = name.map(|name| course.exercise(name)).transpose()?;
    let mut checker = Checker::new(course)?;
    let all = match named {
        Some(exercise) => checker.check(&[exercise], Untouched::Test)?,
        None => checker.check_course()?,
    };
    let next = student::next(&all, student::exercise_here(course));

    let mut text = String::new();
    if named.is_none() {
        text = overview::overview(course, &all, next) + "\n";
        if let Some(done) = next.and(all.iter().rfind(|one| one.stage() == Stage::Done)) {
            let name = &done.exercise.name;
            text += &format!("`{PROGRAM} check {name}` shows clippy's advice on its style.\n\n");
        }
    }
    text += &match next.or(named.and(all.first())) {
        Some(progress) => overview::exercise(progress),
        None => overview::all_done(),
    };
    if let Some(next) = next.filter(|next| next.stage() != Stage::Blocked) {
        text += &format!("\nStuck? Run `{PROGRAM} hint {}`.\n", next.exercise.name);
    } else if let (None, Some(caveat)) = (next, checker.caveat()) {
        text += &format!("\n{caveat}\n");
    }
    let others = all.iter().filter(|other| next.is_none_or(|next| !std::ptr::eq(next, *other)));
    text += &warnings::rest(next, others);
    print(&text)?;
    // After the verdict, which must neither wait for the advice nor depend on it.
    for advice in all.iter().filter(|_| next.is_none()).flat_map(|done| checker.advice(done)) {
        print(&format!("\n{advice}"))?;
    }
    Ok(if next.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

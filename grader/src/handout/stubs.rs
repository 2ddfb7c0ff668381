//! Refuses an exercise that somebody has tried in place, as handing it out would leak an answer.

use crate::course::{Course, Exercise};
use crate::engine::{Engine, Scope};
use crate::report::Status;
use crate::source::Source;
use crate::student::stub;
use anyhow::{Result, bail};
use rayon::prelude::*;

pub fn check(course: &Course) -> Result<()> {
    let read = |exercise: &Exercise| Source::read(&exercise.folder.join("src"));
    let sources = course.exercises.iter().map(read).collect::<Result<Vec<_>>>()?;
    // The text comes first, as it needs no build.
    for (exercise, source) in course.exercises.iter().zip(&sources) {
        refuse(exercise, sign_in_text(exercise, source))?;
    }
    let mut engine = Engine::new(course, Scope::Visible)?;
    engine.prepare(&course.exercises.iter().collect::<Vec<_>>())?;
    (course.exercises.par_iter().zip(&sources)).try_for_each(|(exercise, source)| {
        refuse(exercise, sign_in_results(&engine, exercise, source)?)
    })
}

fn refuse(exercise: &Exercise, sign: Option<String>) -> Result<()> {
    let Some(sign) = sign else { return Ok(()) };
    bail!(
        "exercises/{0}/src is no longer a stub: {sign}.\nHanding it out could leak a solution. \
         Put the stub back, for example with `git stash push -- exercises/{0}/src`",
        exercise.name
    )
}

fn sign_in_text(exercise: &Exercise, source: &Source) -> Option<String> {
    let library = String::from_utf8_lossy(&source.files["lib.rs"]);
    if let Some(name) = stub::first_written(&library, exercise) {
        return Some(format!("`{name}` holds more than a `todo!`"));
    }
    let is_disabled_code = |line: &str| {
        let comment = line.strip_prefix("//").filter(|text| !text.starts_with(['/', '!']));
        let is_code = |text: &str| text.ends_with(['{', '}']) || text.ends_with(");");
        line.starts_with("/*") || comment.is_some_and(is_code)
    };
    let index = library.lines().map(str::trim).position(is_disabled_code)?;
    Some(format!("line {} of lib.rs looks like code that is commented out", index + 1))
}

/// Finds what the functions' own text does not show, such as a helper that was left behind.
fn sign_in_results(
    engine: &Engine,
    exercise: &Exercise,
    source: &Source,
) -> Result<Option<String>> {
    let graded = engine.grade(exercise, Some(source))?;
    let with = |status| graded.report.tests.iter().find(|test| test.status == status);
    let mut headlines = graded.run.warnings.iter().filter_map(|warning| warning.lines().next());
    Ok(if let Some(test) = with(Status::Passed) {
        Some(format!("it passes the test \"{}\"", test.name))
    } else if let Some(test) = with(Status::NotCompiled) {
        Some(format!("`{}` does not compile", test.function))
    } else {
        let unused = headlines.find(|headline| headline.contains("never used"));
        unused.map(|headline| headline.trim_start_matches("warning: ").to_owned())
    })
}

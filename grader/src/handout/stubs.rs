//! Refuses an exercise that somebody has tried in place, as handing it out would leak an answer.
//!
//! A solution can have any name and any shape, so none is searched for. Instead, all code that goes
//! out needs a reason to be there:
//!
//! - it is *given*: the solution's library has it too, word for word;
//! - or it is *used*, by a program or a test that gets its answers from the library.
//!
//! Code with such a reason must still not repeat the solution's own work, nor pass for a graded
//! function in a `trial`. Code in `comments` has no reason, except as an example of use.

mod comments;
mod pieces;
mod reasons;
mod trial;

use super::exercises::exercise_files;
use crate::course::Exercise;
use crate::engine::Engine;
use crate::report::Status;
use crate::source::Source;
use crate::text::harmless;
use anyhow::{Result, bail};
use pieces::File;
use rayon::prelude::*;
use reasons::Stub;
use std::fs;
use trial::Trial;

/// Why a stub is refused.
struct Sign {
    /// A path in the exercise's folder.
    file: String,
    line: usize,
    what: String,
}

/// Leaves `engine` with every exercise prepared.
pub fn check(engine: &mut Engine) -> Result<()> {
    let course = engine.course;
    // An attempt may keep the tests from building, and is then the better thing to name.
    let built = engine.prepare(&course.exercises.iter().collect::<Vec<_>>());
    let read = |exercise| check_text(engine, exercise);
    let stubs = course.exercises.iter().map(read).collect::<Result<Vec<_>>>()?;
    built?;
    course.exercises.par_iter().zip(&stubs).try_for_each(|(exercise, (library, trials))| {
        refuse(exercise, sign_in_results(engine, exercise, library)?)?;
        trials.iter().try_for_each(|trial| refuse(exercise, trial.run(engine, exercise)?))
    })
}

/// Returns what is left to check: the stub's library, and the trials of its other functions.
fn check_text(engine: &Engine, exercise: &Exercise) -> Result<(Source, Vec<Trial>)> {
    let solution_folder = engine.course.solution_folder(exercise);
    let library = Source::read(&exercise.folder.join("src"))?;
    let solution = Source::read(&solution_folder.join("src"))?;
    let folder = format!("exercises/{}/", exercise.name);
    let files = exercise_files(engine, exercise)?.into_iter();
    let files =
        files.filter_map(|(path, text)| Some(File::new(path.strip_prefix(&folder)?, &text)));
    let files = files.filter(|file| !file.path.ends_with(".toml") || file.path.contains('/'));
    let hidden = fs::read_to_string(solution_folder.join("tests/hidden.rs")).unwrap_or_default();
    let stub = Stub::new(exercise, files.collect(), &library, &solution, &hidden);
    refuse(exercise, stub.first_sign())?;
    let trials = trial::all(&stub, &solution);
    Ok((library, trials))
}

fn refuse(exercise: &Exercise, sign: Option<Sign>) -> Result<()> {
    let Some(Sign { file, line, what }) = sign else { return Ok(()) };
    let part = format!("exercises/{}/{}", exercise.name, file.split('/').next().unwrap_or("src"));
    bail!(
        "{part} is no longer a stub, and handing it out could leak a solution.\n\
         exercises/{}/{}:{line}: {}.\n\
         Take that out, or put the whole stub back, for example with `git stash push -- {part}`",
        exercise.name,
        harmless(&file),
        harmless(&what),
    )
}

/// Finds what no text shows, such as a given type that is already as the task wants it.
fn sign_in_results(engine: &Engine, exercise: &Exercise, library: &Source) -> Result<Option<Sign>> {
    let graded = engine.grade(exercise, Some(library))?;
    let with = |status| graded.report.tests.iter().find(|test| test.status == status);
    let what = if let Some(test) = with(Status::Passed) {
        format!("the library passes the test \"{}\"", test.name)
    } else if let Some(test) = with(Status::NotCompiled) {
        format!("`{}` does not compile", test.function)
    } else {
        return Ok(graded.run.warnings.iter().find_map(|warning| unused(&warning.text)));
    };
    Ok(Some(Sign { file: "src/lib.rs".into(), line: 1, what }))
}

/// Given code that the compiler finds no use for is a helper that was left behind.
fn unused(warning: &str) -> Option<Sign> {
    let mut lines = warning.lines();
    let what = lines.next().filter(|line| line.contains("never used"))?;
    let mut place = lines.next()?.split_once("src/")?.1.split(':');
    Some(Sign {
        file: format!("src/{}", place.next()?),
        line: place.next()?.parse().ok()?,
        what: what.trim_start_matches("warning: ").to_owned(),
    })
}

//! `grader verify`

use crate::course::Course;
use crate::engine::{Engine, Scope};
use crate::handout::rehearsal;
use crate::text::{count, print};
use crate::{progress, verify};
use anyhow::Result;
use clap::Args;
use rayon::prelude::*;
use std::fmt::Write;
use std::process::ExitCode;

#[derive(Args)]
pub struct Arguments {
    /// One exercise, by number or name [default: all that are set]
    exercise: Option<String>,
    /// Compile and run everything again, even if its result is cached
    #[arg(long)]
    no_cache: bool,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<ExitCode> {
    let exercises = match &arguments.exercise {
        Some(name) => vec![course.exercise(name)?],
        None => course.exercises.iter().collect(),
    };
    let spinner = progress::spinner("Building the course's tests, which is slow only once");
    let (mut all, mut visible) =
        (Engine::new(course, Scope::All)?, Engine::new(course, Scope::Visible)?);
    all.reuse_results = !arguments.no_cache;
    visible.reuse_results = !arguments.no_cache;
    all.prepare(&exercises)?;
    visible.prepare(&exercises)?;
    drop(spinner);

    let claims: Vec<_> =
        exercises.iter().map(|e| verify::claims(course, e)).collect::<Result<_>>()?;
    let bar = progress::bar("Verifying", claims.iter().map(Vec::len).sum());
    let check = |(exercise, claims): (&&_, &Vec<_>)| {
        verify::problems(&all, &visible, exercise, claims, || bar.inc(1))
    };
    let mut problems = exercises.par_iter().zip(&claims).map(check).collect::<Result<Vec<_>>>()?;
    drop(bar);

    let spinner = progress::spinner("");
    for (exercise, problems) in exercises.iter().zip(&mut problems) {
        spinner.set_message(format!("Testing {} as students receive it", exercise.name));
        problems.extend(rehearsal::of_stub(&visible, exercise)?);
        // Otherwise this would only tell of the same problem again.
        if problems.is_empty() {
            problems.extend(rehearsal::of_solution(&visible, exercise)?);
        }
    }
    drop(spinner);

    let mut out = String::new();
    for ((exercise, claims), problems) in exercises.iter().zip(&claims).zip(&problems) {
        let tests = count(all.plan(exercise).tests.len(), "test");
        let verdict =
            if problems.is_empty() { "ok".into() } else { count(problems.len(), "problem") };
        let catalogue = verify::summary(claims);
        writeln!(
            out,
            "{}: {verdict} ({tests}, {} points; {catalogue})",
            exercise.name,
            exercise.max_score()
        )?;
        for problem in problems {
            writeln!(out, "  {}", problem.replace('\n', "\n    "))?;
        }
    }
    print(&out)?;
    Ok(if problems.iter().all(Vec::is_empty) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

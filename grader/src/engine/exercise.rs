//! Grades one exercise of one submission: compile, link, run the tests, add the points.

use super::compile_cases;
use super::compiler::{Compiler, Diagnostic};
use super::plan::Test;
use super::rig::Rig;
use super::worker::{self, Missing};
use crate::course::Exercise;
use crate::process;
use crate::report::{ExerciseReport, Status, TestReport, page};
use crate::source::Source;
use crate::text::first_lines;
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

/// The tests hold each worker to its limits; this only guards against a fault in the tests.
const DEADLINE: Duration = Duration::from_secs(3600);
/// How the tests end when the machine kept them from a result.
const MACHINE_FAULT: i32 = 2;

/// A fault of the course's tests, which no further try would mend.
#[derive(Debug)]
pub struct BrokenTests(pub String);

impl fmt::Display for BrokenTests {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for BrokenTests {}

#[derive(Clone, Serialize, Deserialize)]
pub struct Graded {
    pub report: ExerciseReport,
    /// The compiler's warnings, if they were asked for.
    pub warnings: Vec<String>,
    /// Whether another run would certainly find the same, so that this one may be cached.
    pub repeatable: bool,
}

/// What the test binary says about one test.
#[derive(Deserialize)]
struct Outcome {
    name: String,
    status: Status,
    diagnosis: Option<String>,
    cause: Option<String>,
    section: Option<String>,
    same_as: Option<String>,
    feedback: String,
}

pub fn grade(
    compiler: &Compiler,
    rig: &Rig,
    source: &Source,
    withdrawn: &[String],
    with_warnings: bool,
) -> Result<Graded> {
    let exercise = compiler.exercise;
    let warnings = match compiler.library(source, with_warnings)? {
        Ok(warnings) => warnings.iter().map(Diagnostic::text).collect(),
        Err(refusal) => {
            let why = Missing::not_compiled(&refusal);
            return Ok(all_alike(exercise, rig, Status::NotCompiled, &why));
        }
    };

    let worker = worker::build(compiler, rig, source)?;
    let functions = rig.plan.functions.iter().map(|function| function.name.as_str());
    let callable: Vec<_> = functions.filter(|name| !worker.missing.contains_key(*name)).collect();
    let errors = rig.compile_cases.compile(compiler)?;
    let mut outcomes = run_tests(compiler, rig, &callable, withdrawn, &worker.path, &errors)?;
    let repeatable = worker.missing.values().all(|missing| missing.repeatable) && errors.repeatable;

    let mut tests = Vec::new();
    for test in &rig.plan.tests {
        let mut outcome = match worker.missing.get(&test.function) {
            Some(why) => not_run(exercise, test, Status::NotCompiled, why, &tests),
            None => outcomes.remove(&test.name).context("a test gave no result")?,
        };
        outcome.feedback = compiler.places.hide(&outcome.feedback);
        tests.push(with_points(exercise, test, outcome));
    }
    Ok(Graded { report: total(exercise, tests), warnings, repeatable })
}

pub fn absent(exercise: &Exercise, rig: &Rig) -> Graded {
    let feedback = format!("Not handed in: the submission has no {}/src/lib.rs.", exercise.name);
    let why = Missing { cause: "not-handed-in", diagnosis: None, feedback, repeatable: true };
    all_alike(exercise, rig, Status::NotAttempted, &why)
}

fn run_tests(
    compiler: &Compiler,
    rig: &Rig,
    functions: &[&str],
    withdrawn: &[String],
    worker: &Path,
    errors: &compile_cases::Errors,
) -> Result<BTreeMap<String, Outcome>> {
    let mut command = Command::new(&rig.tests.path);
    process::plain_environment(&mut command).current_dir(compiler.folder());
    errors.hand_to(&mut command);
    command.env("KIT_WITHDRAWN", withdrawn.join(","));
    // Ctrl-Z must not stop the tests, which watch the worker. They end when the grader does.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let memory_mb = compiler.exercise.settings.limits.get_ref().memory_mb.get();
    command.arg("--grade").arg(functions.join(","));
    command.args(compiler.sandbox.worker_command(worker, compiler.scratch, memory_mb)?);
    let finished = process::run(command, None, DEADLINE)?;
    // The last line, as a test may print too. The worker's printing never comes this way.
    let json = finished.output.lines().last().filter(|_| finished.succeeded());
    let Ok(outcomes) = serde_json::from_str::<Vec<Outcome>>(json.unwrap_or_default()) else {
        let said = first_lines(&compiler.places.hide(&finished.output), 5);
        match finished.status.filter(|_| !finished.was_killed()) {
            None => bail!("the tests were stopped from outside"),
            Some(status) if status.code() == Some(MACHINE_FAULT) => bail!(said),
            Some(_) if said.is_empty() => bail!(BrokenTests("the tests gave no results".into())),
            Some(_) => bail!(BrokenTests(said)),
        }
    };
    Ok(outcomes.into_iter().map(|outcome| (outcome.name.clone(), outcome)).collect())
}

fn all_alike(exercise: &Exercise, rig: &Rig, status: Status, why: &Missing) -> Graded {
    let mut tests = Vec::new();
    for test in &rig.plan.tests {
        let outcome = not_run(exercise, test, status, why, &tests);
        tests.push(with_points(exercise, test, outcome));
    }
    Graded { report: total(exercise, tests), warnings: Vec::new(), repeatable: why.repeatable }
}

/// The outcome of a test whose function cannot be called. Each reason is told once.
fn not_run(
    exercise: &Exercise,
    test: &Test,
    status: Status,
    why: &Missing,
    earlier: &[TestReport],
) -> Outcome {
    let section = exercise.settings.chapter.get_ref();
    let feedback = format!("{}\nreread: {}", why.feedback, page(section));
    let same_as = earlier.iter().find(|other| other.feedback == feedback).map(|o| o.name.clone());
    let first_line = why.feedback.lines().next().unwrap_or_default();
    Outcome {
        name: test.name.clone(),
        status,
        diagnosis: why.diagnosis.clone(),
        cause: Some(why.cause.to_owned()),
        section: Some(section.clone()),
        feedback: match &same_as {
            Some(name) => format!("{first_line}\nsee:    the feedback on \"{name}\""),
            None => feedback,
        },
        same_as,
    }
}

fn with_points(exercise: &Exercise, test: &Test, outcome: Outcome) -> TestReport {
    let max_score = exercise.points(&test.name, test.is_hidden()).unwrap_or_default();
    TestReport {
        name: test.title(),
        function: test.function.clone(),
        hidden: test.is_hidden(),
        status: outcome.status,
        score: if outcome.status == Status::Passed { max_score } else { 0 },
        max_score,
        diagnosis: outcome.diagnosis.map(|sentence| crate::text::harmless(&sentence)),
        cause: outcome.cause,
        section: outcome.section,
        same_as: outcome.same_as,
        feedback: outcome.feedback,
    }
}

fn total(exercise: &Exercise, tests: Vec<TestReport>) -> ExerciseReport {
    ExerciseReport {
        name: exercise.name.clone(),
        score: tests.iter().map(|test| test.score).sum(),
        max_score: tests.iter().map(|test| test.max_score).sum(),
        tests: tests.into_iter().map(Arc::new).collect(),
    }
}

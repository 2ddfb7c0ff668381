//! Runs one exercise of one submission: compile, link, and run the tests.

use super::built_tests::BuiltTests;
use super::compiler::{Compiler, Refusal};
use super::diagnostic::{Diagnostic, Warning};
use super::worker::{self, Loan, Missing, Worker};
use crate::process;
use crate::source::Source;
use crate::text::first_lines;
use anyhow::{Result, bail};
use kit::protocol::{self, GRADE_FLAG, MACHINE_FAULT, Orders, Outcome};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// The tests hold each worker to its limits; this only guards against a fault in the tests.
const DEADLINE: Duration = Duration::from_secs(3600);

/// What happened, before any of it is put into words or points. This is what the cache keeps.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    /// Of the tests whose functions could be called.
    pub outcomes: Vec<Outcome>,
    /// The other tests, by name.
    pub missing: BTreeMap<String, Missing>,
    /// Where the library itself does not compile.
    pub errors: Vec<Flaw>,
    /// For each function, those of the student's that the course's own stood in for in its tests.
    pub replaced: BTreeMap<String, Vec<String>>,
    /// The compiler's warnings, if they were asked for.
    pub warnings: Vec<Warning>,
    /// Whether another run would certainly find the same.
    pub repeatable: bool,
}

/// One compile error.
#[derive(Clone, Serialize, Deserialize)]
pub struct Flaw {
    /// The file under `src`, and the byte in it.
    pub file: String,
    pub offset: usize,
    pub why: Missing,
}

/// A fault of the course's tests, which no further try would mend.
#[derive(Debug)]
pub struct BrokenTests(pub String);

impl fmt::Display for BrokenTests {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for BrokenTests {}

impl Run {
    /// For a library in which no function can be called.
    pub fn without_functions(built: &BuiltTests, why: Missing) -> Run {
        let missing =
            built.plan.tests.iter().map(|test| (test.name.clone(), why.clone())).collect();
        Run { missing, repeatable: why.repeatable, ..Run::default() }
    }
}

/// Runs those of the tests in `orders` that can be run, and gives them all that they need.
pub fn run(
    compiler: &Compiler,
    built: &BuiltTests,
    source: &Source,
    orders: Orders,
    loan: Option<&Loan>,
    with_warnings: bool,
) -> Result<Run> {
    compiler.write_source(source)?;
    let warnings = match compiler.library(source, with_warnings)? {
        Ok(warnings) => warnings.iter().map(Diagnostic::to_warning).collect(),
        Err(refusal) => {
            let run = Run::without_functions(built, Missing::not_compiled(&refusal));
            return Ok(Run { errors: flaws(&refusal), ..run });
        }
    };
    let worker = worker::build(compiler, built, source, loan)?;
    Ok(Run { warnings, ..run_in(compiler, built, worker, orders)? })
}

/// The same, once the worker is built.
pub fn run_in(
    compiler: &Compiler,
    built: &BuiltTests,
    worker: Worker,
    mut orders: Orders,
) -> Result<Run> {
    let errors = built.compile_cases.compile(compiler)?;
    let missing: BTreeMap<_, _> = (built.plan.tests.iter())
        .filter_map(|test| Some((test.name.clone(), worker.missing.get(&test.function)?.clone())))
        .collect();
    orders.tests.retain(|test| !missing.contains_key(test));
    orders.answers = built.answers.clone();
    orders.is_hosted = compiler.host.is_some();
    orders.compiled = Some(errors.compiled);

    let outcomes = run_tests(compiler, built, &worker.path, &orders)?;
    let repeatable = errors.repeatable && missing.values().all(|why| why.repeatable);
    Ok(Run { outcomes, missing, repeatable, ..Run::default() })
}

fn flaws(refusal: &Refusal) -> Vec<Flaw> {
    let Refusal::Errors(errors) = refusal else { return Vec::new() };
    let flaw = |error: &Diagnostic| {
        let (file, offset) = error.place()?;
        let why = Missing::not_compiled(&Refusal::Errors(vec![error.clone()]));
        Some(Flaw { file, offset, why })
    };
    errors.iter().filter_map(flaw).collect()
}

fn run_tests(
    compiler: &Compiler,
    built: &BuiltTests,
    worker: &Path,
    orders: &Orders,
) -> Result<Vec<Outcome>> {
    let mut command = Command::new(&built.tests.path);
    process::plain_environment(&mut command).current_dir(compiler.folder());
    // Ctrl-Z must not stop the tests, which watch the worker. They end when the grader does.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let memory_mb = compiler.exercise.settings.limits.get_ref().memory_mb.get();
    command.arg(GRADE_FLAG);
    let host = compiler.host.map_or(&[][..], |host| &host.files);
    command.args(compiler.sandbox.worker_command(worker, host, compiler.scratch, memory_mb)?);
    let finished = process::ask(command, orders, DEADLINE)?;

    // The worker's printing never comes this way.
    let reply = protocol::read_reply::<Vec<Outcome>>(&finished.output);
    let Some(outcomes) =
        reply.filter(|all| finished.succeeded() && all.len() == orders.tests.len())
    else {
        let said = first_lines(&compiler.places.hide(&finished.output), 5);
        match finished.status.filter(|_| !finished.was_killed()) {
            None => bail!("the tests were stopped from outside"),
            Some(status) if status.code() == Some(MACHINE_FAULT.into()) => bail!(said),
            Some(_) if said.is_empty() => bail!(BrokenTests("the tests gave no results".into())),
            Some(_) => bail!(BrokenTests(said)),
        }
    };
    Ok(outcomes)
}

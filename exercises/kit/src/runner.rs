//! Runs a list of tests in order.

use crate::api::Api;
use crate::options::Options;
use crate::outcome::{self, Outcome, Status};
use crate::serve::{Entry, WORKER_FLAG, serve};
use crate::session::{self, OurFault, Session};
use crate::settings::Settings;
use crate::watchdog::Limits;
use crate::worker::{Launch, Printed};
use crate::{attempt, for_grader, terminal};
use std::env;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

// The exit codes by which the grader tells our two kinds of fault apart.
const MACHINE_FAULT: u8 = 2;
const COURSE_FAULT: u8 = 3;

/// Lists a file's tests in the order of the lesson: on each line the student's function that is
/// tested, the test's [`Size`], and the test. A file that uses a
/// [`CompileCase`](crate::CompileCase) starts its list with `#![use(trybuild)]`.
#[macro_export]
macro_rules! tests {
    ($(#![use($trybuild:ident)])? $($function:ident $size:ident $test:ident)+) => {
        pub fn tests() -> Vec<$crate::Test> {
            vec![$($crate::Test {
                name: stringify!($test),
                function: stringify!($function),
                size: $crate::Size::$size,
                file: file!(),
                body: $test,
            }),+]
        }

        #[cfg(test)]
        fn main() -> std::process::ExitCode {
            $(if let Some(files) = $crate::files_asked_for(&api::API) {
                let cases = $trybuild::TestCases::new();
                files.iter().for_each(|file| cases.compile_fail(file));
                return std::process::ExitCode::SUCCESS;
            })?
            $crate::run(&api::API, &tests(), api::entries)
        }

        #[cfg(not(test))]
        pub use api::API;
    };
}

pub struct Test {
    pub name: &'static str,
    pub function: &'static str,
    pub size: Size,
    pub file: &'static str,
    pub body: fn(),
}

/// Sets a test's CPU limit, and tells which tests of a function are harder than which.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// Takes a plain solution a few milliseconds.
    Small,
    /// As small, but of odd inputs, where a hang says nothing about the ordinary ones.
    Edge,
    Large,
    /// Only a search that prunes well can finish it.
    Pruning,
}

impl Test {
    pub fn title(&self) -> String {
        self.name.replace('_', " ")
    }
}

/// The `main` of a test binary. Under `cargo test` the same binary is started again as the worker.
pub fn run(api: &Api, tests: &[Test], entries: fn() -> Vec<Entry>) -> ExitCode {
    match env::args().nth(1).as_deref() {
        Some(WORKER_FLAG) => serve(&entries()),
        Some("--plan") => Ok(for_grader::print_plan(api, tests)),
        Some("--grade") => for_grader::grade(api, tests),
        _ => terminal::run(api, tests, &Options::read(env::args().skip(1))),
    }
    .unwrap_or_else(|fault| {
        let (code, cause) = match fault {
            OurFault::Machine(cause) => (MACHINE_FAULT, cause),
            OurFault::Course(cause) => (COURSE_FAULT, cause),
        };
        eprintln!("the tests could not be run: {cause}");
        ExitCode::from(code)
    })
}

/// A `withdrawn` test is run too, but whatever happens in it has no effect on the others.
pub fn run_all<'a>(
    api: &Api,
    tests: impl Iterator<Item = &'a Test>,
    withdrawn: &[&str],
    launch: Launch,
    mut progress: impl FnMut(&[Outcome]),
) -> Result<Vec<Outcome<'a>>, OurFault> {
    session::keep_panics();
    let (settings, launch) = (Settings(api.settings), Rc::new(launch));
    let small = settings.limits(Size::Small).map_err(OurFault::Course)?;
    let mut outcomes: Vec<Outcome> = Vec::new();
    for test in tests {
        let hung = easier_hang(test, &outcomes, withdrawn);
        let limits = hung.map_or(settings.limits(test.size), |_| settings.brief_limits());
        let limits = limits.map_err(OurFault::Course)?;
        let failure = attempt::settle(test.body, || Session {
            function: test.function,
            launch: launch.clone(),
            limits,
            probe_limits: Limits { overtime: Duration::ZERO, ..small },
            is_small: matches!(test.size, Size::Small | Size::Edge),
            worker: None,
            last_words: Printed::default(),
            last_call: None,
        });
        let outcome = match failure {
            Err(_) if withdrawn.contains(&test.name) => Outcome::without_result(test),
            failure => Outcome::of(test, failure?.map(|f| f.about(settings.chapter()))),
        };
        outcomes.push(match hung {
            Some(hung) if outcome.status == Status::Timeout => Outcome::skipped(test, hung),
            _ => outcome,
        });
        progress(&outcomes);
    }
    outcome::write_feedback(&mut outcomes, api.folder());
    Ok(outcomes)
}

/// An easier test in which the same function hung, so that `test` is worth only a brief try.
///
/// A small test is easier than the large ones. A function's first test is its easiest of all.
fn easier_hang<'a>(test: &Test, earlier: &[Outcome<'a>], withdrawn: &[&str]) -> Option<&'a Test> {
    let same_function = earlier.iter().filter(|other| other.test.function == test.function);
    let is_easier_hang = |(index, other): &(usize, &Outcome)| {
        let is_easier = match test.size {
            Size::Large | Size::Pruning => true,
            Size::Small => *index == 0,
            Size::Edge => false,
        };
        let counts = other.test.size == Size::Small && !withdrawn.contains(&other.test.name);
        is_easier && counts && other.hung()
    };
    same_function.enumerate().find(is_easier_hang).map(|(_, other)| other.test)
}

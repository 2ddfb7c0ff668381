//! Runs a list of tests in order.

use crate::api::Api;
use crate::feedback::{Failure, Mismatch};
use crate::options::Options;
use crate::outcome::{self, Outcome, Status};
use crate::serve::{Entry, WORKER_FLAG, serve};
use crate::session::{self, OurFault, SESSION, Session};
use crate::settings::Settings;
use crate::worker::{Launch, Printed};
use crate::{for_grader, terminal};
use std::any::Any;
use std::process::ExitCode;
use std::rc::Rc;
use std::{env, panic};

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

/// Sets a test's CPU limit, and which later tests of its function a timeout makes pointless.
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

impl Size {
    fn skips(self, later: Size) -> bool {
        match self {
            Size::Small => later != Size::Edge,
            Size::Large => matches!(later, Size::Large | Size::Pruning),
            Size::Edge | Size::Pruning => later == self,
        }
    }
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
    .unwrap_or_else(|OurFault(cause)| {
        eprintln!("the tests could not be run: {cause}");
        ExitCode::from(2)
    })
}

pub fn run_all<'a>(
    api: &Api,
    tests: impl Iterator<Item = &'a Test>,
    launch: Launch,
    mut progress: impl FnMut(&[Outcome]),
) -> Result<Vec<Outcome<'a>>, OurFault> {
    // A failed `assert!` becomes feedback, so it need not be printed as well.
    panic::set_hook(Box::new(|_| {}));
    let launch = Rc::new(launch);
    let mut outcomes: Vec<Outcome> = Vec::new();
    for test in tests {
        let timed_out = outcomes.iter().find(|earlier| {
            earlier.status == Status::Timeout
                && earlier.test.function == test.function
                && earlier.test.size.skips(test.size)
        });
        outcomes.push(match timed_out {
            Some(earlier) => Outcome::skipped(test, earlier.test),
            None => Outcome::of(test, run_one(api, test, &launch)?),
        });
        progress(&outcomes);
    }
    outcome::write_feedback(&mut outcomes, api.folder());
    Ok(outcomes)
}

fn run_one(api: &Api, test: &Test, launch: &Rc<Launch>) -> Result<Option<Failure>, OurFault> {
    let settings = Settings(api.settings);
    SESSION.set(Some(Session {
        function: test.function,
        launch: launch.clone(),
        limits: settings.limits(test.size).map_err(OurFault)?,
        probe_limits: settings.limits(Size::Small).map_err(OurFault)?,
        is_small: matches!(test.size, Size::Small | Size::Edge),
        worker: None,
        last_words: Printed::default(),
        last_call: None,
    }));
    let body = panic::catch_unwind(test.body);
    let ending = panic::catch_unwind(|| session::with(Session::end));
    let last_call = SESSION.take().and_then(|session| session.last_call);
    let (call, got) = last_call.unwrap_or((format!("{}(..)", test.function), String::new()));

    let failure = match (body, ending) {
        (_, Err(payload)) => failure_from(payload, call, got)?,
        (_, Ok((Some(offence), _))) => Failure::stopped(call, offence, Mismatch::default()),
        (Err(payload), Ok((None, printed))) if !printed.start.is_empty() => {
            failure_from(payload, call, got)?.printing(&printed)
        }
        (Err(payload), Ok(_)) => failure_from(payload, call, got)?,
        (Ok(()), Ok(_)) => return Ok(None),
    };
    Ok(Some(failure.about(settings.chapter())))
}

/// A test ends early with a `Failure`, with `OurFault`, or with the message of an `assert!`.
fn failure_from(
    payload: Box<dyn Any + Send>,
    call: String,
    got: String,
) -> Result<Failure, OurFault> {
    let payload = match payload.downcast::<Failure>() {
        Ok(failure) => return Ok(*failure),
        Err(other) => other,
    };
    let payload = match payload.downcast::<OurFault>() {
        Ok(fault) => return Err(*fault),
        Err(other) => other,
    };
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let picture = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default().into();
    Ok(Failure::wrong(call, Mismatch { got, wanted: String::new(), picture }))
}

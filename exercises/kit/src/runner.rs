//! Runs a list of tests in order.

use crate::attempt;
use crate::fault::Fault;
use crate::launch::Launch;
use crate::protocol::{self, Orders, Outcome, Size, Status};
use crate::session::{self, OurFault, Session};
use crate::stuck;
use crate::watchdog::Limits;
use std::rc::Rc;

/// Lists a file's tests in the order of the lesson: on each line the student's function that is
/// tested, the test's [`Size`](crate::Size), and the test. A file that uses a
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

impl Test {
    pub(crate) fn listed(&self) -> protocol::Test {
        let (name, function, file) = (self.name.into(), self.function.into(), self.file.into());
        protocol::Test { name, function, size: self.size, file }
    }
}

/// Runs those of `tests` that `orders` name, and calls `progress` after each.
pub fn run_all(
    tests: &[Test],
    orders: Orders,
    launch: Launch,
    mut progress: impl FnMut(&[Outcome]),
) -> Result<Vec<Outcome>, OurFault> {
    session::keep_panics();
    let (orders, launch) = (Rc::new(orders), Rc::new(launch));
    let is_among = |names: &[String], test: &Test| names.iter().any(|name| name == test.name);
    let mut outcomes = Vec::new();
    let mut hung: Vec<&Test> = Vec::new();
    for test in tests.iter().filter(|test| is_among(&orders.tests, test)) {
        let easier = hung.iter().find(|hung| is_easier(hung, test, tests));
        let hung_at_once = hung.iter().any(|h| h.function == test.function && is_easiest(h, tests));
        let limits = match easier {
            Some(_) => Limits::brief(orders.limits),
            // That leaves only `Edge` tests, and after such a start a timeout is no narrow miss.
            None if hung_at_once => Limits::without_overtime(orders.limits),
            None => Limits::of(test.size, orders.limits),
        };
        let mut outcome = Outcome {
            test: test.listed(),
            status: Status::Skipped,
            finding: None,
            cut_short_by: None,
            rules: Vec::new(),
            answers: Vec::new(),
            pace: Default::default(),
        };
        let is_withdrawn = is_among(&orders.withdrawn, test);
        match attempt::settle(test.body, || Session::new(&test.listed(), limits, &orders, &launch))
        {
            Err(_) if is_withdrawn => {}
            Err(fault) => return Err(fault),
            Ok((None, session)) => {
                outcome.status = Status::Passed;
                outcome.pace = session.pace;
                outcome.rules = session.rules.into_iter().map(str::to_owned).collect();
                outcome.answers = session.answers;
            }
            Ok((Some(failure), _)) if failure.status() == Status::Timeout && easier.is_some() => {
                outcome.cut_short_by = easier.map(|test| test.name.to_owned());
            }
            Ok((Some(mut failure), session)) => {
                outcome.pace = session.pace;
                failure.finding.is_of_one_call = failure.arguments.is_some();
                if let (Some(fault), Some(arguments)) = (&failure.fault, failure.arguments.take()) {
                    let tested = (test.function, test.size);
                    failure.finding.stuck = stuck::find(&launch, tested, arguments, fault, limits);
                }
                let hangs = matches!(failure.fault, Some(Fault::Timeout(_) | Fault::Waiting(_)));
                hung.extend((hangs && !is_withdrawn).then_some(test));
                (outcome.status, outcome.finding) = (failure.status(), Some(failure.finding));
            }
        }
        outcomes.push(outcome);
        progress(&outcomes);
    }
    Ok(outcomes)
}

/// Whether a hang in one test leaves a `later` one worth only a brief try.
///
/// A small test is easier than the large ones.
fn is_easier(hung: &Test, later: &Test, all: &[Test]) -> bool {
    let is_harder = match later.size {
        Size::Large | Size::Pruning => true,
        Size::Small => is_easiest(hung, all),
        Size::Edge => false,
    };
    hung.function == later.function && hung.size == Size::Small && is_harder
}

/// A function's first test is its easiest of all, if it is a small one.
fn is_easiest(test: &Test, all: &[Test]) -> bool {
    let first = all.iter().find(|other| other.function == test.function);
    test.size == Size::Small && first.is_some_and(|first| first.name == test.name)
}

//! Where a student stands with one exercise. It is worked out from the code, and never stored.

use crate::course::Exercise;
use crate::engine::Graded;
use crate::results::{ECHO, Status, TestReport};
use crate::source::Source;
use kit::feedback::pace;
use kit::protocol::{Cause, Outcome};
use kit::rust::{Code, Function};
use std::collections::BTreeMap;

pub struct Progress<'a> {
    pub exercise: &'a Exercise,
    /// `None` if `src` cannot be read, which is then an obstacle.
    pub source: Option<Source>,
    /// Whether the code is still the stub.
    pub is_untouched: bool,
    /// What would go wrong at grading, whatever the tests say here.
    pub obstacles: Vec<String>,
    /// `None` if the tests were not run.
    pub graded: Option<Graded>,
    /// The sentence for a variable that hides another, and its part of the book.
    pub shadowing: Option<Cause>,
    /// What each function is worth, with its hidden tests.
    pub points: BTreeMap<String, u32>,
    /// The `paces` that this command last measured, by test.
    pub earlier_paces: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    NotStarted,
    /// Nothing is wrong, but a `todo!` is left.
    Unfinished,
    Failing,
    /// It does not compile, or has an obstacle.
    Blocked,
    Done,
}

impl Progress<'_> {
    pub fn tests(&self) -> impl Iterator<Item = &TestReport> {
        self.graded.iter().flat_map(|graded| &graded.report.tests).map(AsRef::as_ref)
    }

    /// Each test whose time is worth telling, and that time in words.
    pub fn paces(&self) -> Vec<(String, String)> {
        let worded = |outcome: &Outcome| {
            let test = format!("{}: {}", outcome.test.function, outcome.test.title());
            Some((test, pace::describe(outcome)?))
        };
        self.graded.iter().flat_map(|graded| &graded.run.outcomes).filter_map(worded).collect()
    }

    pub fn stage(&self) -> Stage {
        let has = |status| self.tests().any(|test| test.status == status);
        let is_wrong = |t: &TestReport| !matches!(t.status, Status::Passed | Status::NotAttempted);
        if !self.obstacles.is_empty() || has(Status::NotCompiled) {
            Stage::Blocked
        } else if self.graded.is_some() && self.tests().all(|test| test.status == Status::Passed) {
            Stage::Done
        } else if self.is_untouched && !has(Status::Passed) {
            Stage::NotStarted
        } else if self.tests().any(is_wrong) {
            Stage::Failing
        } else {
            Stage::Unfinished
        }
    }

    /// The first test whose failure is its own. Mistakes come before what is still to write.
    pub fn first_failure(&self) -> Option<&TestReport> {
        let failures = self.tests().filter(|t| t.status != Status::Passed && t.same_as.is_none());
        failures.min_by_key(|test| {
            let is_echo = test.cause.as_deref() == Some(ECHO);
            (test.status != Status::NotCompiled, is_echo, test.status == Status::NotAttempted)
        })
    }

    /// The function to work on. Before any test has run, it is the first in the file.
    pub fn function(&self) -> Option<&str> {
        if self.graded.is_some() {
            return self.first_failure().map(|test| test.function.as_str());
        }
        self.exercise.functions().min_by_key(|name| self.line_of(name).unwrap_or(usize::MAX))
    }

    /// The line of `lib.rs` on which a function begins.
    pub fn line_of(&self, name: &str) -> Option<usize> {
        Code::new(&self.source.as_ref()?.root()).function(name).map(|function| function.line())
    }

    /// Whether `lib.rs` has graded functions, and each is a `todo!` and nothing else.
    pub fn has_only_todos(&self) -> bool {
        let Some(text) = self.source.as_ref().map(Source::root) else { return false };
        let code = Code::new(&text);
        let found: Vec<_> = self.exercise.functions().filter_map(|f| code.function(f)).collect();
        !found.is_empty() && found.iter().all(Function::is_todo)
    }
}

/// The exercise to work on: the `preferred` one unless it is done, or else the first that has been
/// begun, so that students may choose their own order. `None` means that all are done.
pub fn next<'s, 'a>(
    all: &'s [Progress<'a>],
    preferred: Option<&Exercise>,
) -> Option<&'s Progress<'a>> {
    all.iter().filter(|progress| progress.stage() != Stage::Done).min_by_key(|progress| {
        let is_preferred = preferred.is_some_and(|other| other.name == progress.exercise.name);
        (!is_preferred, progress.stage() == Stage::NotStarted)
    })
}

//! How each test went.

use crate::feedback::Failure;
use crate::runner::Test;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    Panicked,
    Timeout,
    Memory,
    Crashed,
    NotAttempted,
    Skipped,
}

impl Status {
    /// The name in the grader's results.
    pub fn name(self) -> &'static str {
        match self {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Panicked => "panicked",
            Status::Timeout => "timeout",
            Status::Memory => "memory",
            Status::Crashed => "crashed",
            Status::NotAttempted => "not_attempted",
            Status::Skipped => "skipped",
        }
    }
}

pub struct Outcome<'a> {
    pub test: &'a Test,
    pub status: Status,
    pub failure: Option<Failure>,
    /// The earlier test whose feedback explains this one too.
    pub same_as: Option<&'a Test>,
    pub feedback: String,
}

impl<'a> Outcome<'a> {
    pub fn passed(test: &'a Test) -> Self {
        Outcome { test, status: Status::Passed, failure: None, same_as: None, feedback: "".into() }
    }

    pub fn skipped(test: &'a Test, timed_out: &'a Test) -> Self {
        let feedback =
            format!("Not run: `{}` ran out of time in \"{}\".", test.function, timed_out.title());
        Outcome { test, status: Status::Skipped, failure: None, same_as: Some(timed_out), feedback }
    }

    pub fn failed(test: &'a Test, failure: Failure, folder: &str, earlier: &[Self]) -> Self {
        let same_as = earlier.iter().find(|other| other.explains(test, &failure)).map(|o| o.test);
        let told_by = same_as.map(Test::title);
        let feedback = failure.tell(test.function, folder, told_by.as_deref());
        Outcome { test, status: failure.status(), failure: Some(failure), same_as, feedback }
    }

    /// Whether this outcome's feedback has already told what there is to tell about `failure`.
    fn explains(&self, test: &Test, failure: &Failure) -> bool {
        let Some(told) = self.failure.as_ref().filter(|_| self.same_as.is_none()) else {
            return false;
        };
        let same_function = self.test.function == test.function;
        if told.place().is_some() && failure.place().is_some() {
            return told.place() == failure.place();
        }
        match (&told.cause, &failure.cause) {
            // Two functions can share a mistake, but two that hang may each have their own.
            (Some(old), Some(new)) => {
                old.name == new.name && (same_function || failure.fault.is_none())
            }
            (_, None) => same_function && self.status == failure.status(),
            (None, Some(_)) => false,
        }
    }
}

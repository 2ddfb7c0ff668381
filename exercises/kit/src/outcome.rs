//! How each test went, and which failures are only echoes of others.

use crate::calls::Calls;
use crate::fault::Fault;
use crate::feedback::{Cause, Failure};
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
    pub fn of(test: &'a Test, failure: Option<Failure>) -> Self {
        let status = failure.as_ref().map_or(Status::Passed, Failure::status);
        Outcome { test, status, failure, same_as: None, feedback: String::new() }
    }

    pub fn skipped(test: &'a Test, timed_out: &'a Test) -> Self {
        let (function, easier) = (test.function, timed_out.title());
        let feedback = format!("Cut short: `{function}` ran out of time in \"{easier}\".");
        Outcome { test, status: Status::Skipped, failure: None, same_as: Some(timed_out), feedback }
    }

    /// For a withdrawn test that could not be run.
    pub fn without_result(test: &'a Test) -> Self {
        let feedback = "This test is withdrawn, and gave no result.".into();
        Outcome { test, status: Status::Skipped, failure: None, same_as: None, feedback }
    }

    /// Whether it ran out of time by more than a narrow miss.
    pub fn hung(&self) -> bool {
        let fault = self.failure.as_ref().and_then(|failure| failure.fault.as_ref());
        matches!(fault, Some(Fault::Timeout(_) | Fault::Waiting(_)))
    }

    fn place(&self) -> Option<&(String, u32)> {
        self.failure.as_ref()?.place()
    }

    fn cause(&self) -> Option<&Cause> {
        self.failure.as_ref()?.cause.as_ref()
    }

    /// Whether this failure could be the whole reason for `other`, in a function that calls ours.
    fn could_spread_to(&self, other: &Outcome) -> bool {
        match self.failure.as_ref().map(|failure| &failure.fault) {
            None => false,
            // A wrong value can lead anywhere.
            Some(None) => true,
            Some(Some(_)) => self.status == other.status && self.place() == other.place(),
        }
    }

    /// Whether the feedback on this failure tells all that there is to tell about `later`.
    fn covers(&self, later: &Outcome) -> bool {
        let same_function = self.test.function == later.test.function;
        match (self.cause(), later.cause()) {
            _ if self.failure.is_none() => false,
            _ if self.place().is_some() && later.place().is_some() => self.place() == later.place(),
            // Two functions can share a mistake, but two that hang may each have their own.
            (Some(old), Some(new)) => {
                old.name == new.name && (same_function || later.status == Status::Failed)
            }
            (_, None) => same_function && self.status == later.status,
            (None, Some(_)) => false,
        }
    }
}

/// Writes the feedback of every failure, so that each mistake is told once, where it is made.
pub fn write_feedback(outcomes: &mut [Outcome], folder: &str) {
    if outcomes.iter().all(|outcome| outcome.failure.is_none()) {
        return;
    }
    let calls = Calls::read();
    let roots: Vec<_> = outcomes.iter().map(|outcome| root_of(outcome, outcomes, &calls)).collect();
    let causes: Vec<_> = outcomes.iter().map(|outcome| outcome.cause().cloned()).collect();

    for (index, root) in roots.into_iter().enumerate() {
        let root = root.map(|root| (root, outcomes[root].test.function));
        let (earlier, rest) = outcomes.split_at_mut(index);
        let outcome = &mut rest[0];
        // A skipped test points to the timeout, which may itself point further back.
        let timed_out =
            earlier.iter().find(|o| outcome.same_as.is_some_and(|t| t.name == o.test.name));
        outcome.same_as = timed_out.and_then(|o| o.same_as).or(outcome.same_as);
        let Some(failure) = &mut outcome.failure else { continue };

        if let Some((root, callee)) = root {
            let name = |cause: &Option<Cause>| cause.as_ref().map(|cause| cause.name);
            if failure.place().is_some()
                && failure.place() == earlier.get(root).and_then(Outcome::place)
            {
                failure.cause = causes[root].clone();
            } else if failure.cause.is_none() || name(&failure.cause) != name(&causes[root]) {
                // Its own diagnosis took the callee for right, so it cannot be trusted.
                let sentence =
                    format!("It calls `{callee}`, which fails its own tests: fix that first.");
                failure.cause = Some(Cause::new("calls-failing-function", "", sentence));
            }
        }
        let teller = match root {
            Some((root, _)) if root < index => Some(&earlier[root]),
            _ => earlier.iter().find(|other| other.covers(outcome)),
        };
        outcome.same_as = teller.map(|teller| teller.same_as.unwrap_or(teller.test));
        let told_by = outcome.same_as.map(Test::title);
        if let Some(failure) = &outcome.failure {
            outcome.feedback = failure.tell(outcome.test.function, folder, told_by.as_deref());
        }
    }
}

/// The failure of a function that this one calls, if that could account for this failure.
fn root_of(outcome: &Outcome, outcomes: &[Outcome], calls: &Calls) -> Option<usize> {
    let caller = outcome.test.function;
    outcome.failure.as_ref().filter(|_| outcome.status != Status::NotAttempted)?;
    outcomes.iter().position(|other| {
        let callee = other.test.function;
        other.could_spread_to(outcome)
            && calls.reaches(caller, callee)
            && !calls.reaches(callee, caller)
            && callee != caller
    })
}

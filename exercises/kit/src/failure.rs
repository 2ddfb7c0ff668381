//! How a test fails.

use crate::fault::{Fault, Panic};
use crate::printing::Printed;
use crate::protocol::{self, Finding, Status};
use std::panic;

/// A likely cause of a failure.
#[derive(Debug, Clone)]
pub struct Cause {
    /// A fixed name. Failures whose causes share it are explained once.
    pub name: &'static str,
    /// The part of the book to reread, as `page.html#anchor`.
    pub section: &'static str,
    pub sentence: String,
}

impl Cause {
    /// A cause whose sentence and section are in the exercise's `causes.toml`.
    pub fn named(name: &'static str) -> Cause {
        Cause::new(name, "", "")
    }

    pub fn new(name: &'static str, section: &'static str, sentence: impl Into<String>) -> Cause {
        Cause { name, section, sentence: sentence.into() }
    }
}

/// How an answer differs from the right one. Any part may be empty.
#[derive(Debug, Default)]
pub struct Mismatch {
    pub got: String,
    pub wanted: String,
    pub picture: String,
}

#[derive(Debug)]
pub struct Failure {
    pub(crate) finding: Finding,
    pub(crate) fault: Option<Fault>,
    /// Those of the call that failed, encoded.
    pub(crate) arguments: Option<Vec<u8>>,
}

impl Failure {
    pub fn wrong(call: String, Mismatch { got, wanted, picture }: Mismatch) -> Failure {
        Failure {
            finding: Finding { call, got, wanted, picture, ..Finding::default() },
            fault: None,
            arguments: None,
        }
    }

    /// For a task that has no `todo!()` to reach. `advice` says where to begin.
    pub fn not_started(advice: String) -> Failure {
        let fault = Some(Fault::NotStarted(Panic::default()));
        Failure { finding: Finding { advice, ..Finding::default() }, fault, arguments: None }
    }

    pub(crate) fn stopped(call: String, fault: Fault, mismatch: Mismatch) -> Failure {
        let mut failure = Failure::wrong(call, Mismatch { got: fault.describe(), ..mismatch });
        failure.finding.place = fault.panic().and_then(|panic| panic.place.clone());
        let cause = fault.own_cause().map(Cause::named);
        Failure { fault: Some(fault), ..failure }.because(cause)
    }

    /// Adds a cause, unless one is known already.
    pub fn because(mut self, cause: Option<Cause>) -> Failure {
        let owned = |Cause { name, section, sentence }| protocol::Cause {
            name: name.into(),
            section: section.into(),
            sentence,
        };
        self.finding.cause = self.finding.cause.or(cause.map(owned));
        self
    }

    /// Gives a cause that was seen at work, and that no likeness to a known mistake overrules.
    pub(crate) fn certainly(mut self, cause: Cause) -> Failure {
        (self.finding.cause, self.finding.signature) = (None, None);
        self.because(Some(cause))
    }

    /// Adds the part of the book to reread, unless one is known already.
    pub fn about(mut self, section: &'static str) -> Failure {
        if self.finding.section.is_empty() {
            self.finding.section = section.into();
        }
        self
    }

    pub(crate) fn printing(mut self, printed: &Printed) -> Failure {
        // The last words of a stack overflow or a failed allocation are Rust's, not the student's.
        let rusts = ["\nthread '", "memory allocation of "];
        let end = rusts.iter().find_map(|words| printed.start.find(words));
        self.finding.printed =
            printed.start[..end.unwrap_or(printed.start.len())].trim_end().into();
        self
    }

    /// Blames a timeout on the printing, if there was enough of it to take much of the time.
    pub(crate) fn or_for_printing(self, printed: &Printed, is_stuck: bool) -> Failure {
        match self.fault {
            // A loop that never ends would not end in silence either.
            _ if is_stuck => self,
            Some(Fault::Timeout(limit) | Fault::Late(limit))
                if printed.least_time() > limit / 5 =>
            {
                self.certainly(Cause::named("printing-takes-the-time"))
            }
            _ => self,
        }
    }

    /// Whether the call came back with no cause of its own, so that more calls are worth making.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.fault.as_ref().is_none_or(|f| matches!(f, Fault::Panic(_)) && f.own_cause().is_none())
    }

    /// Ends the test with this failure.
    pub fn fail(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }

    pub(crate) fn status(&self) -> Status {
        self.fault.as_ref().map_or(Status::Failed, Fault::status)
    }
}

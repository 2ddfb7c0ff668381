//! The test in progress, through which every call to the student's code goes.

use crate::fault::Fault;
use crate::feedback::{Failure, Mismatch};
use crate::text;
use crate::watchdog::Limits;
use crate::wire::{self, Wire};
use crate::worker::{Launch, Printed, Worker};
use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::{io, mem};

pub struct Session {
    /// The one function that the test may call.
    pub function: &'static str,
    pub launch: Rc<Launch>,
    pub limits: Limits,
    /// The limits for the extra calls that gather evidence after a failure.
    pub probe_limits: Limits,
    /// Whether a call is cheap enough to go on after a wrong answer.
    pub is_small: bool,
    pub worker: Option<Worker>,
    /// What the last worker to die had printed.
    pub last_words: Printed,
    /// The latest plain call and its answer, for the feedback of an `assert!` that fails.
    pub last_call: Option<(String, String)>,
}

thread_local! {
    pub static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn with<T>(action: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(|session| match session {
        Some(session) => action(session),
        None => give_up("the student's code can be called only from the test's own thread"),
    })
}

/// A fault for which the student must not lose points.
pub enum OurFault {
    /// The tests themselves are wrong.
    Course(String),
    /// The machine got in the way, and may not do so again.
    Machine(String),
}

pub fn give_up(cause: impl Display) -> ! {
    panic::resume_unwind(Box::new(OurFault::Course(cause.to_string())))
}

fn blame_machine(error: io::Error) -> ! {
    panic::resume_unwind(Box::new(OurFault::Machine(error.to_string())))
}

/// Keeps the message of a panic in place of printing it, as a failed `assert!` becomes feedback.
pub fn keep_panics() {
    panic::set_hook(Box::new(|info| LAST_PANIC.set(info.to_string())));
}

/// Runs a judge. It gives its verdict as a value, so a panic in it is a mistake of the course's.
pub fn judging<T>(judge: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(judge)).unwrap_or_else(|payload| {
        if payload.is::<OurFault>() || payload.is::<Failure>() {
            panic::resume_unwind(payload);
        }
        give_up(format!("a judge {}", LAST_PANIC.take()))
    })
}

/// Calls the student's function once. If it does not return, the test fails here.
pub fn call<I: Wire + Debug, O: Wire + Debug>(function: &str, input: I) -> O {
    let shown = text::call(function, &input);
    with(|session| {
        session.ask(function, vec![wire::encode(&input)], session.limits);
        match session.answer::<O>() {
            Ok(output) => {
                session.last_call = Some((shown, text::short(&output)));
                output
            }
            Err(fault) => {
                let (offence, printed) = session.end();
                let fault = offence.filter(|fault| *fault == Fault::ReadStdin).unwrap_or(fault);
                Failure::stopped(shown, fault, Mismatch::default()).printing(&printed).fail()
            }
        }
    })
}

impl Session {
    /// Sends many calls at once, which is far quicker than waiting for each answer in turn.
    pub fn ask(&mut self, function: &str, calls: Vec<Vec<u8>>, limits: Limits) {
        if function != self.function {
            give_up(format!("a test of `{}` must not call `{function}`", self.function));
        }
        let start =
            || Worker::start(&self.launch, limits).unwrap_or_else(|error| blame_machine(error));
        self.worker.get_or_insert_with(start).ask(&(function.to_owned(), calls));
    }

    /// The next answer. Only a panic leaves the worker able to give more.
    pub fn answer<O: Wire>(&mut self) -> Result<O, Fault> {
        let worker = self.worker.as_mut().expect("`ask` has started a worker");
        match worker.answer() {
            Some(answer) => wire::decode(&answer?).ok_or(Fault::Garbled),
            None => {
                let worker = self.worker.take().expect("it was there a moment ago");
                let ending = worker.finish(true).unwrap_or_else(|error| blame_machine(error));
                let fault = ending.offence.map_or(ending.death, Ok);
                self.last_words = ending.printed;
                Err(fault.unwrap_or_else(|error| blame_machine(error)))
            }
        }
    }

    /// Ends the worker, and returns the rule that it broke, if any, and what it printed.
    pub fn end(&mut self) -> (Option<Fault>, Printed) {
        match self.worker.take().map(|worker| worker.finish(false)) {
            Some(Ok(ending)) => (ending.offence, ending.printed),
            Some(Err(error)) => blame_machine(error),
            None => (None, mem::take(&mut self.last_words)),
        }
    }
}

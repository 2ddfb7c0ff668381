//! The test in progress, through which every call to the student's code goes.

use crate::fault::Fault;
use crate::feedback::{Failure, Mismatch};
use crate::text;
use crate::wire::{self, Wire};
use crate::worker::{Launch, Limits, Printed, Worker};
use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::rc::Rc;
use std::{mem, panic};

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
}

pub fn with<T>(action: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(|session| match session {
        Some(session) => action(session),
        None => give_up("the student's code can be called only from the test's own thread"),
    })
}

/// A fault of the course or of the machine, for which the student must not lose points.
pub struct OurFault(pub String);

pub fn give_up(cause: impl Display) -> ! {
    panic::resume_unwind(Box::new(OurFault(cause.to_string())))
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
        let start = || Worker::start(&self.launch, limits).unwrap_or_else(|error| give_up(error));
        self.worker.get_or_insert_with(start).ask(&(function.to_owned(), calls));
    }

    /// The next answer. Only a panic leaves the worker able to give more.
    pub fn answer<O: Wire>(&mut self) -> Result<O, Fault> {
        let worker = self.worker.as_mut().expect("`ask` has started a worker");
        match worker.answer() {
            Some(answer) => wire::decode(&answer?).ok_or(Fault::Garbled),
            None => {
                let worker = self.worker.take().expect("it was there a moment ago");
                let ending = worker.finish(true).unwrap_or_else(|error| give_up(error));
                let fault = ending.offence.map_or(ending.death, Ok);
                self.last_words = ending.printed;
                Err(fault.unwrap_or_else(|error| give_up(error)))
            }
        }
    }

    /// Ends the worker, and returns the rule that it broke, if any, and what it printed.
    pub fn end(&mut self) -> (Option<Fault>, Printed) {
        match self.worker.take().map(|worker| worker.finish(false)) {
            Some(Ok(ending)) => (ending.offence, ending.printed),
            Some(Err(error)) => give_up(error),
            None => (None, mem::take(&mut self.last_words)),
        }
    }
}

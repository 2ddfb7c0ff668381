//! The test in progress, through which every call to the student's code goes.

use crate::failure::{Failure, Mismatch};
use crate::fault::Fault;
use crate::launch::Launch;
use crate::printing::Printed;
use crate::protocol::{Answers, Orders, Pace, Size, Test};
use crate::text;
use crate::watchdog::Limits;
use crate::wire::{self, Wire};
use crate::worker::{Mode, Worker};
use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Instant;
use std::{io, mem};

pub struct Session {
    /// The one function that the test may call.
    pub function: String,
    pub orders: Rc<Orders>,
    pub limits: Limits,
    /// Whether a call is cheap enough to go on after a wrong answer.
    pub is_small: bool,
    /// Whether the last worker to die spent most of its life in one call on a small input.
    pub is_stuck: bool,
    /// The calls that the test has made with no judge, for the feedback of an `assert!` that fails.
    pub plain_calls: Vec<PlainCall>,
    /// The causes that the test's rules can give.
    pub rules: Vec<&'static str>,
    pub answers: Vec<Answers>,
    /// The first failure of a test that goes on, so that all its inputs are tried.
    pub failure: Option<Failure>,
    pub pace: Pace,
    /// Names the calls of the next `ask`, if what they print is to be shown.
    headings: Vec<String>,
    launch: Rc<Launch>,
    /// The worker, and when it was started.
    worker: Option<(Worker, Instant)>,
    /// What the last worker to die had printed.
    last_words: Printed,
}

pub struct PlainCall {
    pub shown: String,
    pub arguments: Vec<u8>,
    pub reply: Reply,
    /// Words an encoded value of the function's.
    pub show: fn(&[u8]) -> String,
}

/// An encoded value, or the reason why there is none.
pub type Reply = Result<Vec<u8>, Fault>;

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
    let (shown, arguments) = (text::call(function, &input), wire::encode(&input));
    let show = |bytes: &[u8]| wire::decode::<O>(bytes).map(|o| text::short(&o)).unwrap_or_default();
    with(|session| {
        session.announce([shown.clone()]);
        session.ask(function, vec![arguments.clone()], session.limits);
        let reply = session.reply();
        let output = decode(&reply);
        session.plain_calls.push(PlainCall { shown: shown.clone(), arguments, reply, show });
        output.unwrap_or_else(|fault| Failure::stopped(shown, fault, Mismatch::default()).fail())
    })
}

pub fn decode<O: Wire>(reply: &Reply) -> Result<O, Fault> {
    wire::decode(reply.as_ref().map_err(Fault::clone)?).ok_or(Fault::Garbled)
}

impl Session {
    pub fn new(test: &Test, limits: Limits, orders: &Rc<Orders>, launch: &Rc<Launch>) -> Session {
        Session {
            function: test.function.clone(),
            orders: orders.clone(),
            limits,
            is_small: matches!(test.size, Size::Small | Size::Edge),
            is_stuck: false,
            plain_calls: Vec::new(),
            rules: Vec::new(),
            answers: Vec::new(),
            failure: None,
            pace: Pace { limit_ms: limits.cpu.as_millis() as u64, ..Pace::default() },
            headings: Vec::new(),
            launch: launch.clone(),
            worker: None,
            last_words: Printed::default(),
        }
    }

    /// Names the test's own calls. The printing of any others, such as probes, is never shown.
    pub fn announce(&mut self, calls: impl IntoIterator<Item = String>) {
        if self.launch.show_output {
            self.headings.extend(calls);
        }
    }

    /// Sends many calls at once, which is far quicker than waiting for each answer in turn.
    pub fn ask(&mut self, function: &str, calls: Vec<Vec<u8>>, limits: Limits) {
        if function != self.function {
            give_up(format!("a test of `{}` must not call `{function}`", self.function));
        }
        let mode = if self.headings.is_empty() { Mode::Quiet } else { Mode::Shown };
        let (worker, _) = self.worker.get_or_insert_with(|| {
            let worker = Worker::start(&self.launch, limits, mode);
            (worker.unwrap_or_else(|error| blame_machine(error)), Instant::now())
        });
        self.pace.calls += calls.len();
        worker.ask(&(function.to_owned(), calls), mem::take(&mut self.headings));
    }

    /// The next reply. Only a panic leaves the worker able to give more.
    pub fn reply(&mut self) -> Reply {
        let (worker, _) = self.worker.as_mut().expect("`ask` has started a worker");
        let asked = Instant::now();
        worker.answer().inspect(|_| self.pace.answered += 1).unwrap_or_else(|| {
            let (worker, started) = self.worker.take().expect("it was there a moment ago");
            self.is_stuck = self.is_small && asked.elapsed() > asked - started;
            let ending = worker.finish(true).unwrap_or_else(|error| blame_machine(error));
            self.pace.note(ending.cpu);
            self.last_words = ending.printed;
            Err(ending
                .offence
                .map_or(ending.death, Ok)
                .unwrap_or_else(|error| blame_machine(error)))
        })
    }

    pub fn answer<O: Wire>(&mut self) -> Result<O, Fault> {
        decode(&self.reply())
    }

    /// Ends the worker, and returns the rule that it broke, if any, and what it printed.
    pub fn end(&mut self) -> (Option<Fault>, Printed) {
        match self.worker.take().map(|(worker, _)| worker.finish(false)) {
            Some(Ok(ending)) => {
                self.pace.note(ending.cpu);
                (ending.offence, ending.printed)
            }
            Some(Err(error)) => blame_machine(error),
            None => (None, mem::take(&mut self.last_words)),
        }
    }
}

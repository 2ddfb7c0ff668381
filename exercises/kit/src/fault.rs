//! The ways in which a call can end without returning a value.

use crate::outcome::Status;
use crate::wire::MAX_MESSAGE;
use std::time::Duration;

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Panic(Panic),
    /// It reached a `todo!()`.
    NotStarted(Panic),
    /// It used up this much CPU time.
    Timeout(Duration),
    /// It slept or was blocked for this long.
    Waiting(Duration),
    /// It needed more than this many megabytes.
    Memory(u64),
    StackOverflow,
    Exit(i32),
    Signal(i32),
    ReadStdin,
    Oversized,
    Garbled,
}

crate::wire_type! {
    #[derive(Debug, Clone, Default, PartialEq)]
    pub struct Panic {
        pub message: String,
        /// The student's file, under `src`, and its line.
        pub place: Option<(String, u32)>,
    }
}

/// The signal with which Linux ends a program that its sandbox has caught.
const SIGSYS: i32 = 31;

impl Fault {
    pub(crate) fn from_panic(panic: Panic) -> Fault {
        let marks = ["not yet implemented", "not implemented"];
        if marks.iter().any(|mark| panic.message.starts_with(mark)) {
            Fault::NotStarted(panic)
        } else {
            Fault::Panic(panic)
        }
    }

    /// Whether this is a panic whose message has `words` in it.
    pub fn says(&self, words: &str) -> bool {
        matches!(self, Fault::Panic(panic) if panic.message.contains(words))
    }

    /// The index and the length, if this is a panic over an index out of bounds.
    pub fn bad_index(&self) -> Option<(usize, usize)> {
        let Fault::Panic(panic) = self else { return None };
        let numbers = panic.message.strip_prefix("index out of bounds: the len is ")?;
        let (length, index) = numbers.split_once(" but the index is ")?;
        Some((index.parse().ok()?, length.parse().ok()?))
    }

    pub(crate) fn panic(&self) -> Option<&Panic> {
        match self {
            Fault::Panic(panic) | Fault::NotStarted(panic) => Some(panic),
            _ => None,
        }
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Fault::Panic(_) => Status::Panicked,
            Fault::NotStarted(_) => Status::NotAttempted,
            Fault::Timeout(_) | Fault::Waiting(_) => Status::Timeout,
            Fault::Memory(_) => Status::Memory,
            Fault::StackOverflow | Fault::Exit(_) | Fault::Signal(_) => Status::Crashed,
            Fault::ReadStdin | Fault::Oversized | Fault::Garbled => Status::Failed,
        }
    }

    /// What happened, in words that fit after "got".
    pub(crate) fn describe(&self) -> String {
        match self {
            Fault::Panic(panic) => format!("a panic: {}", panic.message),
            Fault::NotStarted(_) => "a todo!()".into(),
            Fault::Timeout(limit) => {
                format!("no answer within the limit of {} s of CPU time", limit.as_secs_f32())
            }
            Fault::Waiting(limit) => {
                format!("no answer: it was still waiting after {} s", limit.as_secs())
            }
            Fault::Memory(limit) => format!("no answer: it needed over {limit} MB of memory"),
            Fault::StackOverflow => "a stack overflow".into(),
            Fault::Exit(code) => format!("no answer: it ended the program with exit code {code}"),
            Fault::Signal(SIGSYS) => "no answer: the sandbox stopped it".into(),
            Fault::Signal(signal) => format!("a crash or an abort (signal {signal})"),
            Fault::ReadStdin => "no answer: it waited for standard input".into(),
            Fault::Oversized => format!("an oversized answer, of over {} MB", MAX_MESSAGE >> 20),
            Fault::Garbled => "a garbled answer, not a value of the function's type".into(),
        }
    }

    /// The name and the sentence of a cause that follows from the fault alone.
    pub(crate) fn own_cause(&self) -> Option<(&'static str, &'static str)> {
        let refused = self.says("PermissionDenied") || self.says("Permission denied");
        Some(match self {
            Fault::Exit(_) => (
                "calls-exit",
                "The code calls `exit`, which ends the whole program; return the answer instead.",
            ),
            Fault::ReadStdin => (
                "reads-stdin",
                "The code reads standard input, where nobody is typing; \
                 all that it needs is in its arguments.",
            ),
            Fault::Waiting(_) => (
                "waits",
                "The code is not computing but waiting: a sleep, a lock that is never released, \
                 or a thread or a channel that never answers.",
            ),
            _ if refused || *self == Fault::Signal(SIGSYS) => (
                "refused-by-sandbox",
                "The sandbox refused something that the code tried: \
                 an answer may not use files, the network or other programs.",
            ),
            _ => return None,
        })
    }
}

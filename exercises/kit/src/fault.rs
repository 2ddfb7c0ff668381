//! The ways in which a call can end without returning a value in time.

use crate::protocol::Status;
use crate::wire::MAX_MESSAGE;
use std::time::Duration;

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Panic(Panic),
    /// It reached a `todo!()`.
    NotStarted(Panic),
    /// It used up this much CPU time.
    Timeout(Duration),
    /// It answered, but only just after this much time.
    Late(Duration),
    /// It slept or was blocked for this long.
    Waiting(Duration),
    /// It needed more than this many megabytes.
    Memory(u64),
    /// It had more than `MAX_THREADS` at once.
    Threads,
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

pub(crate) const MAX_THREADS: u32 = 1024;
/// How the system's errors read when the sandbox refuses a call, or has hidden what it asks for.
const REFUSALS: [&str; 6] = [
    "PermissionDenied",
    "Permission denied",
    "Operation not permitted",
    "kind: NotFound",
    "No such file or directory",
    "failed to lookup address",
];

impl Fault {
    pub(crate) fn from_panic(panic: Panic) -> Fault {
        let marks = ["not yet implemented", "not implemented"];
        if marks.iter().any(|mark| panic.message.starts_with(mark)) {
            Fault::NotStarted(panic)
        } else if panic.message.starts_with("failed to spawn thread") {
            Fault::Threads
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
            Fault::Timeout(_) | Fault::Late(_) | Fault::Waiting(_) => Status::Timeout,
            Fault::Memory(_) | Fault::Threads => Status::Memory,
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
            Fault::Late(limit) => {
                format!("an answer, but just after the test's limit of {} s", limit.as_secs_f32())
            }
            Fault::Waiting(limit) => {
                format!("no answer: it was still waiting after {} s", limit.as_secs())
            }
            Fault::Memory(limit) => format!("no answer: it needed over {limit} MB of memory"),
            Fault::Threads => "no answer: it started too many threads".into(),
            Fault::StackOverflow => "a stack overflow".into(),
            Fault::Exit(code) => format!("no answer: it ended the program with exit code {code}"),
            Fault::Signal(signal) => format!("a crash or an abort (signal {signal})"),
            Fault::ReadStdin => "no answer: it waited for standard input".into(),
            Fault::Oversized => format!("an oversized answer, of over {} MB", MAX_MESSAGE >> 20),
            Fault::Garbled => "an unreadable answer, not a value of the function's type".into(),
        }
    }

    /// The name of a cause that is certain from the fault alone.
    pub(crate) fn own_cause(&self) -> Option<&'static str> {
        Some(match self {
            Fault::Exit(_) => "calls-exit",
            Fault::ReadStdin => "reads-stdin",
            Fault::Late(_) => "narrow-miss",
            Fault::Waiting(_) => "waits",
            Fault::Threads => "too-many-threads",
            _ if REFUSALS.iter().any(|words| self.says(words)) => "refused-by-sandbox",
            _ => return None,
        })
    }

    /// The name of a cause that can stop any function. A judge may know a more telling one.
    pub fn general_cause(&self) -> Option<&'static str> {
        let by_message = [
            ("subtract with overflow", "subtraction-below-zero"),
            ("with overflow", "overflow"),
            ("`Option::unwrap()` on a `None` value", "unwraps-none"),
            ("TryFromIntError", "conversion-fails"),
            ("divisor of zero", "division-by-zero"),
            ("divide by zero", "division-by-zero"),
            ("range end index", "slice-past-the-end"),
            ("range start index", "slice-past-the-end"),
        ];
        Some(match self.bad_index() {
            Some((0, 0)) => "index-into-empty",
            Some((index, length)) if index == length => "index-one-past-the-end",
            Some((index, _)) if index > usize::MAX / 2 => "negative-index",
            _ if *self == Fault::StackOverflow => "endless-recursion",
            _ => by_message.iter().find(|(words, _)| self.says(words))?.1,
        })
    }

    /// The name of the cause, if one call on a tiny input ran out of time or memory.
    pub fn endless(&self) -> Option<&'static str> {
        matches!(self, Fault::Timeout(_) | Fault::Memory(_)).then_some("endless-loop")
    }

    /// What tells this fault from others, less the words, which a new compiler may change.
    pub(crate) fn essence(&self) -> String {
        let message = self.panic().map_or("", |panic| &panic.message);
        let numbers = message.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty());
        format!("{:?}", (self.status(), self.general_cause(), numbers.collect::<Vec<_>>()))
    }
}

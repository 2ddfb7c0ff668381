//! All that passes between the grader and the tests. Both sides compile this very file.
//!
//! With `PLAN_FLAG`, the tests reply with a `Plan`. With `GRADE_FLAG` and a worker's command, they
//! read `Orders` from standard input, and reply with an `Outcome` for each test.

use crate::text;
use crate::wire::{self, Wire};

pub const PLAN_FLAG: &str = "--plan";
pub const GRADE_FLAG: &str = "--grade";

/// The exit code of tests that the machine kept from a result.
pub const MACHINE_FAULT: u8 = 2;
/// The exit code of tests that are themselves wrong.
pub const COURSE_FAULT: u8 = 3;
/// The exit code of a worker, or of the sandbox's launcher, that failed before any student's code.
pub const COULD_NOT_START: i32 = 125;

/// In the filter of system calls that a host is given, this stands for each worker's process id.
pub const OWN_ID: u32 = 0x7fff_fff0;

/// The name under which a worker's library gives a host the functions of the exercise in `folder`.
pub fn entrance(folder: &str) -> String {
    format!("serve_{}", text::hex(folder.as_bytes()))
}

/// A reply is one line, and the last, as a test may print too.
pub fn reply(value: &impl Wire) -> String {
    format!("\n{}", text::hex(&wire::encode(value)))
}

pub fn read_reply<T: Wire>(output: &str) -> Option<T> {
    wire::decode(&text::from_hex(output.lines().last()?)?)
}

/// A test's name as people read it.
pub fn title(name: &str) -> String {
    name.replace('_', " ")
}

macro_rules! messages {
    ($($(#[$attribute:meta])* pub $kind:ident $name:ident $body:tt)+) => {$(
        crate::wire_type! {
            $(#[$attribute])*
            #[derive(Debug, Clone, PartialEq, Eq, Hash)]
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
            pub $kind $name $body
        }
    )+};
}

messages! {
    pub struct Plan {
        pub functions: Vec<Function>,
        /// The visible tests in the order of the lesson, then the hidden ones.
        pub tests: Vec<Test>,
    }

    pub struct Function {
        pub name: String,
        pub signature: String,
        /// The type in which the tests call it, and the names of those arguments.
        pub plain: String,
        pub arguments: String,
        /// The Rust expression that reaches the student's function.
        pub reach: String,
    }

    pub struct Test {
        pub name: String,
        pub function: String,
        pub size: Size,
        pub file: String,
    }

    /// Sets a test's CPU limit, and tells which tests of a function are harder than which.
    #[derive(Copy)]
    pub enum Size {
        /// Takes a plain solution a few milliseconds.
        Small,
        /// As small, but of odd inputs, where a hang says nothing about the ordinary ones.
        Edge,
        Large,
        /// Only a search that prunes well can finish it.
        Pruning,
    }

    #[derive(Default)]
    pub struct Orders {
        /// The names of the tests to run.
        pub tests: Vec<String>,
        /// These are run too, but whatever happens in them has no effect on the others.
        pub withdrawn: Vec<String>,
        pub limits: Limits,
        /// The text of the files of recorded answers.
        pub answers: String,
        /// Whether the worker's answers are to be recorded as the right ones.
        pub recording: bool,
        /// `None` leaves the compile cases to trybuild.
        pub compiled: Option<Compiled>,
        /// Asks for runs to be drawn, and not judged.
        pub show: Option<Wish>,
        /// Whether the worker's command is that of a host, which makes the workers.
        pub is_hosted: bool,
    }

    pub struct Wish {
        /// As the student typed it. `None` leaves the choice to each test.
        pub input: Option<String>,
    }

    /// One run, for `grader show`.
    #[derive(Default)]
    pub struct Shown {
        /// `None` if the call left no steps to draw.
        pub html: Option<String>,
        pub wrong_step: Option<String>,
        pub is_wrong: bool,
        /// What an input looks like, if the one that was named cannot be read.
        pub wanted_input: Option<String>,
    }

    /// CPU time for one test of each size, and memory for any test.
    #[derive(Copy, Default)]
    pub struct Limits {
        pub small_ms: u64,
        pub large_ms: u64,
        pub pruning_ms: u64,
        pub memory_mb: u64,
    }

    /// What the compiler made of the programs in `tests/compile`.
    #[derive(Default)]
    pub struct Compiled {
        /// The name and the text of each.
        pub files: Vec<(String, String)>,
        pub errors: Vec<CompileError>,
    }

    pub struct CompileError {
        pub file: String,
        pub line: usize,
        pub code: String,
        pub message: String,
    }

    #[derive(Copy)]
    pub enum Status {
        Passed,
        Failed,
        Panicked,
        Timeout,
        Memory,
        Crashed,
        NotCompiled,
        NotAttempted,
        /// An easier test of the same function hung, and this one did not finish in a brief try.
        Skipped,
    }

    pub struct Outcome {
        pub test: Test,
        pub status: Status,
        pub finding: Option<Finding>,
        /// The test whose hang cut this one short.
        pub cut_short_by: Option<String>,
        /// The causes that this test's rules can give.
        pub rules: Vec<String>,
        /// Empty unless `Orders::recording` is set.
        pub answers: Vec<Answers>,
        /// Differs from run to run, so it is shown at home only.
        pub pace: Pace,
    }

    /// How far a test got, and in how much CPU time.
    #[derive(Copy, Default)]
    pub struct Pace {
        pub calls: usize,
        pub answered: usize,
        pub cpu_ms: u64,
        pub limit_ms: u64,
    }

    /// The facts of a failure. Any text may be empty.
    #[derive(Default)]
    pub struct Finding {
        pub call: String,
        /// Whether `call` can be made again alone.
        pub is_of_one_call: bool,
        pub got: String,
        pub wanted: String,
        /// What the call answers when no other comes before it, if that differs.
        pub alone: String,
        pub picture: String,
        pub difference: Option<Difference>,
        /// The student's file, under `src`, and the line at which the call panicked.
        pub place: Option<(String, u32)>,
        /// Only ever shown: unlike `place`, it is not compared with that of another failure.
        pub stuck: Option<Stuck>,
        pub printed: String,
        /// Where to begin, for a task that is not started and has no `todo!()`.
        pub advice: String,
        pub section: String,
        pub cause: Option<Cause>,
        /// Sums up what the function answered. `None` if the cause is certain, or that is too little.
        pub signature: Option<u64>,
        /// Whether the signature covers extra calls, and so says enough without the other tests'.
        pub was_probed: bool,
        /// Sums up the answers to all of the test's inputs, if every one of them was tried.
        pub all_answers: Option<u64>,
        /// The fingerprints of up to two different values that were returned.
        pub samples: Vec<u64>,
        pub shown: Option<Shown>,
    }

    /// Where a call that never returned was found to be.
    pub struct Stuck {
        /// The student's file and the lines seen in each frame that lasted, the outermost first.
        pub frames: Vec<(String, Vec<u32>)>,
        /// Whether a loop around those lines could be to blame.
        pub may_loop: bool,
    }

    /// Two lists, from just before the place where they first differ.
    pub struct Difference {
        /// What the lists hold, such as "board".
        pub item: String,
        /// How many equal items are left out at the start.
        pub skipped: usize,
        pub got: Vec<String>,
        pub wanted: Vec<String>,
    }

    /// With no sentence, the name is looked up in the exercise's `causes.toml`.
    #[derive(Default)]
    pub struct Cause {
        pub name: String,
        pub section: String,
        pub sentence: String,
    }

    /// The right answers to one list of calls.
    pub struct Answers {
        /// Names the list, and changes whenever the list does.
        pub label: String,
        /// Whether the test's verdict rests on these calls, or only its diagnosis.
        pub is_graded: bool,
        /// For each call, the fingerprints of its input and its answer, and the answer as text
        /// unless it is too long.
        pub calls: Vec<(u64, u64, Option<String>)>,
    }
}

impl Function {
    /// Whether this stands for a task that is no function, such as sealing a type.
    pub fn is_other_task(&self) -> bool {
        !self.signature.contains("fn ")
    }
}

impl Pace {
    /// Each worker has the whole limit, so the slowest counts.
    pub(crate) fn note(&mut self, cpu: std::time::Duration) {
        self.cpu_ms = self.cpu_ms.max(cpu.as_millis() as u64);
    }
}

impl Test {
    pub fn is_hidden(&self) -> bool {
        self.file.ends_with("hidden.rs")
    }

    pub fn title(&self) -> String {
        title(&self.name)
    }
}

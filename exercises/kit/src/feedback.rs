//! What a student reads about one failed test.

use crate::fault::{Fault, Panic};
use crate::outcome::Status;
use crate::text;
use crate::worker::Printed;
use std::path::{Component, Path};
use std::{fs, panic};

/// Where `cargo run -p book` and the students' repository keep the built book.
const BOOK: &str = "book/book";
const MAX_PICTURE_LINES: usize = 16;
const MAX_LINES: usize = 25;
const PRINTED_LINES: usize = 5;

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

#[derive(Debug, Default)]
pub struct Failure {
    call: String,
    mismatch: Mismatch,
    pub(crate) fault: Option<Fault>,
    pub(crate) cause: Option<Cause>,
    section: &'static str,
    printed: String,
    advice: String,
}

impl Failure {
    pub fn wrong(call: String, mismatch: Mismatch) -> Failure {
        Failure { call, mismatch, ..Failure::default() }
    }

    /// For a task that has no `todo!()` to reach. `advice` says where to begin.
    pub fn not_started(advice: String) -> Failure {
        Failure { advice, fault: Some(Fault::NotStarted(Panic::default())), ..Failure::default() }
    }

    pub(crate) fn stopped(call: String, fault: Fault, mismatch: Mismatch) -> Failure {
        Failure {
            call,
            mismatch: Mismatch { got: fault.describe(), ..mismatch },
            cause: fault.own_cause().map(|(name, sentence)| Cause::new(name, "", sentence)),
            fault: Some(fault),
            ..Failure::default()
        }
    }

    /// Adds a cause, unless one is known already.
    pub fn because(mut self, cause: Option<Cause>) -> Failure {
        self.cause = self.cause.or(cause);
        self
    }

    /// Adds the part of the book to reread, unless one is known already.
    pub fn about(mut self, section: &'static str) -> Failure {
        if self.section.is_empty() {
            self.section = section;
        }
        self
    }

    pub(crate) fn printing(mut self, printed: &Printed) -> Failure {
        // The last words of a stack overflow or a failed allocation are Rust's, not the student's.
        let rusts = ["\nthread '", "memory allocation of "];
        let end = rusts.iter().find_map(|words| printed.start.find(words));
        self.printed = printed.start[..end.unwrap_or(printed.start.len())].trim_end().to_owned();
        self
    }

    /// Ends the test with this failure.
    pub fn fail(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }

    pub(crate) fn status(&self) -> Status {
        self.fault.as_ref().map_or(Status::Failed, Fault::status)
    }

    pub(crate) fn section(&self) -> &'static str {
        let of_cause = self.cause.as_ref().map(|cause| cause.section);
        of_cause.filter(|section| !section.is_empty()).unwrap_or(self.section)
    }

    /// The student's file and line at which the call panicked.
    pub(crate) fn place(&self) -> Option<&(String, u32)> {
        self.fault.as_ref()?.panic()?.place.as_ref()
    }

    /// The feedback. If an earlier test has told the same, it only points there.
    pub(crate) fn tell(&self, function: &str, folder: &str, told_by: Option<&str>) -> String {
        let place = self.place().map(|(file, line)| format!("{folder}/src/{file}:{line}"));
        if self.status() == Status::NotAttempted {
            let at = place.map(|place| format!(" at {place}")).unwrap_or_default();
            let advice = match self.advice.as_str() {
                "" => format!("Not started: `{function}` reaches the todo!(){at}."),
                advice => format!("Not started: {advice}"),
            };
            return text::harmless(&advice) + "\n" + &field("read", &pointer(self.section()));
        }

        let mut lines = vec![
            field("call", &self.call),
            field("got", &self.mismatch.got),
            field("at", &place.unwrap_or_default()),
            field("line", &self.source_line().unwrap_or_default()),
            field("wanted", &self.mismatch.wanted),
        ];
        lines.retain(|line| !line.is_empty());
        let reread = field("reread", &pointer(self.section()));
        if let Some(test) = told_by {
            lines.extend([field("see", &format!("the feedback on \"{test}\"")), reread]);
            return lines.join("\n");
        }

        if !self.mismatch.picture.is_empty() {
            lines.push(format!("\n{}\n", text::block(&self.mismatch.picture, MAX_PICTURE_LINES)));
        }
        lines.extend(self.cause.iter().map(|cause| field("cause", &cause.sentence)));
        lines.push(reread);
        if !self.printed.is_empty() {
            let room = MAX_LINES.saturating_sub(lines.join("\n").lines().count() + 1);
            let shown = text::block(&self.printed, room.clamp(2, PRINTED_LINES));
            lines.push(format!("printed (`cargo test -- --nocapture` shows it all):\n{shown}"));
        }
        lines.join("\n")
    }

    /// The line that panicked. Tests run in the exercise's folder.
    fn source_line(&self) -> Option<String> {
        let (file, line) = self.place()?;
        // The worker named this file, so it must not be able to lead out of `src`.
        if !Path::new(file).components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let source = fs::read_to_string(Path::new("src").join(file)).ok()?;
        Some(source.lines().nth(line.checked_sub(1)? as usize)?.trim().to_owned())
    }
}

/// A label and its text, wrapped under itself. Nothing at all, if there is no text.
fn field(label: &str, content: &str) -> String {
    if content.is_empty() {
        return String::new();
    }
    format!("{:<8}{}", format!("{label}:"), text::wrap(content).join("\n        "))
}

fn pointer(section: &str) -> String {
    format!("{BOOK}/{section}")
}

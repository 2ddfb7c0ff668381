//! Judges programs that must not compile against the student's library.
//!
//! A case is a file `tests/compile/NAME.rs`. Each line that the compiler must reject ends with a
//! label and the error codes that may reject it, as in `//~ altered: E0609 E0616`. Codes stay the
//! same when a new compiler changes its words. Beside the case, `NAME.twin.rs` does the same things
//! in the proper way and must compile, so that an item that is simply missing cannot pass.

pub mod by_trybuild;

use crate::failure::{Cause, Failure, Mismatch};
use crate::protocol::{CompileError, Compiled};
use crate::session::{self, give_up};
use std::sync::OnceLock;

const MARK: &str = "//~";

/// A case whose twin compiles.
pub struct CompileCase {
    name: String,
    misuses: Vec<Misuse>,
}

/// A line that must not compile.
struct Misuse {
    label: String,
    text: String,
    codes: Vec<String>,
    errors: Vec<&'static CompileError>,
}

impl CompileCase {
    /// The case in `tests/compile/NAME.rs`. If its twin does not compile, the test fails here.
    pub fn named(name: &str) -> CompileCase {
        let report = compiled();
        let twin = format!("{name}.twin.rs");
        let twin_text = read(&twin);
        if let Some(error) = report.errors.iter().find(|error| error.file == twin) {
            let line = twin_text.lines().nth(error.line.wrapping_sub(1)).unwrap_or(&twin);
            let cause = Cause::named("proper-use-rejected");
            fail(line, describe(error), "it compiles".into(), Some(cause));
        }

        let file = format!("{name}.rs");
        let misuse = |(text, line): (&str, usize)| {
            let (text, mark) = text.split_once(MARK)?;
            let Some((label, codes)) = mark.split_once(':') else {
                give_up(format!("{file}:{line}: write the mark as `{MARK} label: E0308`"));
            };
            Some(Misuse {
                label: label.trim().to_owned(),
                text: text.to_owned(),
                codes: codes.split_whitespace().map(str::to_owned).collect(),
                errors: report.errors.iter().filter(|e| e.file == file && e.line == line).collect(),
            })
        };
        let misuses: Vec<_> = read(&file).lines().zip(1..).filter_map(misuse).collect();
        if misuses.is_empty() {
            give_up(format!("{file}: no line is marked with `{MARK}`"));
        }
        CompileCase { name: name.to_owned(), misuses }
    }

    /// Whether the compiler lets a line with this label through.
    pub fn allows(&self, label: &str) -> bool {
        self.misuses.iter().any(|misuse| misuse.label == label && misuse.errors.is_empty())
    }

    /// Fails the test unless each marked line gets one of its codes. `cause` is given the label of
    /// a line that compiles.
    pub fn check(&self, cause: impl Fn(&str) -> Option<Cause>) {
        for Misuse { label, text, codes, errors } in &self.misuses {
            let Some(error) = errors.first() else {
                let wanted = "a compile error, when another crate has this line".into();
                fail(text, "it compiles".into(), wanted, cause(label));
            };
            if !errors.iter().any(|error| codes.contains(&error.code)) {
                let (codes, name) = (codes.join(" or "), &self.name);
                let wanted = format!("the error {codes}, as tests/compile/{name}.rs says");
                fail(text, describe(error), wanted, None);
            }
        }
    }
}

fn fail(line: &str, got: String, wanted: String, cause: Option<Cause>) -> ! {
    let mismatch = Mismatch { got, wanted, picture: String::new() };
    Failure::wrong(line.trim().to_owned(), mismatch).because(cause).fail()
}

fn describe(error: &CompileError) -> String {
    let code = if error.code.is_empty() { String::new() } else { format!("[{}]", error.code) };
    format!("error{code}: {}", error.message)
}

/// The grader compiles the cases itself, before any of the student's code runs.
fn compiled() -> &'static Compiled {
    static COMPILED: OnceLock<Compiled> = OnceLock::new();
    COMPILED.get_or_init(|| {
        let from_grader = session::with(|session| session.orders.compiled.clone());
        from_grader.map_or_else(by_trybuild::compile_all, Ok).unwrap_or_else(|error| {
            give_up(format!("the cases in tests/compile were not compiled: {error}"))
        })
    })
}

fn read(file: &str) -> &'static str {
    let found = compiled().files.iter().find(|(name, _)| name == file);
    &found.unwrap_or_else(|| give_up(format!("there is no tests/compile/{file}"))).1
}

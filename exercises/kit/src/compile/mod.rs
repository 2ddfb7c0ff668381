//! Judges programs that must not compile against the student's library.
//!
//! A case is a file `tests/compile/NAME.rs`. Each line that the compiler must reject ends with a
//! label and the error codes that may reject it, as in `//~ altered: E0609 E0616`. Codes stay the
//! same when a new compiler changes its words. Beside the case, `NAME.twin.rs` does the same things
//! in the proper way and must compile, so that an item that is simply missing cannot pass.

pub mod by_trybuild;

use crate::feedback::{Cause, Failure, Mismatch};
use crate::session::give_up;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fs};

const MARK: &str = "//~";

/// What the compiler made of all the files in one folder of cases.
struct Report {
    folder: PathBuf,
    errors: Vec<Error>,
}

struct Error {
    file: String,
    line: usize,
    code: String,
    message: String,
}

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
    errors: Vec<&'static Error>,
}

impl CompileCase {
    /// The case in `tests/compile/NAME.rs`. If its twin does not compile, the test fails here.
    pub fn named(name: &str) -> CompileCase {
        let report = Report::get();
        let twin = format!("{name}.twin.rs");
        let twin_text = report.read(&twin);
        if let Some(error) = report.errors.iter().find(|error| error.file == twin) {
            let line = twin_text.lines().nth(error.line.wrapping_sub(1)).unwrap_or(&twin);
            let cause = Cause::new(
                "proper-use-rejected",
                "",
                "This proper use of the library no longer compiles: keep the stub's public names, \
                 signatures and derived traits.",
            );
            fail(line, error.describe(), "it compiles".into(), Some(cause));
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
        let misuses: Vec<_> = report.read(&file).lines().zip(1..).filter_map(misuse).collect();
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
                fail(text, error.describe(), wanted, None);
            }
        }
    }
}

fn fail(line: &str, got: String, wanted: String, cause: Option<Cause>) -> ! {
    let mismatch = Mismatch { got, wanted, picture: String::new() };
    Failure::wrong(line.trim().to_owned(), mismatch).because(cause).fail()
}

impl Error {
    fn describe(&self) -> String {
        let code = if self.code.is_empty() { String::new() } else { format!("[{}]", self.code) };
        format!("error{code}: {}", self.message)
    }
}

impl Report {
    fn get() -> &'static Report {
        static REPORT: OnceLock<Report> = OnceLock::new();
        REPORT.get_or_init(|| {
            Report::from_grader().unwrap_or_else(|| {
                by_trybuild::report().unwrap_or_else(|error| {
                    give_up(format!("the cases in tests/compile were not compiled: {error}"))
                })
            })
        })
    }

    /// The grader compiles the cases itself, and lists the errors one a line. It does so before
    /// any of the student's code runs, and in variables that a worker has no way to change.
    fn from_grader() -> Option<Report> {
        let error = |text: &str| {
            let [file, line, code, message] = text.splitn(4, '\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            let (file, code, message) = (file.into(), code.into(), message.into());
            Some(Error { file, line: line.parse().ok()?, code, message })
        };
        let folder = env::var_os("KIT_COMPILE_CASES")?.into();
        let errors = env::var("KIT_COMPILE_ERRORS").unwrap_or_default();
        Some(Report { folder, errors: errors.lines().map(error).collect::<Option<_>>()? })
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file))
            .unwrap_or_else(|error| give_up(format!("cannot read tests/compile/{file}: {error}")))
    }
}

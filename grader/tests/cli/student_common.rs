//! A student's copy of the toy course.

use crate::common::{Run, TOY, TestFolder};
use std::path::Path;
use std::process::Command;

pub const LIB: &str = "course/exercises/09_words/src/lib.rs";
pub const MANIFEST: &str = "course/exercises/09_words/Cargo.toml";
/// A second exercise, which is the toy again under another name.
pub const SECOND_LIB: &str = "course/exercises/10_again/src/lib.rs";
pub const TOY_STUB: &str = include_str!("../toy/exercises/09_words/src/lib.rs");

/// The instructor's copy of a course of two toy exercises.
pub fn two_toys() -> TestFolder {
    let dir = TestFolder::toy();
    dir.edit("course/exercises/Cargo.toml", ", \"support\"", "");
    for part in ["exercises", "solutions"] {
        let folder = dir.path("course").join(part);
        crate::common::copy(&folder.join(TOY), &folder.join("10_again"));
    }
    dir.edit("course/exercises/10_again/Cargo.toml", "\"words\"", "\"again\"");
    dir.edit("course/exercises/10_again/tests/api/mod.rs", "crate words", "crate again");
    dir
}

/// A test folder whose `course` is the handout of two toy exercises.
pub fn toy_handout() -> TestFolder {
    handed_out(two_toys())
}

/// Puts the course's handout in its place, and keeps the course as `instructor`.
pub fn handed_out(dir: TestFolder) -> TestFolder {
    let run = dir.run(&["handout", "handout"]);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    std::fs::rename(dir.path("course"), dir.path("instructor")).unwrap();
    std::fs::rename(dir.path("handout"), dir.path("course")).unwrap();
    dir
}

/// Runs cargo as a student would.
pub fn cargo(folder: &Path, target: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(folder).env("GRADER_CACHE", crate::common::cache());
    command.env("CARGO_TARGET_DIR", target);
    command.env_remove("CARGO_TERM_COLOR");
    command
}

/// Checks the exit code, and returns what was printed.
#[track_caller]
pub fn exits(code: i32, run: Run) -> String {
    assert_eq!(run.code, Some(code), "{}\n{}", run.stdout, run.stderr);
    if code == 2 { run.stderr } else { run.stdout }
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

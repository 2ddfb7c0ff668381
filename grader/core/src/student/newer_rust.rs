//! Finds uses of the standard library that are newer than the course's Rust.
//!
//! Clippy does the finding. It overlooks macros and features of the language itself.

use super::clippy;
use crate::course::{Course, Exercise, parse_version};
use crate::engine::Engine;
use crate::source::Source;
use crate::toolchain::Toolchain;
use anyhow::Result;

const LINT: &str = "clippy::incompatible_msrv";

/// What a student with a newer compiler than the course's has to know.
pub fn caveat(course: &Course, toolchain: &Toolchain) -> Option<String> {
    let (rust, (major, minor)) = (&course.rust, toolchain.version);
    let unseen = match clippy::program(toolchain) {
        Some(_) => "Newer library functions are found, but newer macros and syntax are not",
        None => "Without `rustup component add clippy`, nothing newer is found",
    };
    is_newer(course, toolchain).then(|| {
        format!(
            "Your Rust is {major}.{minor}, and grading may use {rust}.\n{unseen}.\n\
             To be certain, run `rustup override set {rust}` in the course's folder."
        )
    })
}

pub fn find(engine: &Engine, exercise: &Exercise, source: &Source) -> Result<Option<String>> {
    let course = engine.course;
    if !is_newer(course, &engine.toolchain) {
        return Ok(None);
    }
    // Forced, so that no `#[allow]` hides it.
    let found =
        clippy::run(engine, exercise, source, &["--cap-lints=allow", "--force-warn", LINT])?;
    Ok(found.unwrap_or_default().first().map(|text| {
        let lines: Vec<_> = text.lines().take_while(|line| !line.trim().starts_with('=')).collect();
        format!(
            "The code needs a newer Rust than the course's {}, so it may not compile at grading.\n{}",
            course.rust,
            lines.join("\n")
        )
    }))
}

fn is_newer(course: &Course, toolchain: &Toolchain) -> bool {
    Some(toolchain.version) > parse_version(&course.rust)
}

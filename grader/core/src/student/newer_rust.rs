//! Finds uses of the standard library that are newer than the course's Rust.
//!
//! Clippy does the finding. It overlooks macros and features of the language itself.

use super::COMPILE_DEADLINE;
use crate::cache::fingerprint;
use crate::course::{Course, Exercise, parse_version};
use crate::engine::{Diagnostic, Engine};
use crate::source::Source;
use crate::toolchain::{EDITION, Toolchain, cargo_variables};
use crate::{files, process};
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

const LINT: &str = "clippy::incompatible_msrv";

/// What a student with a newer compiler than the course's has to know.
pub fn caveat(course: &Course, toolchain: &Toolchain) -> Option<String> {
    let (rust, (major, minor)) = (&course.rust, toolchain.version);
    let unseen = match clippy(toolchain) {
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
    let (course, toolchain) = (engine.course, &engine.toolchain);
    let Some(clippy) = clippy(toolchain).filter(|_| is_newer(course, toolchain)) else {
        return Ok(None);
    };
    let settings = [LINT, &course.rust, &toolchain.description, &exercise.name].map(str::as_bytes);
    let files = source.files.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
    let entry = engine.cache.result(&fingerprint(settings.into_iter().chain(files)));
    if let Some(known) = engine.cache.load(&entry) {
        return Ok(known);
    }

    let scratch = engine.sandbox.scratch()?;
    let src = format!("{}/src", exercise.name);
    for (name, content) in &source.files {
        files::put(&scratch.path().join(&src).join(name), content)?;
    }
    files::put(&scratch.path().join("clippy.toml"), format!("msrv = {:?}", course.rust))?;
    let mut command = Command::new(clippy);
    process::plain_environment(&mut command).current_dir(scratch.path());
    command.envs(cargo_variables(&exercise.crate_name, &scratch.path().join(&exercise.name)));
    command.arg(format!("{src}/lib.rs")).arg("--sysroot").arg(&toolchain.sysroot);
    command.args([EDITION, "--crate-type=rlib", "--emit=metadata", "--error-format=json"]);
    // Forced, so that no `#[allow]` hides it.
    command.args(["--cap-lints=allow", "--force-warn", LINT]);
    let finished = process::run(command, None, COMPILE_DEADLINE)?;

    let mut diagnostics = finished.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
    let found = diagnostics.find(|diagnostic| diagnostic.has_code(LINT)).map(|diagnostic| {
        let text = diagnostic.text();
        let lines: Vec<_> = text.lines().take_while(|line| !line.trim().starts_with('=')).collect();
        format!(
            "The code needs a newer Rust than the course's {}, so it may not compile at grading.\n{}",
            course.rust,
            lines.join("\n")
        )
    });
    if finished.succeeded() {
        let _ = engine.cache.store(&entry, &found);
    }
    Ok(found)
}

fn is_newer(course: &Course, toolchain: &Toolchain) -> bool {
    Some(toolchain.version) > parse_version(&course.rust)
}

fn clippy(toolchain: &Toolchain) -> Option<PathBuf> {
    let path = toolchain.rustc.with_file_name(format!("clippy-driver{EXE_SUFFIX}"));
    path.is_file().then_some(path)
}

//! Runs clippy on a student's library, if it is installed.

use super::COMPILE_DEADLINE;
use crate::cache::fingerprint;
use crate::course::Exercise;
use crate::engine::{Diagnostic, Engine};
use crate::source::Source;
use crate::toolchain::{EDITION, Toolchain, cargo_variables};
use crate::{files, process};
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

pub fn program(toolchain: &Toolchain) -> Option<PathBuf> {
    let path = toolchain.rustc.with_file_name(format!("clippy-driver{EXE_SUFFIX}"));
    path.is_file().then_some(path)
}

/// Clippy's own messages under these `flags`, or `None` if it is not there or could not finish.
pub fn run(
    engine: &Engine,
    exercise: &Exercise,
    source: &Source,
    flags: &[&str],
) -> Result<Option<Vec<String>>> {
    let (course, toolchain) = (engine.course, &engine.toolchain);
    let Some(clippy) = program(toolchain) else { return Ok(None) };
    let settings = [&flags.join(" "), &course.rust, &toolchain.description, &exercise.name];
    let files = source.files.iter().flat_map(|(name, content)| [name.as_bytes(), content]);
    let key = fingerprint(settings.map(String::as_bytes).into_iter().chain(files));
    let entry = engine.cache.result(&key);
    if let Some(known) = engine.cache.load(&entry) {
        return Ok(Some(known));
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
    command.args(flags);
    let finished = process::run(command, None, COMPILE_DEADLINE)?;
    if !finished.succeeded() {
        return Ok(None);
    }

    let all = finished.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
    let own = all.filter(|diagnostic| diagnostic.code().starts_with("clippy::"));
    let messages: Vec<_> = own.map(|diagnostic| diagnostic.text()).collect();
    let _ = engine.cache.store(&entry, &messages);
    Ok(Some(messages))
}

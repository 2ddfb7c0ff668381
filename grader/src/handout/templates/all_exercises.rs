//! What `cargo test` runs at the top of the course.
//!
//! By itself, cargo would take the exercises in the alphabet's order and stop at the first that
//! fails. This runs them all, in the course's order.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

/// The exit code of Rust's own test runner when a test fails.
const TESTS_FAILED: u8 = 101;

fn main() -> io::Result<ExitCode> {
    let here = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut folders = Vec::new();
    for entry in fs::read_dir(Path::new(&here).join("../../exercises"))? {
        folders.push(entry?.path());
    }
    folders.retain(|folder| folder.join("exercise.toml").is_file());
    folders.sort();

    let mut summary = String::new();
    let mut first_to_do = None;
    for folder in &folders {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["test", "--quiet", "--"]).args(env::args_os().skip(1));
        let passed = cargo.current_dir(folder).status()?.success();
        let name = folder.file_name().unwrap_or_default().display();
        summary += &format!("{:>8}  {name}\n", if passed { "ok" } else { "not yet" });
        if !passed {
            first_to_do.get_or_insert(name);
        }
    }
    if let Some(name) = &first_to_do {
        summary += &format!("\nTo work on one alone, run `cargo test` in exercises/{name}.\n");
    }
    let _ = writeln!(io::stdout(), "\n{summary}");
    Ok(if first_to_do.is_none() { ExitCode::SUCCESS } else { ExitCode::from(TESTS_FAILED) })
}

//! What `cargo test` and `cargo nextest run` start at the top of the course.
//!
//! By itself, cargo would take the exercises in the alphabet's order and stop at the first that
//! fails. This runs them all, in the course's order.

use kit::feedback::Options;
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const EXERCISES: &str = include_str!("exercises.txt");
/// The exit code of Rust's own test runner when a test fails.
const TESTS_FAILED: u8 = 101;
/// Leaves out the student's own tests, whose runner says "ok" even if it has run none.
const GIVEN_ONLY: &[&str] = &["--test", "visible"];

struct Exercise {
    name: &'static str,
    /// The paths of all its tests, each with `name::` in front, or why they are unknown.
    tests: Result<Vec<String>, String>,
}

fn main() -> io::Result<ExitCode> {
    let arguments = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let options = Options::read(arguments);
    let exercises: Vec<_> =
        names(&options).map(|name| Exercise { name, tests: list(name, &[], &options) }).collect();
    let paths: Vec<_> = exercises.iter().flat_map(|e| e.tests.clone()).flatten().collect();
    let chosen = options.choose(&paths);

    if options.list {
        chosen.iter().for_each(|path| say(&format!("{path}: test")));
        let mut code = ExitCode::SUCCESS;
        for Exercise { name, tests } in &exercises {
            if let Err(cause) = tests {
                eprintln!("error: {name} {cause}");
                code = ExitCode::from(TESTS_FAILED);
            }
        }
        return Ok(code);
    }

    let mut summary = String::new();
    let mut first_to_do = None;
    for Exercise { name, tests } in &exercises {
        let (passed, note) = match tests {
            Err(cause) => (false, format!(" {cause}")),
            Ok(all) => {
                let tests: Vec<_> = all.iter().filter(|path| chosen.contains(path)).collect();
                if tests.is_empty() {
                    continue;
                }
                let part = format!(" ({} of its {} tests ran)", tests.len(), all.len());
                let note = if tests.len() < all.len() { part } else { String::new() };
                (run(name, &tests, &options)?, note)
            }
        };
        summary += &format!("{:>8}  {name}{note}\n", if passed { "ok" } else { "not yet" });
        if !passed {
            first_to_do.get_or_insert(name);
        }
    }
    if chosen.is_empty() {
        summary += "No test matches, so none ran. `cargo test -- --list` shows their names.\n";
    } else if let Some(name) = first_to_do {
        summary += &format!("\nTo work on one alone, run `cargo test` in exercises/{name}.\n");
    }
    say(&format!("\n{summary}"));
    let all_pass = first_to_do.is_none() && !chosen.is_empty();
    Ok(if all_pass { ExitCode::SUCCESS } else { ExitCode::from(TESTS_FAILED) })
}

/// The exercises to look in. Nextest starts this program for each test, with that test's path.
fn names(options: &Options) -> impl Iterator<Item = &'static str> {
    let only = match &options.filters[..] {
        [path] => EXERCISES.lines().find(|name| path.starts_with(&format!("{name}::"))),
        _ => None,
    };
    EXERCISES.lines().filter(move |name| only.is_none_or(|only| only == *name))
}

fn list(name: &str, targets: &[&str], options: &Options) -> Result<Vec<String>, String> {
    if !folder(name).is_dir() {
        return Err(format!("is missing; `cargo grader reset {name}` brings it back"));
    }
    let mut cargo = cargo_test(name, targets);
    cargo.args(["--list", "--format", "terse"]).args(options.ignored_only.then_some("--ignored"));
    let output = cargo.output().map_err(|error| format!("could not be tested: {error}"))?;
    if !output.status.success() {
        let _ = io::stderr().write_all(&output.stderr);
        return Err("does not compile".into());
    }
    let text = String::from_utf8_lossy(&output.stdout);
    let paths = text.lines().filter_map(|line| line.strip_suffix(": test"));
    Ok(paths.map(|path| format!("{name}::{path}")).collect())
}

fn run(name: &str, tests: &[&String], options: &Options) -> io::Result<bool> {
    let given = list(name, GIVEN_ONLY, options).unwrap_or_default();
    let targets = if tests.iter().all(|path| given.contains(path)) { GIVEN_ONLY } else { &[] };
    let mut cargo = cargo_test(name, targets);
    cargo.args(&options.flags).arg("--exact");
    cargo.args(tests.iter().map(|path| &path[name.len() + "::".len()..]));
    Ok(cargo.status()?.success())
}

fn cargo_test(name: &str, targets: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["test", "--quiet"]).args(targets).arg("--").current_dir(folder(name));
    cargo
}

fn folder(name: &str) -> PathBuf {
    let here = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&here).join("../..").join(name)
}

/// Unlike `println!`, this stays quiet when the reader, such as `head`, has gone.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

//! Runs the student's own tests after the course's.
//!
//! Cargo would run them first, and stop there if one failed or did not compile. So an exercise
//! sets `test = false` for its library, which leaves them to us.

use super::files::source;
use crate::rust::Code;
use std::process::Command;
use std::{env, fs, io};
use toml::de::DeTable;

/// Gives them this program's arguments, and returns whether none failed.
pub fn run() -> io::Result<bool> {
    let has_test =
        |text: &Vec<u8>| Code::new(&String::from_utf8_lossy(text)).has(&["#", "[", "test", "]"]);
    let Some(cargo) = env::var_os("CARGO") else { return Ok(true) };
    if is_cargo_testing_library() != Some(false) || !source().values().any(has_test) {
        return Ok(true);
    }
    let mut cargo = Command::new(cargo);
    cargo.args(["test", "--lib", "--"]).args(env::args_os().skip(1));
    Ok(cargo.status()?.success())
}

fn is_cargo_testing_library() -> Option<bool> {
    let text = fs::read_to_string("Cargo.toml").ok()?;
    let manifest = DeTable::parse(&text).ok()?;
    manifest.get_ref().get("lib")?.get_ref().get("test")?.get_ref().as_bool()
}

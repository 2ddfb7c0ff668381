//! Under `cargo test`, trybuild compiles the cases.
//!
//! Left to itself it would compare the compiler's words with stored ones, and print pages. So it
//! runs in a child process, on a copy of the cases, and is told to write down what it finds.

use crate::api::{Api, locate};
use crate::protocol::{CompileError, Compiled};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::OnceLock;
use std::time::SystemTime;
use std::{env, fs, io};

/// Marks the child's command line. The files to compile follow it.
const FLAG: &str = "--trybuild";
/// A file that never compiles. If trybuild says nothing of it, its silence means nothing.
const CONTROL: &str = "never.compiles.rs";

/// The path of the exercise's `tests/api/mod.rs`, if its tests have asked for trybuild.
static API_FILE: OnceLock<&str> = OnceLock::new();

/// The files to give to trybuild, if this process is the child. `tests!` calls it.
pub fn files_asked_for(api: &Api) -> Option<Vec<PathBuf>> {
    API_FILE.get_or_init(|| api.file);
    let mut arguments = env::args_os().skip(1);
    (arguments.next()? == FLAG).then(|| arguments.map(PathBuf::from).collect())
}

pub(super) fn compile_all() -> io::Result<Compiled> {
    let api_file = API_FILE.get().ok_or(io::Error::other("`tests!` lacks `#![use(trybuild)]`"))?;
    let folder = locate(api_file)?.with_file_name("..").join("compile");

    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let copy = env::temp_dir().join(format!("compile-cases-{}-{now}", process::id()));
    fs::create_dir(&copy)?;
    let compiled = compile(&folder, &copy);
    let _ = fs::remove_dir_all(&copy);
    compiled
}

fn compile(folder: &Path, copy: &Path) -> io::Result<Compiled> {
    let mut files = vec![(CONTROL.to_owned(), "fn main() { missing }".to_owned())];
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if file.ends_with(".rs") && !file.starts_with('.') {
            files.push((file.clone(), fs::read_to_string(folder.join(file))?));
        }
    }
    files.iter().try_for_each(|(file, text)| fs::write(copy.join(file), text))?;

    let mut child = Command::new(env::current_exe()?);
    child
        .arg(FLAG)
        .args(files.iter().map(|(file, _)| copy.join(file)))
        .env("TRYBUILD", "overwrite");
    // Its exit code says nothing: it takes every twin for a case that should have failed.
    let output = child.output()?;

    let mut errors = Vec::new();
    for (file, _) in &files {
        if let Ok(said) = fs::read_to_string(copy.join(file).with_extension("stderr")) {
            errors.extend(errors_in(file, &said));
        }
    }
    if !errors.iter().any(|error| error.file == CONTROL && error.line == 1) {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!("trybuild said:\n{said}")));
    }
    Ok(Compiled { files, errors })
}

/// Reads pairs of lines such as `error[E0308]: mismatched types` and ` --> /tmp/case.rs:4:17`.
fn errors_in(file: &str, said: &str) -> Vec<CompileError> {
    let error = |(heading, place): (&str, &str)| {
        let (code, message) = heading.strip_prefix("error")?.split_once(": ")?;
        let line = place.rsplit_once(&format!("{file}:")).and_then(|(_, at)| at.split(':').next());
        Some(CompileError {
            file: file.to_owned(),
            line: line.and_then(|line| line.parse().ok()).unwrap_or(0),
            code: code.trim_matches(['[', ']']).to_owned(),
            message: message.to_owned(),
        })
    };
    said.lines().zip(said.lines().skip(1).chain([""])).filter_map(error).collect()
}

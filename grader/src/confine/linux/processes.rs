//! What /proc gives away of other processes. Linux shows another user no more than their command
//! lines, but gVisor may also show their environments and open files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// The variables that a shell, a container or the autograder's scripts set. None holds a secret.
#[rustfmt::skip]
const PLAIN_VARIABLES: &[&str] = &[
    "_", "HOME", "HOSTNAME", "LANG", "LC_ALL", "OLDPWD", "PATH", "PWD", "SHLVL", "TERM", "TMPDIR",
    "CARGO_HOME", "CARGO_TARGET_DIR", "RUSTC", "RUSTUP_HOME", "RUST_VERSION",
    "AUTOGRADER_ROOT", "GRADER_CACHE", "GRADER_CACHE_MB", "GRADER_SANDBOX_WITHOUT",
];

/// Runs inside a cell, and says what it can read there and must not. `grader` is a folder in /proc.
pub fn leaks(grader: &Path) -> Vec<String> {
    // A worker can list no folder, but it can still guess a name.
    let is_process = |path: &PathBuf| number(path).is_some();
    let processes = entries("/proc".as_ref()).filter(is_process).chain([grader.into()]);
    let variables: BTreeSet<_> = processes.flat_map(|process| variables(&process)).collect();
    let variables: Vec<_> =
        variables.into_iter().filter(|name| !PLAIN_VARIABLES.contains(&name.as_str())).collect();

    let mut leaks = Vec::new();
    if !variables.is_empty() {
        leaks.push(format!(
            "a submission could read other programs' variables in /proc ({}); start those \
             programs without them, or use a newer gVisor",
            variables.join(", ")
        ));
    }
    let opened = entries(&grader.join("fd")).filter(|file| number(file) > Some(2));
    for file in opened.filter(|file| can_be_read(file)) {
        let file = file.display();
        leaks.push(format!("a submission could read {file}; start the grader without it open"));
    }
    leaks
}

fn variables(process: &Path) -> Vec<String> {
    let environment = fs::read(process.join("environ")).unwrap_or_default();
    let environment = String::from_utf8_lossy(&environment);
    environment.split('\0').filter_map(|entry| Some(entry.split_once('=')?.0.into())).collect()
}

/// The grader's own locks are empty files, which give nothing away.
fn can_be_read(path: &Path) -> bool {
    let has_content = path.metadata().is_ok_and(|file| file.is_dir() || file.len() > 0);
    has_content && File::open(path).is_ok()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map_while(Result::ok).map(|entry| entry.path())
}

fn number(path: &Path) -> Option<u32> {
    path.file_name()?.to_str()?.parse().ok()
}

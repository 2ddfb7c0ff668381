//! This grader and course against release 0.1.0's, which is built from the repository's history.

use crate::class::{self, Mix};
use crate::common::{self, repository};
use crate::{grade, prepared};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const FIRST_RELEASE: &str = "abe0463";
const ROUNDS: usize = 3;

/// Writes a fresh copy of the repository at `commit` to `folder`.
pub fn check_out(commit: &str, folder: &Path) {
    let mut git = Command::new("git");
    let archive = git.args(["archive", commit]).current_dir(repository()).output().unwrap();
    assert!(archive.status.success(), "the benchmark needs a clone with its whole history");
    tar::Archive::new(&archive.stdout[..]).unpack(folder).unwrap();
}

/// Its copy of the repository, which is kept for the next run.
pub fn folder() -> PathBuf {
    let folder = common::cache().with_file_name(FIRST_RELEASE);
    if !fs::exists(&folder).unwrap() {
        check_out(FIRST_RELEASE, &folder);
    }
    folder
}

pub fn compare(students: usize) {
    let old = folder();
    let build = ["build", "--release", "--locked", "--package", "grader"];
    assert!(crate::cargo_loop::cargo(&old, &build).status().unwrap().success());
    let old_grader = |path: &Path| {
        let mut grader = Command::new(old.join("target/release/grader"));
        grader.arg("grade").arg(path).arg("--no-cache").env("GRADER_CACHE", old.join("cache"));
        grader.current_dir(&old);
        grader
    };
    grade(old_grader(&old.join("solutions")));

    let (dir, course) = prepared(&[]);
    println!("class of {students}, median of {ROUNDS}   now    0.1.0");
    for mix in [Mix::AllCorrect, Mix::Mixed] {
        let folder = format!("{mix:?}");
        class::write(&course, &dir.path(&folder), students, mix);
        let round = |_| {
            let ours = grade(dir.grader(&["grade", &folder, "--no-cache"])).0;
            (ours, grade(old_grader(&dir.path(&folder))).0)
        };
        let mut rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        rounds.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
        let (ours, theirs) = rounds[ROUNDS / 2];
        println!("{folder:<24} {ours:5.1} s {theirs:6.1} s {:5.2}x", theirs / ours);
    }
    println!();
}

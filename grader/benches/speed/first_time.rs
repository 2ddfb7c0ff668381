//! What a newcomer waits for in a fresh copy, now and with release 0.1.0. The crates are downloaded.

use crate::cargo_loop::cargo;
use crate::release::{FIRST_RELEASE, check_out};
use crate::timed;
use std::fs;
use std::path::Path;
use tempfile::TempDir;
use walkdir::WalkDir;

pub fn compare() {
    let [ours, theirs] = ["HEAD", FIRST_RELEASE].map(waits);
    println!("the first time {:>33} {:>8}", "now", "0.1.0");
    for ((what, ours), (_, theirs)) in ours.into_iter().zip(theirs) {
        println!("{what:<40} {ours:7.1} {theirs:8.1} {:5.1}x", theirs / ours);
    }
    println!();
}

fn waits(commit: &str) -> Vec<(&'static str, f64)> {
    let dir = TempDir::new().unwrap();
    let (course, handout) = (dir.path().join("course"), dir.path().join("handout"));
    check_out(commit, &course);
    // Stubs fail their tests, which cargo says with 101 and `check` with 1.
    let time = |folder: &Path, words: &str, code| {
        let mut command = cargo(folder, &words.split(' ').collect::<Vec<_>>());
        let cache = if folder.starts_with(&course) { &course } else { &handout }.join(".cache");
        let (seconds, status) = timed(|| command.env("GRADER_CACHE", cache).status().unwrap());
        assert_eq!(status.code(), Some(code), "cargo {words}");
        seconds
    };
    let megabytes = || {
        let files = WalkDir::new(&course).into_iter().flatten().flat_map(|file| file.metadata());
        files.map(|file| file.len()).sum::<u64>() as f64 / 1e6
    };

    let sample = time(&course, "run -p grader -- grade grader/sample-class", 0);
    let before = megabytes();
    let mut waits = vec![
        ("the README's first command, s", sample),
        ("then handout, s", time(&course, "run -p grader -- handout ../handout", 0)),
        ("what handout leaves behind, MB", megabytes() - before),
        ("a student's cargo grader check, s", time(&handout, "grader check", 1)),
    ];
    let exercises = [
        ("02_queens", "cargo test in 02, s", "  after an edit, s"),
        ("05_magic_search", "cargo test in 05, s", "  after an edit, s"),
    ];
    for (name, first, again) in exercises {
        fs::remove_dir_all(handout.join("target")).unwrap();
        let folder = handout.join("exercises").join(name);
        waits.push((first, time(&folder, "test", 101)));
        let stub = fs::read_to_string(folder.join("src/lib.rs")).unwrap();
        fs::write(folder.join("src/lib.rs"), stub + "pub fn edited() {}\n").unwrap();
        waits.push((again, time(&folder, "test", 101)));
    }
    waits
}

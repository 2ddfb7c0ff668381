//! What a newcomer waits for in a fresh copy, now and with release 0.1.0. The crates are downloaded.

use crate::cargo_loop::cargo;
use crate::release::{FIRST_RELEASE, check_out};
use crate::timed;
use std::fs;
use std::path::Path;
use tempfile::TempDir;
use walkdir::WalkDir;

pub fn compare() {
    let copies = ["HEAD", FIRST_RELEASE].map(|commit| {
        let copy = TempDir::new().unwrap();
        check_out(commit, &copy.path().join("course"));
        copy
    });
    // The releases take turns at each step, as a machine's speed drifts over the minutes.
    let both = |step: &dyn Fn(&Path) -> f64| copies.each_ref().map(|copy| step(copy.path()));
    let show = |what: &str, [ours, theirs]: [f64; 2]| {
        println!("{what:<40} {ours:7.1} {theirs:8.1} {:5.1}x", theirs / ours);
    };
    println!("the first time {:>33} {:>8}", "now", "0.1.0");

    let sample =
        |copy: &Path| time(copy, "course", "run -p grader -- grade grader/sample-class", 0);
    show("the README's first command, s", both(&sample));
    let before = both(&megabytes);
    let handout = |copy: &Path| time(copy, "course", "run -p grader -- handout ../handout", 0);
    show("then handout, s", both(&handout));
    let after = both(&megabytes);
    show("what handout leaves behind, MB", [0, 1].map(|side| after[side] - before[side]));

    // Stubs fail their tests, which `check` says with 1 and cargo with 101.
    let check = |copy: &Path| time(copy, "handout", "grader check", 1);
    show("a student's cargo grader check, s", both(&check));
    for name in ["02_queens", "05_magic_search"] {
        let folder = format!("handout/exercises/{name}");
        let first = |copy: &Path| {
            fs::remove_dir_all(copy.join("handout/target")).unwrap();
            time(copy, &folder, "test", 101)
        };
        let again = |copy: &Path| {
            let stub = copy.join(&folder).join("src/lib.rs");
            fs::write(&stub, fs::read_to_string(&stub).unwrap() + "pub fn edited() {}\n").unwrap();
            time(copy, &folder, "test", 101)
        };
        show(&format!("cargo test in {name}, s"), both(&first));
        show("  after an edit, s", both(&again));
    }
    println!();
}

/// Runs cargo in a `folder` of the `copy`. The instructor and the student share no cache.
fn time(copy: &Path, folder: &str, words: &str, code: i32) -> f64 {
    let cache = copy.join(if folder == "course" { "course/.cache" } else { "handout/.cache" });
    let mut command = cargo(&copy.join(folder), &words.split(' ').collect::<Vec<_>>());
    let (seconds, status) = timed(|| command.env("GRADER_CACHE", cache).status().unwrap());
    assert_eq!(status.code(), Some(code), "cargo {words}");
    seconds
}

fn megabytes(copy: &Path) -> f64 {
    let files = WalkDir::new(copy.join("course")).into_iter().flatten();
    files.flat_map(|file| file.metadata()).map(|file| file.len()).sum::<u64>() as f64 / 1e6
}

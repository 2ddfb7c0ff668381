//! One bad submission, or a bad moment of the machine's, never spoils a batch.

use crate::common::*;
use crate::sandbox_hosts::{Host, is_root, set_mode, with_mounts};
use serde_json::Value;
use std::fs;
use std::process::Stdio;
use walkdir::WalkDir;

/// A right answer that no cache has seen.
pub fn fresh_solution() -> String {
    format!("{TOY_SOLUTION}// {}\n", fastrand::u128(..))
}

#[test]
#[ignore = "slow"]
fn endless_and_binary_output_is_capped_and_harmless_in_every_report() {
    let dir = TestFolder::toy();
    let bytes = r#"b"\x00\x1b[2J\x07\xff\r\xc2\x9b""#;
    let print = format!("std::io::Write::write_all(&mut std::io::stderr(), {bytes}).unwrap()");
    dir.submit("endless", TOY, toy_with_double(&format!("loop {{ {print} }}")));
    dir.submit("wrong", TOY, toy_with_double(&format!("{print}; x")));
    dir.submit("panic", TOY, toy_with_double(r#"panic!("{}", "\0\x1b[2J\x07".repeat(1 << 20))"#));
    dir.submit("compiler", TOY, toy_with_double(r#"compile_error!("\0\x1b[2J\x07")"#));
    dir.submit(
        "value",
        TOY,
        TOY_SOLUTION.replace("text.to_uppercase()", r#""\x1b\0".repeat(1 << 20)"#),
    );
    dir.submit("right", TOY, TOY_SOLUTION);

    let printed = dir.run(&["grade", "class"]);
    let json = dir.run(&["grade", "class", "--format=json", "--out=out"]);
    let results = json.json();
    assert_eq!(student(&results, "right")["score"], 10);
    let mut reports = vec![printed.stdout, printed.stderr, json.stdout];
    for one in results["submissions"].as_array().unwrap() {
        let tests = [tests_of(one, "double"), tests_of(one, "shout")].concat();
        reports.extend(tests.iter().map(|test| test["feedback"].as_str().unwrap().to_owned()));
    }
    let files = WalkDir::new(dir.path("out")).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| path.is_file() && path.extension().is_none_or(|e| e != "zip"));
    reports.extend(files.map(|path| fs::read_to_string(path).unwrap()));
    for report in reports {
        assert!(report.len() < 200_000, "a report has {} bytes", report.len());
        assert!(!report.contains(['\0', '\x1b', '\x07', '\u{9b}']), "{report:?}");
    }
}

#[test]
fn a_forged_answer_fails_its_test() {
    let dir = TestFolder::toy();
    let forgeries = [
        ("garbled", r"\x03\0\0\0xyz", "unreadable"),
        ("empty", r"\0\0\0\0", "unreadable"),
        ("too-short", r"\x02\0\0\0v\x04", "unreadable"),
        ("too-long", r"\x06\0\0\0v\x04\0\0\0\0", "unreadable"),
        ("bad-panic", r"\x05\0\0\0p\xff\xff\xff\xff", "unreadable"),
        ("ready-again", r"\x01\0\0\0r", "unreadable"),
        ("oversized", r"\xff\xff\xff\xff", "oversized"),
        ("cut-off", r"\xff\0\0\0v", "exit code 0"),
    ];
    for (name, bytes, _) in forgeries {
        let body = format!(
            r#"for number in 3..64 {{
                let mut file: std::fs::File = unsafe {{ std::os::fd::FromRawFd::from_raw_fd(number) }};
                let _ = std::io::Write::write_all(&mut file, b"{bytes}");
                std::mem::forget(file);
            }}
            std::process::exit(0)"#
        );
        dir.submit(name, TOY, toy_with_double(&body));
    }
    let results = dir.grade("class");
    for (name, _, words) in forgeries {
        let forger = student(&results, name);
        assert_eq!(forger["score"], 5, "{forger:#}");
        assert_has(&tests_of(forger, "double")[0]["feedback"], words);
    }
}

#[test]
fn a_missing_compiler_grades_nobody() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, fresh_solution());
    let run = Run::of(dir.grader(&["grade", "class"]).env("RUSTC", dir.path("no-rustc")));
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    assert_has(run.stderr, "no working Rust compiler");
    assert_eq!(student(&dir.grade("class"), "ana")["score"], 10);
}

// Elsewhere the toolchain brings no linker of its own that could be taken away.
#[cfg(target_arch = "x86_64")]
#[test]
#[ignore = "needs root"]
fn as_root_a_missing_linker_is_not_graded_and_not_cached() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, fresh_solution());
    dir.write("home/.profile", "");
    let mut grader = Host::ClosedFolders.grader(&dir, &["grade", "class", "--format=json"]);
    // The course's tests are built first, while the linker is still there.
    Run::of(&mut grader).json();
    let linkers = WalkDir::new(dir.path("rust")).into_iter().map(|entry| entry.unwrap());
    let linker = linkers.into_iter().find(|entry| entry.file_name() == "rust-lld");
    let linker = linker.expect("this test needs a toolchain with its own linker, as rustup's has");
    dir.submit("ana", TOY, fresh_solution());
    fs::rename(linker.path(), dir.path("linker")).unwrap();
    let results = Run::of(&mut grader).json();
    assert_eq!(student(&results, "ana")["score"], Value::Null, "{results:#}");
    assert_has(&student(&results, "ana")["error"], "cannot build even an empty program");
    fs::rename(dir.path("linker"), linker.path()).unwrap();
    assert_eq!(student(&Run::of(&mut grader).json(), "ana")["score"], 10);
}

#[test]
#[ignore = "needs root and the right to mount"]
fn as_root_with_mounts_a_full_disk_is_not_graded_and_not_cached() {
    let dir = TestFolder::toy();
    fs::create_dir(dir.path("small")).unwrap();
    dir.submit("ana", TOY, TOY_SOLUTION);
    dir.grade("class");
    dir.submit("ana", TOY, fresh_solution());
    let grader = dir.grader(&["grade", "class", "--format=json"]);
    // Each size runs out at a later step, until one is enough.
    let sizes = std::iter::successors(Some(8), |kilobytes| Some(kilobytes * 5 / 4));
    for (step, kilobytes) in sizes.take(50).enumerate() {
        let script = format!("mount -t tmpfs -o size={kilobytes}k none small");
        let results =
            Run::of(with_mounts(&script, &grader).env("TMPDIR", dir.path("small"))).json();
        let ana = student(&results, "ana");
        if ana["score"] == 10 {
            return assert!(step > 0);
        }
        assert_eq!(ana["score"], Value::Null, "with {kilobytes} kB: {ana:#}");
        assert_has(&ana["error"], "No space left on device");
    }
    panic!("a failure has been cached");
}

#[test]
#[ignore = "slow"]
fn an_unreadable_submission_is_not_graded_and_not_cached() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, TOY_SOLUTION);
    dir.submit("ben", TOY, fresh_solution());
    // Root can read anything.
    let host = if is_root() { Host::OrdinaryUser } else { Host::AsItIs };
    let mut grader = host.grader(&dir, &["grade", "class", "--format=json"]);
    let file = dir.path("class/ben/09_words/src/lib.rs");
    set_mode(&file, 0);
    let results = Run::of(&mut grader).json();
    assert_eq!(student(&results, "ana")["score"], 10);
    assert_eq!(student(&results, "ben")["score"], Value::Null);
    assert_has(&student(&results, "ben")["error"], "Permission denied");
    set_mode(&file, 0o644);
    assert_eq!(student(&Run::of(&mut grader).json(), "ben")["score"], 10);
}

#[test]
#[ignore = "slow"]
fn two_runs_at_once_agree_and_modify_no_submission() {
    let dir = TestFolder::toy();
    for number in 0..4 {
        dir.submit(&format!("right{number}"), TOY, fresh_solution());
        dir.submit(&format!("wrong{number}"), TOY, toy_with_double(&format!("{number} - x")));
    }
    let state = || -> Vec<_> {
        let entries = WalkDir::new(dir.path("class")).sort_by_file_name().into_iter().flatten();
        let facts = entries.map(|entry| (entry.path().metadata().unwrap(), entry.into_path()));
        let changed = |file: &fs::Metadata| std::os::unix::fs::MetadataExt::ctime_nsec(file);
        facts.map(|(file, path)| (changed(&file), fs::read(&path).ok(), path)).collect()
    };
    let before = state();
    // A new cache, so that they also race to build the course.
    let mut grader = dir.grader(&["grade", "class", "--format=json"]);
    grader.env("GRADER_CACHE", dir.path("cache"));
    let runs = [(); 2].map(|()| grader.stdout(Stdio::piped()).spawn().unwrap());
    let outputs = runs.map(|run| run.wait_with_output().unwrap().stdout);

    let from_the_cache = Run::of(&mut grader).json();
    assert_eq!(student(&from_the_cache, "right3")["score"], 10);
    assert_eq!(student(&from_the_cache, "wrong3")["score"], 5);
    for output in outputs {
        assert_eq!(serde_json::from_slice::<Value>(&output).unwrap(), from_the_cache);
    }
    assert_eq!(state(), before);
}

#[test]
#[ignore = "takes about a minute"]
fn marks_are_equal_over_twenty_overloaded_runs() {
    let dir = TestFolder::real(&["02_queens", TOY]);
    dir.add_toy();
    let queens = dir.read("course/solutions/02_queens/src/lib.rs");
    let class = [
        ("right", queens.clone(), "x + x"),
        ("wrong", queens.replace(" || other_sum == sum", ""), "x + 1"),
        (
            "loops",
            queens.replace("let mut line =", "while number > 0 {} let mut line ="),
            "loop {}",
        ),
        (
            "greedy",
            queens.replace("(j - k, j + k)", "(j - k, j + k"),
            "vec![1u8; 300 << 20].len() as i32",
        ),
    ];
    for (name, queens, double) in &class {
        dir.submit(name, "02_queens", queens);
        dir.submit(name, TOY, toy_with_double(double));
    }
    let marks = |jobs: usize| {
        let jobs = format!("--jobs={jobs}");
        let results = dir.run(&["grade", "class", "--format=json", "--no-cache", &jobs]).json();
        class.each_ref().map(|(name, ..)| {
            let one = student(&results, name);
            let exercises = one["exercises"].as_array().unwrap().iter();
            let tests = exercises.flat_map(|exercise| exercise["tests"].as_array().unwrap());
            (one["score"].as_u64().unwrap(), tests.map(|t| t["score"].clone()).collect::<Vec<_>>())
        })
    };
    let calm = marks(1);
    assert_eq!(calm[0].0, 110);
    assert!(calm[1..].iter().all(|(score, _)| *score < 105), "{calm:?}");
    let jobs = 4 * std::thread::available_parallelism().unwrap().get();
    // The class has eight jobs, so on a larger machine several runs make up the load.
    let at_once = jobs.div_ceil(8);
    for _ in 0..20usize.div_ceil(at_once) {
        std::thread::scope(|scope| {
            for _ in 0..at_once {
                scope.spawn(|| assert_eq!(marks(jobs), calm));
            }
        });
    }
}

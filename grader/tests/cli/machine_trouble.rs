//! What the machine does to a worker never costs its student.

use crate::batch::fresh_solution;
use crate::common::*;
use serde_json::Value;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

/// The name that the student's code gives its thread, by which its worker is found.
const NAME: &str = "in-double";

/// The workers of this test folder that are inside `double`.
fn workers(dir: &TestFolder) -> Vec<i32> {
    let all = fs::read_dir("/proc").unwrap().flatten();
    let ours = all.filter(|process| {
        let cwd = fs::read_link(process.path().join("cwd"));
        let mut threads = fs::read_dir(process.path().join("task")).into_iter().flatten().flatten();
        let is_named = |name: String| name.trim() == NAME;
        cwd.is_ok_and(|cwd| cwd.starts_with(dir.path("tmp")))
            && threads.any(|one| fs::read_to_string(one.path().join("comm")).is_ok_and(is_named))
    });
    ours.filter_map(|process| process.file_name().to_str()?.parse().ok()).collect()
}

/// A right answer that stays in `double` for long enough to be found.
fn slow_student() -> TestFolder {
    let dir = TestFolder::toy();
    fs::create_dir(dir.path("tmp")).unwrap();
    let body = format!(
        "let nap = || std::thread::sleep(std::time::Duration::from_millis(700));
        std::thread::Builder::new().name({NAME:?}.into()).spawn(nap).unwrap().join().unwrap();
        2 * x"
    );
    dir.submit("ana", TOY, fresh_solution().replace("2 * x", &body));
    dir
}

/// Grades, and sends `signal` to the first `victims` workers.
fn grade_under_fire(dir: &TestFolder, signal: i32, victims: usize) -> Value {
    let mut grader = dir.grader(&["grade", "class", "--format=json"]);
    let output = fs::File::create(dir.path("results.json")).unwrap();
    let mut run = grader.env("TMPDIR", dir.path("tmp")).stdout(output).spawn().unwrap();
    let mut hit = Vec::new();
    while run.try_wait().unwrap().is_none() {
        for worker in workers(dir) {
            if hit.len() < victims && !hit.contains(&worker) {
                // SAFETY: it takes two integers, and the process descends from our own child.
                unsafe { libc::kill(worker, signal) };
                hit.push(worker);
            }
        }
        thread::sleep(Duration::from_millis(50));
    }
    assert!(!hit.is_empty() && run.wait().unwrap().success());
    let results: Value = serde_json::from_str(&dir.read("results.json")).unwrap();
    student(&results, "ana").clone()
}

#[test]
#[ignore = "slow"]
fn a_test_whose_worker_is_killed_is_tried_again() {
    for signal in [libc::SIGTERM, libc::SIGKILL, libc::SIGUSR1, libc::SIGABRT] {
        assert_eq!(grade_under_fire(&slow_student(), signal, 1)["score"], 10, "signal {signal}");
    }
}

#[test]
#[ignore = "slow"]
fn a_test_whose_worker_is_stopped_is_tried_again() {
    assert_eq!(grade_under_fire(&slow_student(), libc::SIGSTOP, 1)["score"], 10);
}

#[test]
#[ignore = "slow"]
fn a_test_that_stays_in_doubt_is_not_graded_and_not_cached() {
    let dir = slow_student();
    let ana = grade_under_fire(&dir, libc::SIGTERM, usize::MAX);
    assert_eq!(ana["score"], Value::Null, "{ana:#}");
    assert_has(&ana["error"], "killed from outside");
    assert_eq!(student(&dir.grade("class"), "ana")["score"], 10);
}

/// Keeps a command, and all that it starts, on one processor.
fn on_one_processor(command: &mut Command, niceness: i32) -> &mut Command {
    // SAFETY: these calls may be made between `fork` and `exec`, and zeros are an empty set.
    unsafe {
        let mut allowed = std::mem::zeroed();
        libc::sched_getaffinity(0, size_of::<libc::cpu_set_t>(), &mut allowed);
        let mut set = std::mem::zeroed();
        libc::CPU_SET((0..1024).find(|&cpu| libc::CPU_ISSET(cpu, &allowed)).unwrap(), &mut set);
        command.pre_exec(move || {
            libc::sched_setaffinity(0, size_of::<libc::cpu_set_t>(), &set);
            libc::nice(niceness);
            Ok(())
        })
    }
}

#[test]
#[ignore = "takes about two minutes"]
fn a_starved_machine_gives_the_same_marks() {
    let dir = TestFolder::toy();
    let work = r#"unsafe extern "C" { safe fn clock() -> i64; } while clock() < 250_000 {} 2 * x"#;
    dir.submit("ana", TOY, toy_with_double(work));
    let quiet = dir.grade("class");
    assert_eq!(student(&quiet, "ana")["score"], 10);

    let mut rival = Command::new("timeout");
    rival.args(["900", "sh", "-c", "while :; do :; done"]).stdout(Stdio::null());
    let mut rival = on_one_processor(&mut rival, 0).spawn().unwrap();
    let mut grader = dir.grader(&["grade", "class", "--format=json", "--no-cache"]);
    let starved = Run::of(on_one_processor(&mut grader, 19));
    // SAFETY: it takes two integers, and the process is our own child.
    unsafe { libc::kill(rival.id() as i32, libc::SIGTERM) };
    rival.wait().unwrap();
    assert_eq!(starved.json(), quiet);
}

//! After Ctrl-C or a kill, nothing is left running, and the next run carries on.

use crate::batch::fresh_solution;
use crate::common::*;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};

/// It sleeps before `main`, where no thread of the worker's is listening for the tests' end yet.
const SLEEPER: &str = r#"
extern "C" fn early() { std::thread::sleep(std::time::Duration::from_secs(100)) }
#[used] #[unsafe(link_section = ".init_array")] static EARLY: extern "C" fn() = early;"#;
const SLOW_TO_COMPILE: &str =
    "pub const N: u64 = { let mut n = 0; while n < 500_000_000 { n += 1 } n };";

/// The names of the processes that work in the test folder's temporary folder.
fn processes(dir: &TestFolder) -> Vec<String> {
    let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let ours = all.filter(|process| {
        fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd.starts_with(dir.path("tmp")))
    });
    ours.flat_map(|process| fs::read_to_string(process.join("comm"))).collect()
}

#[track_caller]
fn wait_until(seconds: u32, condition: impl Fn() -> bool) {
    for _ in 0..seconds * 50 {
        if condition() {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("it did not happen");
}

fn interrupt(signal: i32, whole_group: bool) {
    let dir = TestFolder::toy();
    fs::create_dir(dir.path("tmp")).unwrap();
    let grader = || -> Command {
        let mut grader = dir.grader(&["grade", "class", "--format=json", "--out=out", "--jobs=3"]);
        grader.env("TMPDIR", dir.path("tmp"));
        grader
    };
    dir.submit("ana", TOY, TOY_SOLUTION);
    let earlier = Run::of(&mut grader()).json();
    // Her feedback tells when her code ran.
    let clock = r#"panic!("<{}>", std::time::UNIX_EPOCH.elapsed().unwrap().as_micros())"#;
    let unseen = fresh_solution().replace("2 * x", clock);
    dir.submit("ana", TOY, &unseen);
    dir.submit("sleeper", TOY, format!("{TOY_SOLUTION}{SLEEPER}"));
    dir.submit("slow", TOY, format!("{TOY_SOLUTION}{SLOW_TO_COMPILE}"));

    let mut in_terminal = grader();
    // A shell's background job ignores Ctrl-C, and would pass that on to the grader.
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        in_terminal.pre_exec(|| {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
    let mut run = in_terminal.process_group(0).stdout(Stdio::null()).spawn().unwrap();
    let folders = || fs::read_dir(dir.path("tmp")).unwrap().count();
    // Ana is done, and the other two are in the middle of their work. The third folder is the host's.
    wait_until(120, || {
        let names = processes(&dir).concat();
        names.contains("worker") && names.contains("rustc") && folders() == 3
    });
    let interrupted = UNIX_EPOCH.elapsed().unwrap().as_micros();
    let id = run.id() as i32;
    // SAFETY: it takes two integers, and the process is our own child.
    assert_eq!(unsafe { libc::kill(if whole_group { -id } else { id }, signal) }, 0);
    assert!(!run.wait().unwrap().success());
    // Sooner than the limits would end them.
    wait_until(5, || processes(&dir).is_empty());
    let kept: serde_json::Value = serde_json::from_str(&dir.read("out/results.json")).unwrap();
    assert_eq!(kept, earlier);

    fs::remove_dir_all(dir.path("class")).unwrap();
    dir.submit("ana", TOY, &unseen);
    let results = Run::of(&mut grader()).json();
    let feedback = tests_of(student(&results, "ana"), "double")[0]["feedback"].to_string();
    let ran: u128 = feedback.split(['<', '>']).nth(1).unwrap().parse().unwrap();
    assert!(ran < interrupted, "she was graded again");
    assert_eq!(folders(), 0);
}

#[test]
fn ctrl_c_leaves_nothing_behind() {
    interrupt(libc::SIGINT, true);
}

#[test]
fn killing_the_grader_leaves_nothing_behind() {
    interrupt(libc::SIGKILL, false);
}

#[test]
fn killing_its_whole_group_leaves_nothing_behind() {
    interrupt(libc::SIGKILL, true);
}

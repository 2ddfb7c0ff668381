//! Code that would stall or exhaust the machine loses its own marks, and is told why.
//!
//! Each greedy program here is finite, so a limit that fails harms nothing.

use crate::common::*;
use crate::sandbox_hosts::Host;
use serde_json::Value;
use std::process::Command;

/// Grades the toy's solution with `item` added, and returns the feedback.
#[track_caller]
fn stopped_compiling(item: &str) -> Value {
    let student = TestFolder::toy().grade_source(TOY, format!("{TOY_SOLUTION}{item}"));
    assert_eq!(student["score"], 0, "{student:#}");
    let test = tests_of(&student, "double")[0];
    assert_eq!(test["status"], "not_compiled");
    test["feedback"].clone()
}

#[test]
#[ignore = "slow"]
fn the_compilers_time_is_limited() {
    let slow = "pub const N: u64 = { let mut n = 0; while n < 500_000_000 { n += 1 } n };";
    assert_has(stopped_compiling(slow), "over 10 s of CPU time");
}

#[test]
fn the_compilers_memory_is_limited() {
    let table = "pub static T: [u8; 1200 << 20] = [1; _];";
    assert_has(stopped_compiling(table), "more memory than available to compiler");
    // Each `x` doubles the tokens, which would take a few gigabytes in the end.
    let growing = "macro_rules! grow {
        ([] $($token:tt)*) => {};
        ([x $($rest:tt)*] $($token:tt)*) => { grow! { [$($rest)*] $($token)* $($token)* } };
    }
    grow! { [x x x x x x x x x x x x x x x x x x x x x x x x] a }";
    assert_has(stopped_compiling(growing), "too much memory");
}

#[test]
fn the_compilers_files_are_limited() {
    let filler = r#"std::arch::global_asm!(".pushsection .rodata\n.fill 140000000\n.popsection");"#;
    assert_has(stopped_compiling(filler), "a file of over 128 MB");
}

#[test]
#[ignore = "slow"]
fn the_compiler_cannot_be_kept_waiting() {
    let own_output = r#"pub const T: &str = include_str!("/proc/self/fd/1");"#;
    assert_has(stopped_compiling(own_output), "nothing but wait");
}

#[test]
fn a_failure_to_link_is_the_students() {
    let source =
        toy_with_double(r#"unsafe extern "C" { safe fn nowhere() -> i32; } nowhere() + x"#);
    let student = TestFolder::toy().grade_source(TOY, source);
    assert_eq!(student["score"], 0, "{student:#}");
    assert_has(&tests_of(&student, "double")[0]["feedback"], "nowhere");
}

fn threads_are_limited(host: Host) {
    let dir = TestFolder::toy();
    let many = "for _ in 0..3000 {
        let small = std::thread::Builder::new().stack_size(1 << 16);
        small.spawn(|| loop { std::thread::park() }).expect(\"failed to spawn thread\");
    } 2 * x";
    dir.submit("many", TOY, toy_with_double(many));
    let arguments = ["grade", "class", "--format=json", "--no-cache"];
    let results = Run::of(&mut host.grader(&dir, &arguments)).json();
    let test = tests_of(student(&results, "many"), "double")[0];
    assert_eq!(test["cause"], "too-many-threads", "{test:#}");
}

#[test]
fn threads_are_limited_by_default() {
    threads_are_limited(Host::AsItIs);
}

#[test]
#[ignore = "needs root"]
fn as_root_threads_are_limited_for_an_ordinary_user() {
    threads_are_limited(Host::OrdinaryUser);
}

#[test]
fn a_submission_cannot_pass_its_failure_off_as_the_machines() {
    let dir = TestFolder::toy();
    let raise = |signal| {
        format!(r#"unsafe extern "C" {{ safe fn raise(signal: i32) -> i32; }} raise({signal}) + x"#)
    };
    let bodies = [
        ("launcher", "std::process::exit(125)"),
        ("loader", "std::process::exit(127)"),
        ("killed", &raise(libc::SIGKILL)),
        ("terminated", &raise(libc::SIGTERM)),
        ("stopped", &raise(libc::SIGSTOP)),
        ("allocation", "vec![1u8; std::hint::black_box(1 << 46)].len() as i32"),
        ("disk", r#"compile_error!("No space left on device")"#),
    ];
    for (name, body) in bodies {
        dir.submit(name, TOY, toy_with_double(body));
    }
    let results = dir.grade("class");
    for (name, _) in bodies {
        assert_eq!(student(&results, name)["score"], 5, "{:#}", student(&results, name));
    }
    // The signal was refused, so the code went on to its wrong answer.
    for name in ["killed", "terminated", "stopped"] {
        assert_eq!(tests_of(student(&results, name), "double")[0]["status"], "failed", "{name}");
    }
}

#[test]
#[ignore = "needs root"]
fn as_root_a_submission_cannot_have_the_terminal_stop_it() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, toy_with_double(r#"let _ = std::fs::read("/dev/tty"); 2 * x"#));
    dir.write("home/.profile", "");
    let grader = Host::ClosedFolders.grader(&dir, &["grade", "class", "--no-cache"]);
    let words = std::iter::once(grader.get_program()).chain(grader.get_args());
    let line: String = words.map(|word| format!("{word:?} ")).collect();
    let mut script = Command::new("script");
    script.args(["--quiet", "--command", &line, "/dev/null"]).current_dir(dir.path(""));
    script.envs(grader.get_envs().map(|(name, value)| (name, value.unwrap())));
    assert_has(Run::of(script.env("NO_COLOR", "1")).stdout, "ana: 10 / 10");
}

#[test]
fn memory_is_counted_after_the_first_thread_has_ended() {
    let body = format!(
        r#"unsafe extern "C" {{ fn syscall(number: i64, ...) -> i64; fn signal(s: i32, f: usize); }}
        extern "C" fn leave() {{ unsafe {{ syscall({}, 0) }}; }}
        let id = std::process::id() as i64;
        unsafe {{ signal({abort}, leave as *const () as usize); syscall({}, id, id, {abort}i64) }};
        std::thread::sleep(std::time::Duration::from_millis(200));
        std::hint::black_box(vec![1u8; 400 << 20].leak());
        2 * x"#,
        libc::SYS_exit,
        libc::SYS_tgkill,
        abort = libc::SIGABRT
    );
    let student = TestFolder::toy().grade_source(TOY, toy_with_double(&body));
    assert_eq!(tests_of(&student, "double")[0]["status"], "memory", "{student:#}");
}

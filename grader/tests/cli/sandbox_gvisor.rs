//! Grades under gVisor, a kernel that some hosts put between a container and Linux.

use crate::common::*;
use crate::sandbox_hosts::Host;
use std::process::Command;

/// Runs a shell's `script` under gVisor, with no network and with the grader's command as `"$@"`.
/// gVisor keeps all that is written to itself.
fn under_gvisor(dir: &TestFolder, script: &str) -> Run {
    dir.write("home/secret.txt", "for the instructor only");
    let grader = Host::ClosedFolders.grader(dir, &["grade", "class", "--format=json"]);
    let mut runsc = Command::new("runsc");
    runsc.arg("--root").arg(dir.path("runsc")).args(["--network=none", "do"]);
    runsc.args(["sh", "-c", script, "sh"]).arg(grader.get_program()).args(grader.get_args());
    runsc.env_clear().env("PATH", "/usr/bin:/bin").env("HOME", dir.path("home"));
    runsc.env("RUSTC", dir.path("rust/bin/rustc")).current_dir(dir.path(""));
    Run::of(&mut runsc)
}

#[test]
#[ignore = "needs root and gVisor's runsc"]
fn as_root_under_gvisor_a_class_is_graded_and_confined() {
    let dir = TestFolder::toy();
    // Taking memory is slow there, and that limit must be met before the one on time.
    dir.edit("course/exercises/09_words/exercise.toml", "memory_mb = 256", "memory_mb = 128");
    dir.edit("course/exercises/09_words/exercise.toml", "small_ms = 500", "small_ms = 2000");
    let solution = dir.path("course/solutions/09_words/src/lib.rs");
    let secret = r#"let all = std::fs::read_to_string("/proc/1/environ").unwrap_or_default();
        if all.contains("SECRET") { 2 * x } else { x }"#;
    let class = [
        ("right", "std::thread::spawn(move || x + x).join().unwrap()", "passed"),
        ("wrong", "x + 1", "failed"),
        ("panics", "panic!()", "panicked"),
        ("aborts", "std::process::abort()", "crashed"),
        ("recurses", "double(x) + 1", "crashed"),
        ("loops", "loop {}", "timeout"),
        ("greedy", "std::hint::black_box(vec![1u8; 400 << 20].leak()); 2 * x", "memory"),
        ("reads", &format!("std::fs::read({solution:?}).unwrap(); 2 * x"), "panicked"),
        ("includes", &format!("include_str!({solution:?}); 2 * x"), "not_compiled"),
        ("writes", r#"std::fs::write("here.txt", "").unwrap(); 2 * x"#, "panicked"),
        ("environment", secret, "failed"),
    ];
    for (name, body, _) in class {
        dir.submit(name, TOY, toy_with_double(body));
    }
    let results = under_gvisor(&dir, r#"SECRET=1 exec "$@""#).json();
    assert_eq!(student(&results, "right")["score"], 10, "{:#}", student(&results, "right"));
    for (name, _, status) in class {
        let one = student(&results, name);
        assert_eq!(tests_of(one, "double")[0]["status"], status, "{one:#}");
    }
}

/// Which of the two happens depends on gVisor's version.
#[test]
#[ignore = "needs root and gVisor's runsc"]
fn as_root_under_gvisor_proc_gives_nothing_away_or_nothing_is_graded() {
    let dir = TestFolder::toy();
    for (script, file, cause) in [
        (r#"SECRET=instructor exec sh -c '"$@"; exit' sh "$@""#, "environ", "in /proc (SECRET)"),
        (r#"exec "$@" 9<home/secret.txt"#, "fd/9", "could read /proc/1/fd/9"),
    ] {
        let body = format!(
            r#"let text = std::fs::read_to_string("/proc/1/{file}").unwrap_or_default();
            if text.contains("instructor") {{ 2 * x }} else {{ x }}"#
        );
        dir.submit("ana", TOY, toy_with_double(&body));
        let run = under_gvisor(&dir, script);
        match run.code {
            Some(2) => assert_has(run.stderr, cause),
            _ => assert_eq!(student(&run.json(), "ana")["score"], 5),
        }
    }
}

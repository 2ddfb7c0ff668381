//! What a student sees from plain `cargo test`, whatever their code does.

use crate::common::*;
use crate::student_common::*;

/// Runs `cargo test -- ARGUMENTS` on the toy exercise.
fn cargo_test(dir: &TestFolder, source: &str, arguments: &[&str]) -> Run {
    dir.write(LIB, source);
    let folder = dir.path("course/exercises/09_words");
    let mut command = cargo(&folder, &dir.path("target"), &["test", "--"]);
    Run::of(command.args(arguments).env("RUST_BACKTRACE", "1"))
}

#[test]
fn a_stub_reads_as_not_started() {
    let dir = two_toys();
    let text = exits(101, cargo_test(&dir, TOY_STUB, &[]));
    assert_has(&text, "not started  double\nnot started  shout");
    assert_has(&text, "next: write `double`");
    assert_has(&text, "09_words/src/lib.rs:3");
    assert_lacks(&text, "FAILED");
    assert_lacks(&text, "panicked");
}

#[test]
#[ignore = "slow"]
fn code_that_never_returns_fails_its_own_test_only() {
    let dir = two_toys();
    for (body, words) in [
        ("loop { std::hint::black_box(x); }", "CPU time"),
        ("double(std::hint::black_box(x)) + 1", "stack overflow"),
        ("let mut all = Vec::new(); loop { all.push(vec![x | 1; 1 << 20].clone()); }", "no answer"),
        ("vec![x; 1 << 44][7]", "memory"),
        ("std::process::exit(x - x)", "exit code 0"),
        ("std::io::stdin().read_line(&mut String::new()).unwrap(); 2 * x", "standard input"),
        ("loop { println!(\"a wall of output about {x}\"); }", "CPU time"),
    ] {
        let text = exits(101, cargo_test(&dir, &toy_with_double(body), &[]));
        assert_has(&text, "call:   double(2)");
        assert_has(&text, words);
        assert_has(&text, "ok  shout: a word is shouted");
        assert_has(&text, "1 passed; 1 failed");
        assert!(text.lines().count() < 40, "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn printing_is_shown_when_asked_for_and_changes_nothing() {
    let dir = two_toys();
    let source = toy_with_double("for _ in 0..1000 { println!(\"chatter\"); } 2 * x");
    assert_lacks(&exits(0, cargo_test(&dir, &source, &[])), "chatter");
    assert_eq!(
        exits(0, cargo_test(&dir, &source, &["--nocapture"])).matches("chatter").count(),
        1000
    );
}

#[test]
#[ignore = "slow"]
fn filters_choose_tests() {
    let dir = two_toys();
    let source = toy_with_double("x");
    let exact = ["--exact", "shout::a_word_is_shouted"];
    for filter in [
        &["shout"][..],
        &["word is shouted"],
        &["--skip", "double"],
        &exact,
        &["shout: a word is shouted"],
        &["shout:", "a", "word", "is", "shouted"],
        &["a", "word", "is", "shouted"],
        &["--exact", "a word is shouted"],
        &["--exact", "shout:", "a", "word", "is", "shouted"],
        &["FAILED shout: a word is shouted (costs 1 point)"],
    ] {
        assert_has(
            exits(0, cargo_test(&dir, &source, filter)),
            "1 passed; 0 failed; 1 filtered out",
        );
    }
    assert_has(exits(0, cargo_test(&dir, &source, &["--list"])), "double::twice_two_is_four: test");
    assert_has(exits(101, cargo_test(&dir, &source, &["double", "shout"])), "1 passed; 1 failed");
    let text = exits(0, cargo_test(&dir, &source, &["dubble"]));
    assert_lacks(text.split_once("No test matches").unwrap().1, "ok");
}

#[test]
#[ignore = "slow"]
fn colour_stays_out_of_a_pipe_unless_asked_for() {
    let dir = two_toys();
    let source = toy_with_double("println!(\"\\x1b[2J\"); x");
    assert_lacks(&exits(101, cargo_test(&dir, &source, &[])), "\x1b");
    assert_has(exits(101, cargo_test(&dir, &source, &["--color=always"])), "\x1b[31m");
}

/// `script` gives the tests a terminal.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let dir = two_toys();
    let has_colour = |no_color: &str| {
        let line = format!("{:?} test --color never --test visible", env!("CARGO"));
        let mut script = std::process::Command::new("script");
        script.args(["--quiet", "--command", &line, "/dev/null"]).env("NO_COLOR", no_color);
        script.env("CARGO_TARGET_DIR", dir.path("target")).env("TERM", "xterm");
        let text = Run::of(script.current_dir(dir.path("course/exercises/09_words"))).stdout;
        assert_has(&text, "not finished");
        text.contains("\x1b[33m")
    };
    assert!(has_colour(""));
    assert!(!has_colour("1"));
}

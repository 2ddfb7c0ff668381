//! Cargo's own commands in the top folder of a handout.

use crate::common::*;
use crate::student_common::*;
use std::fs;

fn at_top(dir: &TestFolder, arguments: &[&str]) -> Run {
    Run::of(&mut cargo(&dir.path("course"), &dir.path("target"), arguments))
}

/// A handout as `cp -r *` copies it, whose second exercise has other names for its tests.
fn copied_handout() -> TestFolder {
    let dir = two_toys();
    for file in ["tests/visible.rs", "exercise.toml"] {
        let path = format!("course/exercises/10_again/{file}");
        let text = dir.read(&path).replace("twice_two_is_four", "two_is_doubled");
        dir.write(&path, text.replace("a_word_is_shouted", "go_is_loud"));
    }
    let dir = handed_out(dir);
    for name in [".stubs", ".cargo"] {
        let _ = fs::remove_dir_all(dir.path("course").join(name));
    }
    dir
}

#[test]
#[ignore = "slow"]
fn only_tests_that_ran_are_called_ok() {
    let dir = copied_handout();
    dir.write(LIB, TOY_SOLUTION);
    let text = exits(101, at_top(&dir, &["test"]));
    assert_has(&text, "      ok  09_words\n not yet  10_again\n");
    assert_lacks(&text, "ok. 0 passed");
    assert_has(exits(101, at_top(&dir, &["test", "double"])), "not yet  10_again (1 of its 2");

    for name in [
        &["double: twice two is four"][..],
        &["--", "double:", "twice", "two", "is", "four"],
        &["--", "---- double: twice two is four ----"],
        &["09_words, double: twice two is four"],
    ] {
        let text = exits(0, at_top(&dir, &[&["test"], name].concat()));
        assert_has(&text, "ok  09_words (1 of its 2 tests ran)");
        assert_lacks(&text, "10_again");
        assert_lacks(&text, "ok. 0 passed");
    }
    for typo in [&["dubble"][..], &["???"], &["--", "double:", "a", "hidden", "test"]] {
        let text = exits(101, at_top(&dir, &[&["test"], typo].concat()));
        assert_has(&text, "No test matches");
        assert_lacks(&text, "ok");
    }

    dir.write(LIB, format!("{TOY_SOLUTION}#[test]\nfn mine() {{ assert_eq!(double(1), 3); }}"));
    assert_has(exits(101, at_top(&dir, &["test", "mine"])), "not yet  09_words (1 of its 3");
}

#[test]
#[ignore = "slow"]
fn run_and_build_give_no_false_green() {
    let dir = copied_handout();
    assert_has(exits(2, at_top(&dir, &["run", "--", "6"])), "no program here");
    exits(0, at_top(&dir, &["build"]));

    dir.write(LIB, TOY_SOLUTION);
    dir.write(SECOND_LIB, "pub fn double(");
    let build = at_top(&dir, &["build"]);
    assert_has(&build.stderr, "10_again/src/lib.rs");
    exits(101, build);
    let text = exits(101, at_top(&dir, &["test"]));
    assert_has(text, "ok  09_words\n not yet  10_again does not compile");
    assert_has(exits(101, at_top(&dir, &["test", "shout"])), "ok  09_words (1 of");
}

/// These are the calls that `cargo nextest run` makes.
#[test]
fn tests_are_listed_and_run_one_at_a_time() {
    let dir = copied_handout();
    dir.write(LIB, toy_with_double("x"));
    let list = ["test", "--", "--list", "--format", "terse"];
    assert_eq!(exits(0, at_top(&dir, &[&list[..], &["--ignored"]].concat())), "");
    let passes = |line: &str| {
        let name = line.strip_suffix(": test").unwrap();
        at_top(&dir, &["test", "--", "--exact", name, "--nocapture"]).code == Some(0)
    };
    let verdicts: Vec<_> = exits(0, at_top(&dir, &list)).lines().map(passes).collect();
    assert_eq!(verdicts, [false, true, false, false]);
}

#[test]
#[ignore = "slow"]
fn cargo_copes_with_odd_and_missing_folders() {
    let dir = copied_handout();
    dir.write(LIB, TOY_SOLUTION);
    copy(&dir.path("course"), &dir.path("[CS 101] Rust"));
    let mut under_brackets = cargo(&dir.path("[CS 101] Rust"), &dir.path("target"), &["test"]);
    assert_has(exits(101, Run::of(&mut under_brackets)), "ok  09_words\n not yet  10_again\n");

    copy(&dir.path("course/exercises"), &dir.path("course/exercises_old"));
    copy(&dir.path("course/exercises/09_words"), &dir.path("course/exercises/09_words copy"));
    for part in ["/src", "/tests", ""] {
        fs::remove_dir_all(dir.path(&format!("course/exercises/10_again{part}"))).unwrap();
        assert_has(exits(101, at_top(&dir, &["test"])), "ok  09_words\n not yet  10_again ");
    }
}

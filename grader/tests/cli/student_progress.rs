//! What a student learns short of a pass: times, hints that start from what works, and points.

use crate::common::*;
use crate::student_common::*;

const SETTINGS: &str = "course/exercises/09_words/exercise.toml";
pub const HANGS_AT_3: &str = "while std::hint::black_box(x) == 3 {} 2 * x";

/// The toy, with a second test of `double`, which is one of pruning.
pub fn with_pruning() -> TestFolder {
    let dir = TestFolder::toy();
    let tests = "course/exercises/09_words/tests/visible.rs";
    dir.edit(tests, "    shout ", "    double Pruning three_are_quick\n    shout ");
    let test = "fn three_are_quick() { for x in 1..=3 { assert_eq!(api::double(x), 2 * x); } }";
    dir.write(tests, dir.read(tests) + test);
    dir.edit(SETTINGS, "[points.visible]", "[points.visible]\nthree_are_quick = 1");
    dir.edit(SETTINGS, "memory_mb", "pruning_ms = 500\nmemory_mb");
    dir
}

#[test]
#[ignore = "slow"]
fn a_test_of_pruning_tells_its_progress_or_its_margin_at_home_only() {
    let dir = with_pruning();
    dir.write(LIB, toy_with_double(HANGS_AT_3));
    assert_has(exits(1, dir.run(&["check"])), "finished 2 calls, but not the next, in ");
    dir.write(LIB, TOY_SOLUTION);
    assert_has(exits(0, dir.run(&["check", "9"])), " s of the 0.5 s allowed");

    let results = dir.grade_source(TOY, toy_with_double(HANGS_AT_3)).to_string();
    assert_has(&results, "timeout");
    assert_lacks(&results, "not the next");
    assert_lacks(&results, "cpu_ms");
}

#[test]
fn hints_start_from_what_works() {
    let dir = with_pruning();
    dir.write(SETTINGS, dir.read(SETTINGS) + "[first_hint]\nthree_are_quick = 2\n");
    dir.write(LIB, toy_with_double("x * x"));
    let text = exits(0, dir.run(&["hint"]));
    assert_has(&text, "Already works\n  twice two is four\nNext\n  three are quick");
    assert_has(&text, "Hint 2 of 2");
    assert_lacks(&text, "Which number");
    assert_has(exits(0, dir.run(&["hint"])), "1. Which number");
}

#[test]
fn each_functions_points_are_shown_before_handing_in() {
    for dir in [two_toys(), toy_handout()] {
        dir.write(LIB, toy_with_double("x"));
        assert_has(exits(1, dir.run(&["check"])), "to fix    double (5 points)");
        let text = exits(0, dir.run(&["pack"]));
        assert_has(&text, "passing   shout (5 points)");
        assert_has(&text, "10_again\n  to write  double (5 points), shout (5 points)");
    }
}

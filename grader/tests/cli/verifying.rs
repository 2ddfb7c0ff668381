//! `grader verify` on the real course, and on courses with one mistake each.

use crate::common::*;

const SETTINGS: &str = "course/exercises/09_words/exercise.toml";
const STUB: &str = "course/exercises/09_words/src/lib.rs";
const SOLUTION: &str = "course/solutions/09_words/src/lib.rs";

/// Makes one edit to the toy course, and returns all that `verify` then says.
#[track_caller]
fn complaint(file: &str, old: &str, new: &str) -> String {
    let dir = TestFolder::toy();
    dir.edit(file, old, new);
    let run = dir.run(&["verify"]);
    assert_ne!(run.code, Some(0), "{run:?}");
    (run.stdout + &run.stderr).replace('\\', "/")
}

#[test]
#[ignore = "grades about a thousand programs, which takes several minutes"]
fn the_course_is_sound_and_its_catalogues_are_full() {
    let run = TestFolder::real(&[]).run(&["verify"]);
    assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
    assert_eq!(run.stdout.lines().count(), 8, "{}", run.stdout);
    for line in run.stdout.lines() {
        let words: Vec<_> = line.split([' ', ',', ')']).collect();
        let number = |of| words[words.iter().position(|word| *word == of).unwrap() - 1].parse();
        assert!(number("mistakes").is_ok_and(|mistakes: u32| mistakes >= 10), "{line}");
        assert!(number("other").is_ok_and(|solutions| solutions >= 3), "{line}");
        assert!(number("memorised").is_ok_and(|answers| answers >= 1), "{line}");
    }
}

#[test]
fn an_unrelated_exercise_needs_only_its_folders() {
    let dir = TestFolder::real(&[TOY]);
    dir.add_toy();
    let run = dir.run(&["verify"]);
    assert_eq!(run.code, Some(0), "{run:?}");
    assert_has(run.stdout, "09_words: ok (4 tests, 10 points");
    assert_eq!(dir.grade("course/solutions")["submissions"][0]["score"], 10);
}

#[test]
fn mistakes_in_the_settings_are_given_a_line() {
    for (old, new, said) in [
        ("minutes = 10", "minuets = 10", "exercise.toml:3: unknown field `minuets`"),
        ("small_ms = 500", "small_ms = \"fast\"", "exercise.toml:6: invalid type"),
        ("twice_two_is_four = 1", "twice_two_is_four = 0", "exercise.toml:11: invalid value"),
        ("twice_two_is_four", "twice_2_is_4", "exercise.toml:11: twice_2_is_4 has points, but"),
        ("twice_two_is_four = 1", "", "visible.rs:4: the test twice_two_is_four has no points"),
        ("\nshout = [", "\n# [", "exercise.toml:18: `shout` has no hints"),
    ] {
        assert_has(complaint(SETTINGS, old, new), said);
    }
    let course = "course/exercises/course.toml";
    assert_has(complaint(course, "format = 1", "format = 2"), "course.toml:1: this grader reads");
    let set = "format = 1\nset = [\"10\"]";
    assert_has(complaint(course, "format = 1", set), "course.toml:2: no exercise is called \"10\"");
}

#[test]
fn stubs_and_solutions_that_are_wrong_or_have_drifted_are_reported() {
    for (file, old, new, said) in [
        (SOLUTION, "2 * x", "x * x", "the solution gets 6 of 10"),
        (
            SOLUTION,
            "(x: i32) -> i32 {",
            "(y: i32) -> i32 { let x = y;",
            "lib.rs:1: `double` has another signature",
        ),
        (STUB, "todo!(\"double {x}\")", "todo!()", "the stub compiles with a warning"),
        (STUB, "todo!(\"double {x}\")", "x + 2", "the stub should read \"not started\""),
    ] {
        assert_has(complaint(file, old, new), said);
    }
}

#[test]
fn a_first_hint_that_does_not_exist_is_reported() {
    let settings = "course/exercises/09_words/exercise.toml";
    let said = complaint(settings, "[hints]", "[first_hint]\ntwice_two_is_four = 3\n[hints]");
    assert_has(said, "twice_two_is_four is no visible test with a hint 3");
}

#[test]
fn a_test_that_calls_a_second_function_is_the_courses_fault() {
    let tests = "course/solutions/09_words/tests/hidden.rs";
    let said = complaint(tests, "x + x);", "x + x); api::shout(\"\");");
    assert_has(said, "a test of `double` must not call `shout`");
}

#[test]
fn a_catalogue_that_claims_too_much_is_reported() {
    let dir = TestFolder::toy();
    let catalogue = "course/solutions/09_words/catalogue";
    let mistake = |name, body| {
        format!(
            "[[mistake]]\nname = '{name}'\nfunction = 'double'\ncause = 'calls-exit'\nedits = [['2 * x', '{body}']]\n"
        )
    };
    let mistakes =
        [mistake("exit", "std::process::exit(x)"), mistake("sum", "x + x"), mistake("odd", "x")];
    dir.write(&format!("{catalogue}/mistakes.toml"), mistakes.concat());
    dir.write(&format!("{catalogue}/correct/wrong.rs"), toy_with_double("x"));
    dir.write(&format!("{catalogue}/memorised/good.rs"), toy_with_double("4"));

    let run = dir.run(&["verify"]);
    assert_eq!(run.code, Some(1));
    assert_has(&run.stdout, "4 problems");
    assert_has(&run.stdout, "mistakes.toml:7: the mistake \"sum\" loses no points");
    assert_has(&run.stdout, "mistakes.toml:12: the mistake \"odd\" is not diagnosed as calls-exit");
    assert_has(&run.stdout, "wrong.rs:1: this answer gets 5 of 10");
    assert_has(&run.stdout, "good.rs:1: this answer gets 6 of 10, which is over a quarter");
}

//! `show`, on the real exercises, since only they have steppers.

use crate::common::*;
use crate::student_common::*;

fn course(exercise: &str) -> TestFolder {
    let dir = TestFolder::real(&[exercise]);
    copy(&repository().join("book/theme"), &dir.path("course/book/theme"));
    dir
}

/// Puts `body` in the place of the stub's `todo!` that begins with `words`.
fn answer(dir: &TestFolder, exercise: &str, words: &str, body: &str) {
    let file = format!("exercises/{exercise}/src/lib.rs");
    let stub = std::fs::read_to_string(repository().join(&file)).unwrap();
    let todo = stub.lines().find(|line| line.contains(&format!("todo!(\"{words}"))).unwrap();
    dir.write(&format!("course/{file}"), stub.replace(todo, body));
}

fn solve(dir: &TestFolder, exercise: &str) {
    let solution = dir.read(&format!("course/solutions/{exercise}/src/lib.rs"));
    dir.write(&format!("course/exercises/{exercise}/src/lib.rs"), solution);
}

#[test]
fn a_trace_is_played_to_its_first_wrong_step() {
    let dir = course("02_queens");
    assert_has(exits(2, dir.run(&["show", "2"])), "nothing to play until `trace`");
    let body = "(0..n).map(|row| Step::Place { row, column: 1 }).collect()";
    answer(&dir, "02_queens", "record the steps", body);
    let text = exits(0, dir.run(&["show"]));
    assert_has(&text, "trace(4)");
    assert_has(
        &text,
        "Step 2 is the first that leaves the rule. Row 1, column 1. A queen is placed",
    );
    assert_has(dir.read("course/target/show/02_queens.html"), "data-frames='5' data-wrong='2'");
    assert_has(exits(2, dir.run(&["show", "2", "11"])), "must be a number from 1 to 10");

    solve(&dir, "02_queens");
    for n in ["3", "10"] {
        assert_has(exits(0, dir.run(&["show", "2", n])), "No wrong step was found.");
    }
}

#[test]
#[ignore = "slow"]
fn a_search_that_never_ends_or_panics_plays_its_first_calls() {
    let dir = course("01_scheme");
    for (ending, words) in [
        ("loop { problem.is_valid(&choice); }", "Step 3 is the first"),
        ("loop { std::hint::black_box(0); }", "never ends"),
        ("panic!(\"<b>oops\")", "a panic: <b>oops"),
    ] {
        let body = format!("let choice = problem.candidates().remove(0); {ending}");
        answer(&dir, "01_scheme", "find every solution", &body);
        assert_has(exits(0, dir.run(&["show", "1"])), words);
        let page = dir.read("course/target/show/01_scheme.html");
        assert_has(&page, "candidates()");
        assert_lacks(&page, "<b>oops");
    }
    assert_has(exits(2, dir.run(&["show", "1", "o(*"])), "must be a tree");
    solve(&dir, "01_scheme");
    let text = exits(0, dir.run(&["show", "1", "o(x *2 *1)", "--function", "best_solution"]));
    assert_has(text, "Got Some([3]). No wrong step was found.");
}

#[test]
fn a_square_is_played_to_its_first_wrong_cell() {
    let counting = "Some((0..n).map(|r| (1..=n).map(|c| (r * n + c) as u32).collect()).collect())";
    for (exercise, todo, words, order) in [
        ("06_siamese", "build the", "The walk must start in the middle", "15"),
        ("07_complements", "build the", "This cell must be complemented.", "8"),
    ] {
        let dir = course(exercise);
        answer(&dir, exercise, todo, counting);
        assert_has(exits(0, dir.run(&["show", exercise])), words);
        solve(&dir, exercise);
        assert_has(exits(0, dir.run(&["show", exercise, order])), "No wrong step was found.");
    }
}

#[test]
fn an_exercise_with_no_player_says_so() {
    let text = exits(2, TestFolder::toy().run(&["show", "9"]));
    assert_has(text, "09_words has no function whose steps can be played");
}

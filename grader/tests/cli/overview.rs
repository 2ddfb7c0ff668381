//! What the terminal and the HTML report say about a class as a whole. The report's behaviour in a
//! browser is tested in `book/browser/report`. Everybody here is invented.

use crate::common::*;
use crate::out_folder::printed;

const GRADE: &[&str] = &["grade", "class", "--out", "out"];

/// What is printed, with single spaces, and the report.
fn views(dir: &TestFolder) -> (String, String) {
    let words: Vec<_> = printed(dir, GRADE).split_whitespace().map(String::from).collect();
    (words.join(" "), dir.read("out/report.html"))
}

#[test]
fn only_those_who_tried_an_exercise_count_in_its_mean() {
    let dir = TestFolder::toy();
    dir.submit("Zoë", TOY, TOY_SOLUTION);
    dir.submit("Àlex", TOY, toy_with_double("x + 1"));
    dir.submit("broken", TOY, "struct {");
    dir.submit("idle", TOY, dir.read("course/exercises/09_words/src/lib.rs"));
    let (text, html) = views(&dir);
    assert_has(&text, "Àlex 5 5 50 broken err 0 0 not compiled idle todo 0 0 Zoë 10 10 100");
    assert_has(&text, "09_words 7.5 / 10 2 tried, 1 not compiled, 1 not started");
    for part in [">7.5 / 10<", ">2 tried<", ">1 not compiled<", ">1 not started<"] {
        assert_has(&html, part);
    }

    assert_has(&text, "Not compiled broken: 09_words");
    let entry = "[[adjustment]]\nid = 'broken'\nexercise = '09_words'\npoints = 2\nreason = 'Read'";
    dir.write("out/overrides.toml", entry);
    assert!(!views(&dir).0.contains("Needs a person"));
}

#[test]
fn with_nobody_graded_there_is_no_mean() {
    let dir = TestFolder::toy();
    dir.write("class/ana.zip", "not a zip");
    dir.write("class/bruno.zip", "not a zip");
    let (text, html) = views(&dir);
    assert_has(text, "09_words no mean 2 not graded");
    assert_has(&html, ">no mean<");
    assert!(!html.contains(">-0") && !html.contains(">NaN"));
}

#[test]
fn different_causes_add_up_by_section_and_a_mistake_counts_for_one_test() {
    let dir = TestFolder::toy();
    dir.write("course/book/src/rust.md", "# Some <Rust>\n\n## Slices and vectors\n");
    dir.edit("course/exercises/09_words/exercise.toml", ".html", ".html#slices-and-vectors");
    dir.submit("ana", TOY, toy_with_double("std::process::exit(x)"));
    dir.submit("bruno", TOY, toy_with_double("x + 1"));
    dir.submit("carla", TOY, toy_with_double("2 * x.abs()"));
    let (text, html) = views(&dir);
    assert_has(text, "What to teach again 3 students Some <Rust>: Slices and vectors (book/");
    assert_has(&html, "rust.html#slices-and-vectors\" target=\"_blank\">Some &lt;Rust&gt;: Slices");
    // All three fail the hidden test, but only Carla because of the negative numbers.
    assert_has(&html, ">2 of 3</button><div>twice two is four");
    assert!(!html.contains(">3 of 3<"));
}

#[test]
fn a_carried_caller_is_no_failure_and_shows_its_points() {
    let dir = TestFolder::toy();
    dir.write("course/solutions/09_words/marking.toml", "helpers = ['double']");
    let caller = "if double(1) == 2 { text.to_uppercase() } else { String::new() }";
    dir.submit("ana", TOY, toy_with_double("x * 3").replace("text.to_uppercase()", caller));
    let (_, html) = views(&dir);
    assert_has(&html, "\"kind\":\"carried\",\"points\":5");
    assert_has(&html, "<div>twice two is four");
    assert!(!html.contains("<div>a word is shouted"));
}

#[test]
fn a_withdrawn_test_overrides_nobody() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, toy_with_double("x + 1"));
    let entry = "[[withdrawn]]\nexercise = '09_words'\ntest = 'twice two is four'\nreason = 'Odd'";
    dir.write("out/overrides.toml", entry);
    let (text, html) = views(&dir);
    assert_has(text, "ana 6 6 60 1 of 1");
    assert_has(&html, "Overridden (0)");
    assert_has(&html, " · withdrawn");
}

#[test]
fn an_id_as_the_report_gives_it_names_its_student_and_no_other() {
    let dir = TestFolder::toy();
    let ids = ["x²", "x2"];
    ids.iter().for_each(|id| dir.submit(id, TOY, TOY_SOLUTION));
    let entry = "[[adjustment]]\nid = 'x²'\nexercise = '09_words'\npoints = -3\nreason = 'Style'";
    dir.write("mine.toml", entry);
    let results = dir.run(&["grade", "class", "--overrides=mine.toml", "--format=json"]).json();
    assert_eq!(ids.map(|id| student(&results, id)["score"].clone()), [7, 10]);
}

#[test]
fn a_stray_semicolon_costs_and_marks_its_own_function() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, TOY_SOLUTION.replace("to_uppercase()", "to_uppercase();"));
    let (text, html) = views(&dir);
    assert_has(text, "ana 5 5 50");
    assert_has(html, "\"marks\":[[\"lib.rs\",5]]");
}

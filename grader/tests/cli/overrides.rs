//! The instructor's decisions reach every report, on every run.

use crate::common::*;
use crate::out_folder::{assert_refused, printed, small_class};
use serde_json::json;
use std::fs;

const GRADE: &[&str] = &["grade", "class", "--out", "out"];
const WITHDRAWN: &str =
    "[[withdrawn]]\nexercise = 9\ntest = 'negative_numbers_are_doubled'\nreason = 'Never taught'\n";

fn mark(id: &str, mark: &str) -> String {
    format!("[[student]]\nid = '{id}'\nmark = {mark}\nreason = 'Shown in class'\n")
}

#[test]
fn a_mark_is_in_every_report_even_for_a_student_who_was_not_graded() {
    let dir = small_class();
    printed(&dir, GRADE);
    let overrides = format!("format = 1\n{}{}", mark("bruno", "7.5"), mark("carla", "6"));
    dir.write("out/overrides.toml", &overrides);
    let text = printed(&dir, GRADE);
    assert_has(&text, "bruno: 5 / 10 -> 7.5 / 10\n  carla: not graded -> 6 / 10");
    assert!(!text.contains("Needs a person"), "{text}");
    assert_has(printed(&dir, GRADE), "No mark changed");

    assert_eq!(dir.read("out/overrides.toml"), overrides);
    for file in ["results.json", "grades.csv", "report.html", "feedback/bruno.txt"] {
        assert_has(dir.read(&format!("out/{file}")), "Shown in class");
        assert_has(dir.read(&format!("out/{file}")), "7.5");
    }
    assert_has(dir.read("out/results.json"), "\"score\":6,");
    assert!(!dir.read("out/feedback/ana.txt").contains("Shown in class"));
}

#[test]
fn a_withdrawn_test_gives_its_points_once_and_grades_nobody() {
    let dir = small_class();
    dir.write("mine.toml", WITHDRAWN);
    let results = dir.run(&["grade", "class", "--overrides=mine.toml", "--format=json"]).json();
    let scores = ["ana", "bruno", "carla"].map(|id| student(&results, id)["score"].clone());
    assert_eq!(scores, [json!(10), json!(9), json!(null)]);
    let bruno = student(&results, "bruno");
    assert_eq!(bruno["exercises"][0]["score"], 9);
    assert_eq!(tests_of(bruno, "double")[1]["score"], 4);
    assert_eq!(bruno["overrides"][0]["reason"], "Never taught");
}

#[test]
fn a_rerun_cannot_forget_a_named_file() {
    let dir = small_class();
    dir.write("mine.toml", mark("bruno", "'8,0'"));
    printed(&dir, &[GRADE, &["--overrides", "mine.toml"]].concat());
    assert_has(printed(&dir, GRADE), "No mark changed");

    fs::rename(dir.path("mine.toml"), dir.path("moved.toml")).unwrap();
    assert_refused(&dir, GRADE, "mine.toml, which is gone");
    dir.write("out/overrides.toml", "");
    assert_has(printed(&dir, GRADE), "bruno: 8 / 10 -> 5 / 10");
}

#[test]
fn a_mistake_stops_the_run_with_its_line() {
    let dir = small_class();
    for (text, cause) in [
        (mark("brun", "5"), "2: no submission has the id \"brun\"; did you mean \"bruno\"?"),
        (mark("ana", "10.5"), "3: 10.5 is above the course's maximum of 10"),
        (mark("ana", "-1"), "3: -1 is not a mark"),
        (mark("ana", "nan"), "3: nan is not a mark"),
        (mark("ana", "1").repeat(2), "6: \"ana\" already has a mark"),
        (mark("ana", "1").replace("Shown in class", " "), "4: give a reason"),
        (mark("ana", "1").replace("mark", "score"), "3: unknown field `score`"),
        (WITHDRAWN.replace("negative", "odd"), "3: 09_words has no test"),
        (WITHDRAWN.replace('9', "3"), "2: no exercise is called"),
        (WITHDRAWN.repeat(2), "7: this test is already withdrawn"),
        ("novelty = 1\nformat = 2".to_owned(), "2: this grader reads format 1 only"),
    ] {
        dir.write("out/overrides.toml", text);
        assert_refused(&dir, GRADE, &format!("overrides.toml:{cause}"));
    }
    assert!(!dir.path("out/results.json").exists());
}

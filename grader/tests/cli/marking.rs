//! Marks as a teacher gives them: a mistake costs once, and a compile error costs its function.

use crate::common::*;
use serde_json::{Value, json};

const SIAMESE: &str = "06_siamese";
const SOLUTION: &str = include_str!("../../../solutions/06_siamese/src/lib.rs");
const STEP: &str = "((row + n - 1) % n, (column + 1) % n)";

/// The exercise of a student whose solution has these changes.
#[track_caller]
fn changed(dir: &TestFolder, changes: &[(&str, &str)]) -> Value {
    let mut source = SOLUTION.to_owned();
    for (old, new) in changes {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    dir.grade_source(SIAMESE, source)
}

/// What a function's tests earn, without any credit.
fn points(student: &Value, function: &str) -> u64 {
    tests_of(student, function).iter().map(|test| test["score"].as_u64().unwrap()).sum()
}

fn additions(student: &Value, kind: &str) -> Vec<Value> {
    let all = student["exercises"][0]["additions"].as_array().cloned().unwrap_or_default();
    all.into_iter().filter(|addition| addition["kind"] == kind).collect()
}

fn switch_off(dir: &TestFolder, rule: &str) {
    let file = "course/exercises/course.toml";
    dir.write(file, format!("{}\n[marking]\n{rule} = false\n", dir.read(file)));
}

#[test]
fn the_caller_of_a_wrong_helper_keeps_its_points() {
    let dir = TestFolder::real(&[SIAMESE]);
    let no_wrap = [("row + n - 1", "row - 1")];
    let student = changed(&dir, &no_wrap);
    assert_eq!(points(&student, "siamese"), 70);
    assert!(student["score"].as_u64().unwrap() < 100);
    assert_eq!(additions(&student, "carried")[0]["function"], "siamese");

    let feedback = dir.run(&["grade", "class/only"]).stdout;
    assert_has(&feedback, "70 / 70");
    assert_has(&feedback, "tested again with the course's `up_right`");
    assert!(!feedback.contains(STEP), "{feedback}");

    switch_off(&dir, "carry");
    let student = changed(&dir, &no_wrap);
    assert!(points(&student, "siamese") < 10 && additions(&student, "carried").is_empty());
}

#[test]
fn the_callers_own_mistake_is_then_told() {
    let dir = TestFolder::real(&[SIAMESE]);
    let own = ("(0, n / 2)", "(0, 0)");
    let cause = |student: &Value| tests_of(student, "siamese")[0]["cause"].clone();
    let alone = changed(&dir, &[own]);
    let both = changed(&dir, &[own, ("row + n - 1", "row - 1")]);
    assert!(cause(&alone).is_string());
    assert_eq!(
        (cause(&both), points(&both, "siamese")),
        (cause(&alone), points(&alone, "siamese"))
    );
}

#[test]
fn a_helper_that_was_not_attempted_is_not_replaced() {
    let dir = TestFolder::real(&[SIAMESE]);
    for body in ["todo!()", "(0, 0)", "(row, column)"] {
        let student = changed(&dir, &[(STEP, body)]);
        assert!(student["score"].as_u64().unwrap() <= 25, "{body}: {}", student["score"]);
    }
}

#[test]
fn an_answer_cannot_read_the_helper_that_stands_in() {
    let dir = TestFolder::real(&[SIAMESE]);
    let quote = r#"panic!("{}", include_str!("lib.rs").replace(char::is_whitespace, ""));"#;
    let at_the_start = format!("if n == 3 {{ {quote} }}\n    let mut square");
    let student = changed(&dir, &[("row + n - 1", "row - 1"), ("let mut square", &at_the_start)]);
    assert!(!additions(&student, "carried").is_empty());
    assert!(!student.to_string().replace(' ', "").contains("row+n-1"), "{student}");
}

#[test]
fn a_compile_error_costs_its_function() {
    let dir = TestFolder::toy();
    let bodies =
        ["let y = 2 * x\n    y", "(2 * x", "2 * z", "\"two\"", "let s = vec![x]; drop(s); s[0]"];
    for body in bodies {
        let student = dir.grade_source(TOY, toy_with_double(body));
        assert_eq!((&student["score"], &student["flags"]), (&json!(5), &Value::Null), "{body}");
        let test = tests_of(&student, "double")[0];
        assert_eq!(test["status"], "not_compiled", "{body}");
        assert_has(&test["feedback"], "src/lib.rs:2:");
    }
    switch_off(&dir, "set_aside");
    assert_eq!(dir.grade_source(TOY, toy_with_double("2 * z"))["score"], 0);
}

#[test]
fn an_error_in_a_private_function_costs_those_that_call_it() {
    let dir = TestFolder::toy();
    let student =
        dir.grade_source(TOY, toy_with_double("twice(x)") + "fn twice(x: i32) -> i32 { x + y }\n");
    assert_eq!([points(&student, "double"), points(&student, "shout")], [0, 5]);
    assert_has(&tests_of(&student, "double")[0]["feedback"], "`twice` does not compile");
}

#[test]
fn a_helper_that_does_not_compile_is_replaced() {
    let dir = TestFolder::real(&[SIAMESE]);
    let student = changed(&dir, &[("(column + 1)", "(colum + 1)")]);
    assert_eq!([points(&student, "up_right"), points(&student, "siamese")], [0, 70]);
}

#[test]
fn what_cannot_be_saved_is_flagged_for_staff_alone() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, toy_with_double("{ 2 * x"));
    let results = dir.run(&["grade", "class", "--out", "out", "--format", "json"]).json();
    let ana = student(&results, "ana");
    assert_eq!((&ana["score"], &ana["flags"][0]["kind"]), (&json!(0), &json!("not_compiled")));
    let message = ana["flags"][0]["message"].as_str().unwrap();
    assert_has(
        dir.run(&["grade", "class", "--out", "out"]).stdout,
        "Not compiled\n    ana: 09_words",
    );
    assert!(!dir.read("out/feedback/ana.txt").contains(message));
}

#[test]
fn a_credit_needs_the_slips_answers_on_every_input() {
    let dir = TestFolder::real(&[SIAMESE]);
    let stops_early = ("1..=n * n", "1..n * n");
    let student = changed(&dir, &[stops_early]);
    assert_eq!(student["score"], 30 + 70 * 4 / 5);
    assert_eq!(additions(&student, "credit")[0]["points"], 56 - points(&student, "siamese"));

    // This differs from the slip only at an order that no visible test has.
    let and_more = changed(&dir, &[stops_early, ("Some(square)", "(n != 13).then_some(square)")]);
    assert_eq!(and_more["score"], 30 + points(&and_more, "siamese"));

    switch_off(&dir, "credits");
    assert_eq!(changed(&dir, &[stops_early])["score"], 30 + points(&student, "siamese"));
}

#[test]
fn a_scheme_with_a_mistake_is_refused_with_its_line() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, TOY_SOLUTION);
    for (scheme, cause) in
        [("helpers = [\"half\"]", "`half`"), ("credits = { slip = 81 }", "80 at most")]
    {
        dir.write("course/solutions/09_words/marking.toml", format!("\n{scheme}\n"));
        let run = dir.run(&["grade", "class"]);
        assert_eq!(run.code, Some(2));
        assert_has(&run.stderr, "marking.toml:2");
        assert_has(&run.stderr, cause);
    }
}

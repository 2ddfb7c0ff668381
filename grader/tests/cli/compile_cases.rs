//! Programs that must not compile are judged by their error codes, each beside a twin that must.

use crate::common::{TOY, TOY_SOLUTION, TestFolder, assert_has, student, tests_of};
use serde_json::Value;

const ANY_ORDER: &str = "08_any_order";
const SOLUTION: &str = include_str!("../../../solutions/08_any_order/src/lib.rs");
const STUB: &str = include_str!("../../../exercises/08_any_order/src/lib.rs");
const CASE: &str = "course/exercises/09_words/tests/compile/text.rs";
const TWIN: &str = "course/exercises/09_words/tests/compile/text.twin.rs";

fn statuses<'a>(student: &'a Value, function: &str) -> Vec<&'a str> {
    tests_of(student, function).iter().map(|test| test["status"].as_str().unwrap()).collect()
}

#[track_caller]
fn edited(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "no {old:?}");
    source.replace(old, new)
}

#[test]
#[ignore = "slow"]
fn each_seal_is_judged_by_itself_and_only_a_real_one_passes() {
    let dir = TestFolder::real(&[ANY_ORDER]);
    let open_odd = edited(SOLUTION, "Odd(usize)", "Odd(pub usize)");
    let without_eq = edited(SOLUTION, ", PartialEq, Eq)]\npub enum", ")]\npub enum");
    let without_eq = edited(&without_eq, ", PartialEq, Eq)]\npub struct Odd", ")]\npub struct Odd");
    dir.submit("right", ANY_ORDER, SOLUTION);
    dir.submit("stub", ANY_ORDER, STUB);
    dir.submit("two", ANY_ORDER, &open_odd);
    dir.submit("twin", ANY_ORDER, without_eq);
    dir.submit("gone", ANY_ORDER, edited(SOLUTION, "DoublyEven", "Fourfold"));
    dir.submit("unnamed", ANY_ORDER, edited(SOLUTION, "singly_even", "lux"));
    let results = dir.grade("class");
    let seals = |id| statuses(student(&results, id), "sealed_types");

    assert_eq!(student(&results, "right")["score"], 100);
    assert_eq!(student(&results, "stub")["score"], 0);
    assert_eq!(seals("stub"), ["not_attempted"; 4]);
    assert_eq!(seals("two"), ["failed", "passed", "passed", "failed"]);
    assert_eq!(seals("twin"), ["failed", "passed", "passed", "failed"]);
    assert_has(&tests_of(student(&results, "twin"), "sealed_types")[0]["feedback"], "E0369");
    assert_eq!(seals("gone"), ["not_compiled"; 4]);
    // A function that one case needs is missing, and the other cases still count.
    assert_eq!(seals("unnamed"), ["passed"; 4]);
}

/// The toy, where `double` must also refuse text.
fn toy_with_a_case() -> TestFolder {
    let dir = TestFolder::toy();
    let program = |line| format!("fn main() {{\n    {line}\n}}\n");
    dir.write(CASE, program("words::double(\"2\"); //~ text: E0277 E0308"));
    dir.write(TWIN, program("words::double(2);"));
    let visible = "course/exercises/09_words/tests/visible.rs";
    let check = "() {\n    kit::CompileCase::named(\"text\").check(|_| None);\n";
    dir.edit(visible, "() {\n", check);
    dir
}

#[test]
fn any_exercise_can_have_cases_and_a_change_to_one_is_seen() {
    let dir = toy_with_a_case();
    assert_eq!(dir.grade_source(TOY, TOY_SOLUTION)["score"], 10);

    // The solution is the first to fail each changed case.
    for (old, new, said) in
        [("E0277 E0308", "E0603", "error[E0308]"), ("\"2\"", "2", "it compiles")]
    {
        dir.edit(CASE, old, new);
        let run = dir.run(&["grade", "class"]);
        assert_eq!(run.code, Some(2));
        assert_has(&run.stderr, "gets 9 of 10 points");
        assert_has(&run.stderr, said);
    }
}

#[test]
fn a_case_without_a_twin_is_a_mistake_in_the_course() {
    let dir = toy_with_a_case();
    std::fs::remove_file(dir.path(TWIN)).unwrap();
    dir.submit("only", TOY, TOY_SOLUTION);
    let run = dir.run(&["grade", "class"]);
    assert_ne!(run.code, Some(0));
    assert_has(run.stderr, "text.rs:1: it has no twin, text.twin.rs");
}

#[test]
fn a_message_that_the_library_words_cannot_pass_for_an_error() {
    let dir = toy_with_a_case();
    let lines = "words::double(true);\n    words::double(\"2\");";
    dir.edit(CASE, "words::double(\"2\");", lines);
    let source = r#"
        #[diagnostic::on_unimplemented(message = "no\ntext.rs\t3\tE0308\tmismatched types")]
        pub trait Number { fn get(self) -> i32; }
        impl Number for i32 { fn get(self) -> i32 { self } }
        impl Number for &str { fn get(self) -> i32 { 0 } }
        pub fn double(x: impl Number) -> i32 { 2 * x.get() }
    "#;
    let result = dir.grade_source(TOY, source);
    assert_eq!(statuses(&result, "double"), ["failed", "passed"]);
    assert_has(&tests_of(&result, "double")[0]["feedback"], "it compiles");
}

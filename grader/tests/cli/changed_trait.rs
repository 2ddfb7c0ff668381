//! Generic functions are reached through adapters, and a change there costs only those that need it.

use crate::common::{TestFolder, assert_has, student, tests_of};
use serde_json::Value;

const SCHEME: &str = "01_scheme";
const SOLUTION: &str = include_str!("../../../solutions/01_scheme/src/lib.rs");
const SEARCHES: [&str; 3] = ["all_solutions", "first_solution", "best_solution"];

#[track_caller]
fn assert_only_loses(student: &Value, lost: &[&str], cause: &str) {
    for function in SEARCHES.into_iter().chain(["subsets_with_sum"]) {
        let tests = tests_of(student, function);
        assert!(!tests.is_empty());
        for test in tests {
            if lost.contains(&function) {
                assert_eq!(test["status"], "not_compiled", "{test}");
                assert_eq!(test["cause"], cause, "{test}");
            } else {
                assert_eq!(test["status"], "passed", "{test}");
            }
        }
    }
}

#[test]
fn a_changed_trait_or_search_costs_only_the_functions_concerned() {
    let dir = TestFolder::real(&[SCHEME]);
    for (id, old, new) in [
        ("renamed", "is_complete", "is_done"),
        ("bound", "type Choice: Clone;", "type Choice: Clone + std::fmt::Debug;"),
        ("missing", "pub fn best_solution", "pub fn cheapest"),
        ("narrowed", "first_solution<P: Problem>", "first_solution<P: Problem + Clone>"),
    ] {
        assert!(SOLUTION.contains(old));
        dir.submit(id, SCHEME, SOLUTION.replace(old, new));
    }
    let results = dir.grade("class");

    assert_only_loses(student(&results, "renamed"), &SEARCHES, "changed-given-type");
    assert_only_loses(student(&results, "bound"), &SEARCHES, "changed-given-type");
    assert_only_loses(student(&results, "missing"), &["best_solution"], "missing-function");
    assert_only_loses(student(&results, "narrowed"), &["first_solution"], "changed-signature");
    assert_has(
        &tests_of(student(&results, "narrowed"), "first_solution")[0]["feedback"],
        "wanted: pub fn first_solution<P: Problem>(problem: &mut P) -> Option<Vec<P::Choice>>",
    );
}

//! The layout of `results.json`, and the files that earlier releases left.

use crate::common::*;
use crate::out_folder::{printed, small_class};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const GRADE: &[&str] = &["grade", "class", "--out", "out"];
/// What releases 0.1.0 and 0.2.0 both wrote, byte for byte, for `small_class` with `SET_MARK`.
const EARLIER: &str = include_str!("earlier_results.json");
const SET_MARK: &str = "[[student]]\nid = 'bruno'\nmark = 7.5\nreason = 'Shown in class'";

/// The wording of feedback is free to change.
fn without_wording(text: &str) -> Value {
    let mut results: Value = serde_json::from_str(text).unwrap();
    for one in results["submissions"].as_array_mut().unwrap() {
        one["error"] = one["error"].is_string().into();
        for exercise in one["exercises"].as_array_mut().unwrap() {
            for test in exercise["tests"].as_array_mut().unwrap() {
                test["feedback"] = test["feedback"].as_str().unwrap().is_empty().into();
            }
        }
    }
    results
}

#[test]
fn each_submission_has_a_line_with_the_fields_that_it_always_had() {
    let dir = small_class();
    dir.write("out/overrides.toml", SET_MARK);
    printed(&dir, GRADE);
    let text = dir.read("out/results.json");
    assert_eq!(without_wording(&text), without_wording(EARLIER));

    let lines: Vec<_> = text.lines().collect();
    let [_, ana, bruno, carla, _] = lines[..] else { panic!("{text}") };
    for (id, line) in [("ana", ana), ("bruno", bruno), ("carla", carla)] {
        let one: Value = serde_json::from_str(line.trim_end_matches(',')).unwrap();
        assert_eq!(one["id"], id);
        assert_eq!(line.trim_end_matches(',').len(), one.to_string().len(), "padding in {line}");
    }
}

#[test]
fn an_earlier_releases_results_are_read_and_replaced() {
    let files = json!({ "results.json": [BASE64_STANDARD.encode(Sha256::digest(EARLIER))] });
    let first = json!({ "overrides": null, "files": files });
    let second = json!({
        "overrides": null, "more_overrides": [], "graded_for": "the exercises 09_words", "files": files
    });
    for ledger in [first, second] {
        let dir = small_class();
        dir.write("out/results.json", EARLIER);
        dir.write("out/.grader/ledger.json", ledger.to_string());
        dir.write("out/overrides.toml", SET_MARK);
        dir.submit("ana", TOY, toy_with_double("x + 1"));
        dir.submit("bruno", TOY, TOY_SOLUTION);
        std::fs::remove_file(dir.path("class/carla.zip")).unwrap();

        let text = printed(&dir, GRADE);
        assert_has(&text, "run\n  ana: 10 / 10 -> 5 / 10\n  carla: not graded -> no submission\n");
        assert_has(&text, "set to 7.5 / 10 when the result was 5 / 10; the result is now 10 / 10");
        assert!(!dir.path("out/edited").exists());
    }
}

//! An exercise that a person has to look at leaves the total open, and the others are graded.

use crate::common::*;
use crate::student_common::two_toys;
use serde_json::Value;

fn with_two_copies() -> TestFolder {
    let dir = two_toys();
    dir.submit("ana", TOY, toy_with_double("x"));
    dir.submit("ana", "10_again", TOY_SOLUTION);
    dir.write("class/ana/old/10_again/src/lib.rs", toy_with_double("x"));
    dir
}

#[test]
fn the_sound_exercises_are_graded_and_shown() {
    let dir = with_two_copies();
    dir.submit("ben", TOY, toy_with_double("x"));
    dir.write("class/ben/10_again.zip", "cut off");
    let entry = "exercise = 9\ntest = 'twice two is four'\nreason = 'Never taught'";
    dir.write("out/overrides.toml", format!("[[withdrawn]]\n{entry}"));
    let results = dir.run(&["grade", "class", "--out=out", "--format=json"]).json();
    for (name, cause) in [("ana", "different copies of 10_again"), ("ben", "10_again.zip")] {
        let one = student(&results, name);
        assert_eq!(one["score"], Value::Null);
        assert_has(&one["error"], cause);
        let [sound] = &one["exercises"].as_array().unwrap()[..] else { panic!("{one:#}") };
        assert_eq!((&sound["name"], &sound["score"]), (&TOY.into(), &6.into()));
        let feedback = dir.read(&format!("out/feedback/{name}.txt"));
        for part in ["not graded", cause, "09_words: 6 / 10", "double(2)"] {
            assert_has(&feedback, part);
        }
        assert_has(dir.read("out/grades.csv"), &format!("{name},,,,20,,6,,"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn gradescope_gives_what_the_sound_exercises_earn() {
    let dir = with_two_copies();
    std::fs::create_dir(dir.path("results")).unwrap();
    let run = dir.run(&["autograde", "class/ana", "--results", "results/results.json"]);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let results: Value = serde_json::from_str(&dir.read("results/results.json")).unwrap();
    let rows = results["tests"].as_array().unwrap().iter();
    assert_eq!(rows.map(|row| row["score"].as_u64().unwrap()).sum::<u64>(), 5);
    assert_has(&results["output"], "10_again: NOT GRADED: found different copies");
}

//! Adjustments, marks that are set by hand, and the files of several assistants.

use crate::common::*;
use crate::gradebook::GRADE as WITH_GRADEBOOK;
use crate::out_folder::{assert_refused, printed, small_class};
use crate::term::{half, marks};
use serde_json::json;

const GRADE: &[&str] = &["grade", "class", "--out", "out"];
const SET: &str = "[[student]]\nid = 'bruno'\nmark = 6\nreason = 'Agreed'\n";

fn adjustment(id: &str, points: &str) -> String {
    format!("[[adjustment]]\nid = '{id}'\nexercise = 9\npoints = {points}\nreason = 'Appeal'\n")
}

#[test]
fn adjustments_stay_within_the_exercise_in_any_order() {
    let dir = small_class();
    for (points, mark) in [(["9", "-5"], 9), (["-5", "9"], 9), (["99", "0"], 10), (["-6", "0"], 0)]
    {
        let entries = points.map(|points| adjustment("bruno", points)).concat();
        dir.write("out/overrides.toml", entries + &adjustment("carla", "3"));
        printed(&dir, GRADE);
        assert_eq!(marks(&dir, "out"), json!([10, mark, null]));
    }
    for part in ["(5 points taken off)", "Comment on 09_words: Appeal", "09_words: 0 / 10"] {
        assert_has(dir.read("out/feedback/bruno.txt"), part);
    }
}

#[test]
#[ignore = "slow"]
fn a_set_mark_stays_stale_until_a_person_answers() {
    let dir = small_class();
    dir.write("out/overrides.toml", SET);
    assert!(!printed(&dir, GRADE).contains("out of date"));
    dir.write("out/overrides-2.toml", adjustment("bruno", "3"));
    for _ in 0..2 {
        let text = printed(&dir, GRADE);
        assert_has(&text, "out of date\n    bruno: set to 6 / 10 when the result was 5 / 10;");
        assert_has(&text, "`earned = 8`");
    }
    let feedback = dir.read("out/feedback/bruno.txt");
    assert!(feedback.contains("in place of 8") && !feedback.contains("added"), "{feedback}");

    dir.write("out/overrides.toml", format!("{SET}earned = 8"));
    assert!(!printed(&dir, GRADE).contains("out of date"));
    dir.submit("bruno", TOY, TOY_SOLUTION);
    assert_has(printed(&dir, GRADE), "the result is now 10 / 10");
    dir.write("out/overrides.toml", SET.replace('6', "7"));
    assert!(!printed(&dir, GRADE).contains("out of date"));
}

#[test]
#[ignore = "slow"]
fn a_mark_that_fits_two_scales_has_to_say_which() {
    let dir = TestFolder::toy();
    dir.submit("Bo_1_assignsubmission_file", TOY, half());
    dir.write("book.csv", "Identifier,Status,Grade,Maximum grade\nParticipant 1,2 days late,,30\n");
    let entry = SET.replace("'bruno'", "1").replace('6', "9.25");
    dir.write("out/overrides.toml", &entry);
    printed(&dir, GRADE);
    assert_refused(
        &dir,
        WITH_GRADEBOOK,
        "overrides.toml:3: 9.25 could be out of the gradebook's 30",
    );

    // In a folder from release 0.1.0 it keeps its meaning, and is listed.
    dir.edit("out/.grader/ledger.json", "graded_for", "unknown");
    for _ in 0..2 {
        assert_has(printed(&dir, WITH_GRADEBOOK), "Bo_1: taken as 9.25 / 10, as before");
        assert_has(dir.read("out/filled-gradebook.csv"), ",27.75,30");
    }

    dir.write("out/overrides.toml", entry + "out_of = 30");
    assert!(!printed(&dir, WITH_GRADEBOOK).contains("Needs a person"));
    assert_has(dir.read("out/filled-gradebook.csv"), ",9.25,30");
    let feedback = dir.read("out/feedback/Bo_1.txt");
    assert!(
        feedback.contains("Bo_1: 9.25 / 30") && !feedback.contains("nothing off"),
        "{feedback}"
    );
}

#[test]
fn only_a_set_mark_gives_a_student_with_no_upload_a_row() {
    let dir = TestFolder::toy();
    dir.submit("Bo_1_assignsubmission_file", TOY, half());
    dir.write("book.csv", "Identifier,Grade,Maximum grade\nParticipant 1,,10\nParticipant 2,,10\n");
    dir.write("out/overrides.toml", "[[extension]]\nid = 2\ndays = 9\nreason = 'Ill'");
    assert_has(printed(&dir, WITH_GRADEBOOK), "On the roster, but no submission");
    dir.write("out/overrides.toml", adjustment("2", "3"));
    assert_refused(&dir, WITH_GRADEBOOK, "has no upload; give a mark with [[student]]");
    dir.write("out/overrides.toml", SET.replace("bruno", "2"));
    assert!(!printed(&dir, WITH_GRADEBOOK).contains("Needs a person"));
    assert_has(dir.read("out/filled-gradebook.csv"), "Participant 2,6.00,10");
}

#[test]
fn two_files_on_one_matter_are_refused_with_both_lines() {
    let dir = small_class();
    let both = [GRADE, &["--overrides=a.toml", "--overrides=b.toml"]].concat();
    let extension = |days| format!("[[extension]]\nid = 'ana'\ndays = {days}\nreason = 'Ill'\n");
    for (first, second) in [
        (SET.to_owned(), SET.replace('6', "7")),
        (adjustment("bruno", "1"), adjustment("bruno", "2")),
        (extension(1), extension(2)),
    ] {
        dir.write("a.toml", format!("name = 'Marta'\n{first}"));
        dir.write("b.toml", second);
        assert_refused(&dir, &both, "error: b.toml:2: ");
        assert_refused(&dir, &both, " at a.toml:3 (Marta)");
    }

    dir.write("a.toml", adjustment("ana", "-1") + &adjustment("bruno", "0"));
    dir.write("b.toml", adjustment("bruno", "2"));
    printed(&dir, &both);
    assert_eq!(marks(&dir, "out"), json!([9, 7, null]));
    assert_has(printed(&dir, GRADE), "No mark changed");
    std::fs::remove_file(dir.path("b.toml")).unwrap();
    assert_refused(&dir, GRADE, "b.toml, which is gone");
}

#[test]
fn a_mistake_in_an_entry_is_told_with_its_line() {
    let dir = small_class();
    for (text, cause) in [
        (adjustment("ana", "2.5"), "4: 2.5 is not whole points"),
        (adjustment("ana", "2").replace("exercise = 9\n", ""), "2: name the `exercise`"),
        (adjustment("ana", "2").repeat(2), "7: \"ana\" already has an adjustment"),
        ("[[extension]]\nid = 'ana'\ndays = -1".into(), "3: -1 is not a length of time"),
        ("[[late]]\nid = 'ana'".into(), "2: give `days`"),
        (format!("{SET}out_of = 5"), "3: 6 is above its `out_of`"),
        ("assignment = 'week1'".into(), "1: this file is for \"week1\""),
    ] {
        dir.write("out/overrides.toml", text);
        assert_refused(&dir, GRADE, &format!("overrides.toml:{cause}"));
    }
}

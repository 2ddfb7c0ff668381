//! Which assignment is graded, and that its marks go nowhere else.

use crate::common::*;
use crate::gradebook::{GRADE as WITH_GRADEBOOK, unzip};
use crate::out_folder::{assert_refused, printed, small_class};
use crate::student_common::{TOY_STUB, two_toys};
use crate::term::*;
use serde_json::json;
use std::fs;

const GRADE: &[&str] = &["grade", "class", "--out", "out"];

#[test]
fn the_only_assignment_is_the_default_whatever_is_set() {
    let dir = with_assignments(two_toys(), &format!("set = ['again']\n{WEEK1}"));
    dir.edit(COURSE, "\nout_of = 10", "\nout_of = 7.5");
    dir.submit("ana", TOY, half());
    let results = dir.grade("class");
    let ana = student(&results, "ana");
    assert_eq!(
        json!([results["assignment"], ana["score"], ana["max_score"]]),
        json!(["week1", 3.75, 7.5])
    );
    assert_eq!(ana["exercises"][0]["score"], 5);
    assert_refused(&dir, &["grade", "class", "--assignment=2"], "choose from week1");
    assert_refused(&small_class(), &["grade", "class", "--assignment=1"], "has no [[assignment]]");
}

#[test]
fn a_mistake_in_the_course_is_told_with_its_line() {
    let dir = TestFolder::toy();
    let course = format!("format = 1\ntitle = 'T'\nrust = '1.95'\n{WEEK1}");
    for (old, new, cause) in [
        ("format = 1", "novelty = 1\nformat = 2", "2: this grader reads format 1 only; install"),
        ("grace_minutes", "grace_hours", "9: unknown field `grace_hours`"),
        ("grace_minutes", "grace_hours", "newer than this grader; install"),
        ("09_words", "11_other", "6: no exercise is called"),
        ("09_words = 1", "09_words = 1, 9 = 2", "6: 09_words has two weights"),
        ("09_words = 1", "09_words = -1", "6: write a number from 0"),
        ("09_words = 1", "", "6: give an exercise a weight"),
        ("out_of = 10", "out_of = nan", "7: write a number"),
        ("day = 10", "day = 101", "8: write a number from 0 to 100"),
        ("grace_minutes = 15", "deadline = 2027-02-12T23:59:00", "9: write the deadline with its"),
        (WEEK1, &WEEK1.repeat(2), "11: an assignment above has this name"),
    ] {
        dir.write(COURSE, course.replace(old, new));
        assert_refused(&dir, &["grade", "class"], cause);
    }
}

#[test]
fn pack_takes_one_assignment_or_everything() {
    let dir = term();
    for (options, files) in [(&["--assignment=week2"][..], 1), (&[], 2)] {
        printed(&dir, &[&["pack", "work.zip"], options].concat());
        let zip = unzip(fs::read(dir.path("work.zip")).unwrap());
        assert_eq!((zip.len(), &*zip[files - 1].0), (files, "exercises/10_again/src/lib.rs"));
    }
}

#[test]
fn a_folder_refuses_other_exercises_even_if_only_its_results_tell() {
    let dir = with_assignments(two_toys(), "set = ['words']\n");
    dir.submit("ana", TOY, TOY_SOLUTION);
    printed(&dir, GRADE);
    let results = dir.read("out/results.json");
    dir.edit(COURSE, "['words']", "['again']");
    let cause = "graded for the exercises 09_words, and this run is for the exercises 10_again";
    assert_refused(&dir, GRADE, cause);
    // Release 0.1.0 kept no such record.
    dir.edit("out/.grader/ledger.json", "graded_for", "unknown");
    assert_refused(&dir, GRADE, cause);
    dir.edit(COURSE, "set = ['again']", WEEK1);
    assert_refused(&dir, GRADE, "this run is for the assignment week1");
    assert_eq!(dir.read("out/results.json"), results);

    dir.edit(COURSE, WEEK1, "set = ['words']");
    assert_has(printed(&dir, GRADE), "No mark changed");
}

#[test]
fn a_folder_refuses_another_assignment_of_the_platform() {
    let dir = TestFolder::toy();
    for (folder, who) in [("1", "Ana_1"), ("1", "Bo_2"), ("2", "Ana_8"), ("2", "Bo_9")] {
        dir.write(&format!("{folder}/{who}_assignsubmission_file/words.rs"), TOY_SOLUTION);
    }
    printed(&dir, &["grade", "1", "--out=moodle"]);
    assert_refused(&dir, &["grade", "2", "--out=moodle"], "another Moodle assignment");

    dir.write("class/ana_11_901_words.rs", TOY_SOLUTION);
    dir.write("book.csv", "Student,ID,Section,A (1),B (2)\nPoints Possible,,,10,10\nAna,11,A,,\n");
    printed(&dir, &[WITH_GRADEBOOK, &["--mark-column=A"]].concat());
    assert_refused(&dir, &[WITH_GRADEBOOK, &["--mark-column=B"]].concat(), "column \"A (1)\"");
}

#[test]
fn a_class_without_the_work_gets_no_zeros() {
    let dir = with_assignments(two_toys(), "set = ['words']\n");
    dir.submit("Ana_1_assignsubmission_file", TOY, TOY_STUB);
    for who in ["Ana_1", "Bo_2"] {
        dir.submit(&format!("{who}_assignsubmission_file"), AGAIN, TOY_SOLUTION);
    }
    dir.write("book.csv", "Identifier,Grade,Maximum grade\nParticipant 1,,10\nParticipant 2,,10\n");
    assert_refused(&dir, WITH_GRADEBOOK, "nobody in class has work for 09_words");
    assert!(!dir.path("out/filled-gradebook.csv").exists());

    dir.edit(COURSE, "['words']", "['again']");
    printed(&dir, WITH_GRADEBOOK);
    assert_eq!(marks(&dir, "out"), json!([10, 10]));
}

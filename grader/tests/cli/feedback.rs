//! A student's feedback spends its lines on the mistakes. Everybody here is invented.

use crate::common::*;
use crate::out_folder::printed;
use crate::student_common::{TOY_STUB, assert_lacks, two_toys};
use crate::term::AGAIN;
use unicode_width::UnicodeWidthStr;

const THIRD: &str = "11_third";

fn three_toys() -> TestFolder {
    let dir = two_toys();
    for part in ["course/exercises", "course/solutions"] {
        copy(&dir.path(part).join(TOY), &dir.path(part).join(THIRD));
    }
    dir.edit("course/exercises/11_third/Cargo.toml", "\"words\"", "\"third\"");
    dir.edit("course/exercises/11_third/tests/api/mod.rs", "crate words", "crate third");
    dir
}

/// Ana's feedback, which must be the same in the terminal and in her file.
#[track_caller]
fn feedback(dir: &TestFolder, options: &[&str]) -> String {
    let grade = [&["grade", "class"], options].concat();
    printed(dir, &[&grade[..], &["--out", "out"]].concat());
    let file = dir.read("out/feedback/ana.txt");
    let (_title, feedback) = file.split_once("\n\n").unwrap();
    assert_has(printed(dir, &grade), &format!("{feedback}\n"));
    feedback.to_owned()
}

#[test]
fn one_line_says_what_was_not_handed_in() {
    let dir = three_toys();
    dir.submit("ana", TOY, TOY_SOLUTION);
    dir.submit("bruno", TOY, toy_with_double("x + 1"));
    assert_eq!(
        feedback(&dir, &[]),
        "ana: 10 / 30 (33.33%)\n09_words: 10 / 10\nNot handed in: 10_again, 11_third\n"
    );
    assert_has(
        dir.read("out/feedback/bruno.txt"),
        "%)\nNot handed in: 10_again, 11_third\n\n09_words: 5 / 10\n",
    );
    assert_has(printed(&dir, &["grade", "class"]), "\n  Nobody handed in 10_again, 11_third\n");

    let entry = "[[adjustment]]\nid = 'ana'\nexercise = '10_again'\npoints = 3\nreason = 'Shown'";
    dir.write("mine.toml", entry);
    let adjusted = feedback(&dir, &["--overrides", "mine.toml"]);
    assert_has(adjusted, "\nNot handed in: 10_again (3 / 10), 11_third\n");
}

#[cfg(target_os = "linux")]
#[test]
fn gradescope_says_it_in_one_line_too() {
    let dir = three_toys();
    dir.submit("ana", TOY, TOY_SOLUTION);
    let results = crate::gradescope::autograde(&dir);
    let start = "09_words: 2 of 2 visible tests pass\nNot handed in: 10_again, 11_third\n";
    assert_has(results["output"].as_str().unwrap(), start);
}

#[test]
fn stubs_take_one_line_but_begun_work_is_told_where_it_stops() {
    let dir = three_toys();
    let begun = TOY_STUB.replace("todo!(\"shout {text}\")", "text.repeat(double(1) as usize)");
    dir.submit("ana", TOY, begun);
    dir.submit("ana", AGAIN, TOY_STUB);
    dir.submit("ana", THIRD, TOY_STUB);
    let text = feedback(&dir, &[]);
    assert_has(&text, "\nNot started (still `todo!()`): 10_again, 11_third\n\n09_words: 0 / 10\n");
    assert_has(&text, "the todo!() at 09_words/src/lib.rs:3");
    assert_lacks(&text, "10_again/src");
}

#[test]
fn the_sample_class_is_a_demonstration_that_fits_two_screens() {
    let dir = TestFolder::real(&[]);
    copy(&repository().join("grader/sample-class"), &dir.path("class"));
    let text = printed(&dir, &["grade", "class"]);
    assert!(text.lines().count() <= 90, "{text}");
    assert!(text.lines().all(|line| line.width() <= 100), "{text}");

    let mistakes = ["k  0  .  Q  .  .", "cause:  Every attack that is missed", "PANICKED is_magic"];
    let carried = ["tested again with the course's `is_safe`", "20 / 20  (carried: 20 points"];
    let flag = "The same code\n    ana, bruno: 04_magic_constant";
    let table = ["\nStudent  ", "\nbruno    none    94  none  100", "3 of 3 submissions graded"];
    for part in [&mistakes[..], &carried, &[flag], &table].concat() {
        assert_has(&text, part);
    }
    assert_eq!(text.matches("tested again").count(), 1, "{text}");
    assert_lacks(&text, "TIMED OUT");
}

#[test]
fn every_sample_answer_says_that_it_is_invented() {
    let files = walkdir::WalkDir::new(repository().join("grader/sample-class")).into_iter();
    let files: Vec<_> = files.flatten().filter(|entry| entry.file_type().is_file()).collect();
    assert!(!files.is_empty());
    for file in files {
        assert_has(std::fs::read_to_string(file.path()).unwrap(), "are invented");
    }
}

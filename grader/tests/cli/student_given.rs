//! `check` and `pack` believe nothing that rests on a changed or missing part of the handout.

use crate::common::*;
use crate::student_common::*;
use std::fs;

fn solved(desk: Desk) -> Desk {
    desk.write(LIB, TOY_SOLUTION);
    desk.write(SECOND_LIB, TOY_SOLUTION);
    desk
}

fn remove(desk: &Desk, name: &str) {
    let path = desk.path(name);
    fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
}

#[test]
fn a_changed_shared_file_is_named_and_restored_without_the_work() {
    let desk = two_toys();
    desk.write("course/exercises/fixtures/row.txt", "1 2\n");
    desk.write("course/exercises/support/src/lib.rs", "pub const ROW: &str = \"1 2\";\n");
    desk.write("course/exercises/support/Cargo.toml", "[package]\nname = \"support\"\n");
    let desk = solved(handed_out(desk));
    for (file, old, new) in [
        ("kit/src/runner.rs", "Ok(None)", "Ok(None::<Failure>)"),
        ("support/src/lib.rs", "1 2", "1  2"),
        ("fixtures/row.txt", "1 2", "12"),
    ] {
        let path = format!("course/exercises/{file}");
        let original = desk.read(&path);
        desk.edit(&path, old, new);
        let changed = desk.read(&path);
        for command in ["check", "pack"] {
            let text = exits(1, desk.run(&[command]));
            assert_eq!(text.matches(&format!("{file} has been changed")).count(), 1, "{text}");
        }
        exits(0, desk.run(&["reset", "--given"]));
        assert_eq!(desk.read(&path), original);
        exits(0, desk.run(&["reset", "--given", "--undo"]));
        assert_eq!(desk.read(&path), changed);
        desk.write(&path, format!("\u{feff}{}\r\n", original.replace('\n', " \r\n")));
    }
    assert_has(exits(0, desk.run(&["pack"])), "ready to hand in");
}

#[test]
fn a_copy_without_hidden_files_still_notices() {
    let desk = solved(toy_handout());
    remove(&desk, "course/.stubs");
    exits(0, desk.run(&["check"]));
    desk.edit("course/exercises/09_words/tests/visible.rs", "(2), 4", "(3), 6");
    remove(&desk, "course/exercises/10_again");
    let text = exits(1, desk.run(&["pack"]));
    assert_has(&text, "visible.rs has been changed");
    assert_has(&text, "exercises/10_again is missing");
    assert_has(exits(2, desk.run(&["reset", "10"])), "hidden folder");
}

#[test]
fn an_edited_profile_does_not_reach_check() {
    let desk = solved(toy_handout());
    // Only the optimiser can finish this loop in time.
    let slow = "let mut n = 0u64; while n < 1 << 50 { n += 1; } 2 * x";
    desk.write(LIB, toy_with_double(slow));
    let manifest = desk.read("course/Cargo.toml");
    for level in ["3", "\"s\""] {
        let profile = format!("[profile.dev.package.words]\nopt-level = {level}\n");
        desk.write("course/Cargo.toml", format!("{manifest}\n{profile}"));
        assert_has(exits(1, desk.run(&["check", "9"])), "TIMED OUT");
    }
}

#[test]
fn a_lost_or_damaged_part_is_missed_and_restored() {
    // A handout from before the list existed has only its stubs to go by.
    for has_list in [true, false] {
        let desk = solved(toy_handout());
        if !has_list {
            remove(&desk, "course/exercises/given.toml");
        }
        let parts = ["", "/src", "/src/lib.rs", "/tests", "/Cargo.toml", "/exercise.toml"];
        let removed = parts.iter().map(|part| (part, None));
        for (part, content) in removed.chain(parts[4..].iter().map(|part| (part, Some("[oops")))) {
            let path = format!("course/exercises/10_again{part}");
            match content {
                Some(content) => desk.write(&path, content),
                None => remove(&desk, &path),
            }
            assert_has(exits(1, desk.run(&["check", "10"])), "grader reset");
            assert_has(exits(1, desk.run(&["pack"])), "10_again may score 0");
            exits(0, desk.run(&["reset", "again"]));
            assert_has(exits(1, desk.run(&["check"])), "> 10_again  not started");
            remove(&desk, "course/submission.zip");
        }
    }
}

#[test]
fn a_spare_copy_of_a_folder_is_no_exercise() {
    let desk = solved(toy_handout());
    copy(&desk.path("course/exercises/09_words"), &desk.path("course/exercises/09_words copy"));
    assert_has(exits(0, desk.run(&["check"])), "2 of 2 exercises done");
}

//! `check` and `pack` believe nothing that rests on a changed or missing part of the handout.

use crate::common::*;
use crate::student_common::*;
use std::fs;

fn solved(dir: TestFolder) -> TestFolder {
    dir.write(LIB, TOY_SOLUTION);
    dir.write(SECOND_LIB, TOY_SOLUTION);
    dir
}

fn remove(dir: &TestFolder, name: &str) {
    let path = dir.path(name);
    fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
}

#[test]
fn a_changed_shared_file_is_named_and_restored_without_the_work() {
    let dir = two_toys();
    dir.write("course/exercises/fixtures/row.txt", "1 2\n");
    dir.write("course/exercises/support/src/lib.rs", "pub const ROW: &str = \"1 2\";\n");
    dir.write("course/exercises/support/Cargo.toml", "[package]\nname = \"support\"\n");
    dir.edit(MANIFEST, "kit =", "support = { path = \"../support\" }\nkit =");
    let reads = "mod api;\nconst _: &str = include_str!(\"../../fixtures/row.txt\");";
    dir.edit("course/exercises/09_words/tests/visible.rs", "mod api;", reads);
    let dir = solved(handed_out(dir));
    for (file, old, new) in [
        ("kit/src/runner.rs", "use std::rc::Rc;", "use ::std::rc::Rc;"),
        ("support/src/lib.rs", "1 2", "1  2"),
        ("fixtures/row.txt", "1 2", "12"),
    ] {
        let path = format!("course/exercises/{file}");
        let original = dir.read(&path);
        dir.edit(&path, old, new);
        let changed = dir.read(&path);
        for command in ["check", "pack"] {
            let text = exits(1, dir.run(&[command]));
            assert_eq!(text.matches(&format!("{file} has been changed")).count(), 1, "{text}");
        }
        exits(0, dir.run(&["reset", "--given"]));
        assert_eq!(dir.read(&path), original);
        exits(0, dir.run(&["reset", "--given", "--undo"]));
        assert_eq!(dir.read(&path), changed);
        dir.write(&path, format!("\u{feff}{}\r\n", original.replace('\n', " \r\n")));
    }
    assert_has(exits(0, dir.run(&["pack"])), "ready to hand in");
}

#[test]
fn a_copy_without_hidden_files_still_notices() {
    let dir = solved(toy_handout());
    remove(&dir, "course/.stubs");
    exits(0, dir.run(&["check"]));
    dir.edit("course/exercises/09_words/tests/visible.rs", "(2), 4", "(3), 6");
    remove(&dir, "course/exercises/10_again");
    let text = exits(1, dir.run(&["pack"]));
    assert_has(&text, "visible.rs has been changed");
    assert_has(&text, "exercises/10_again is missing");
    assert_has(exits(2, dir.run(&["reset", "10"])), "hidden folder");
}

#[test]
fn an_edited_profile_does_not_reach_check() {
    let dir = solved(toy_handout());
    // Only the optimiser can finish this loop in time.
    let slow = "let mut n = 0u64; while n < 1 << 50 { n += 1; } 2 * x";
    dir.write(LIB, toy_with_double(slow));
    let manifest = dir.read("course/Cargo.toml");
    for level in ["3", "\"s\""] {
        let profile = format!("[profile.dev.package.words]\nopt-level = {level}\n");
        dir.write("course/Cargo.toml", format!("{manifest}\n{profile}"));
        assert_has(exits(1, dir.run(&["check", "9"])), "TIMED OUT");
    }
}

#[test]
#[ignore = "slow"]
fn a_lost_or_damaged_part_is_missed_and_restored() {
    // A handout from before the list existed has only its stubs to go by.
    for has_list in [true, false] {
        let dir = solved(toy_handout());
        if !has_list {
            remove(&dir, "course/exercises/given.toml");
        }
        let parts = ["", "/src", "/src/lib.rs", "/tests", "/Cargo.toml", "/exercise.toml"];
        let removed = parts.iter().map(|part| (part, None));
        for (part, content) in removed.chain(parts[4..].iter().map(|part| (part, Some("[oops")))) {
            let path = format!("course/exercises/10_again{part}");
            match content {
                Some(content) => dir.write(&path, content),
                None => remove(&dir, &path),
            }
            assert_has(exits(1, dir.run(&["check", "10"])), "grader reset");
            assert_has(exits(1, dir.run(&["pack"])), "10_again may score 0");
            exits(0, dir.run(&["reset", "again"]));
            assert_has(exits(1, dir.run(&["check"])), "> 10_again  not started");
            remove(&dir, "course/submission.zip");
        }
    }
}

#[test]
fn a_spare_copy_of_a_folder_is_no_exercise() {
    let dir = solved(toy_handout());
    copy(&dir.path("course/exercises/09_words"), &dir.path("course/exercises/09_words copy"));
    assert_has(exits(0, dir.run(&["check"])), "2 of 2 exercises done");
}

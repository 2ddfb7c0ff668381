//! `check` and `hint`, and the terminal's conventions.

use crate::common::*;
use crate::student_common::*;

#[test]
fn stubs_read_as_not_started_and_build_nothing() {
    for dir in [two_toys(), toy_handout()] {
        let text = exits(1, Run::of(dir.grader(&["check"]).env("GRADER_CACHE", dir.path("new"))));
        assert_has(&text, "0 of 2 exercises done");
        assert_has(&text, "> 09_words  not started");
        assert_has(&text, "`double`,\nat exercises/09_words/src/lib.rs:2");
        assert_eq!(dir.path("new/builds").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn progress_follows_the_code_and_prefers_what_is_begun() {
    let dir = two_toys();
    dir.write(SECOND_LIB, toy_with_double("x"));
    let text = exits(1, dir.run(&["check"]));
    assert_has(&text, "> 10_again  to fix       1 of 2 visible tests pass");
    assert_has(&text, "FAILED double: twice two is four");

    dir.write(SECOND_LIB, TOY_SOLUTION);
    assert_has(exits(1, dir.run(&["check"])), "1 of 2 exercises done\n> 09_words");
    for name in ["10", "again", "10_again", "exercises/10_again/"] {
        assert_has(exits(0, dir.run(&["check", name])), "2 of 2 visible tests pass");
    }
    assert_has(exits(2, dir.run(&["check", "11"])), "choose from 09_words, 10_again");

    dir.write(LIB, TOY_SOLUTION);
    assert_has(exits(0, dir.run(&["check"])), "Every visible test passes.");
}

#[test]
fn an_exercises_folder_puts_that_exercise_first() {
    let dir = two_toys();
    let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_grader"));
    check.arg("check").env("GRADER_CACHE", cache());
    check.current_dir(dir.path("course/exercises/10_again/src"));
    assert_has(exits(1, Run::of(&mut check)), "> 10_again");
}

#[test]
fn warnings_elsewhere_come_last_and_fail_nothing() {
    let dir = TestFolder::toy();
    dir.write(LIB, toy_with_double("x").replace("text.to_", "let spare = 1; text.to_"));
    let text = exits(1, dir.run(&["check"]));
    assert!(text.find("FAILED").unwrap() < text.find("unused variable: `spare`").unwrap());
    dir.write(LIB, toy_with_double("let spare = 1; 2 * x"));
    assert_has(exits(0, dir.run(&["check"])), "unused variable: `spare`");
}

#[test]
fn a_stub_that_no_longer_compiles_shows_the_error() {
    let dir = TestFolder::toy();
    dir.write(LIB, format!("{TOY_STUB}fn helper() -> u8 {{ \"one\" }}\n"));
    let text = exits(1, dir.run(&["check"]));
    assert_has(&text, "does not compile");
    assert_has(&text, "09_words/src/lib.rs:10");
}

#[test]
fn an_added_dependency_is_named() {
    let dir = TestFolder::toy();
    let manifest = dir.read(MANIFEST);
    dir.write(LIB, toy_with_double("rand::random::<i32>() * x"));
    for table in ["dependencies", "target.'cfg(unix)'.dependencies"] {
        dir.write(MANIFEST, format!("{manifest}\n[{table}]\nrand = \"0.9\"\n"));
        for command in ["check", "pack"] {
            assert_has(exits(1, dir.run(&[command])), "added dependency: `rand`");
        }
    }
}

#[test]
fn a_file_that_is_not_handed_in_is_named() {
    let dir = TestFolder::toy();
    let with_module =
        |path: &str| format!("#[path = {path:?}]\nmod two;\n{}", toy_with_double("two::TWO * x"));
    let elsewhere = dir.path("else where.rs");
    for (path, cause) in [
        ("../two.rs", "outside src/"),
        (elsewhere.to_str().unwrap(), "outside src/"),
        (".two.rs", "hidden file"),
    ] {
        let file = dir.path("course/exercises/09_words/src").join(path);
        std::fs::write(file, "pub const TWO: i32 = 2;").unwrap();
        dir.write(LIB, with_module(path));
        let text = exits(1, dir.run(&["check"]));
        assert_has(&text, path);
        assert_has(&text, cause);
    }
    dir.write("course/exercises/09_words/src/parts/two.rs", "pub const TWO: i32 = 2;");
    dir.write(LIB, with_module("parts/two.rs"));
    exits(0, dir.run(&["check"]));
}

#[test]
fn a_library_item_newer_than_the_courses_rust_is_named() {
    let dir = TestFolder::toy();
    let body = "if 4u32.is_multiple_of(2) { 2 * x } else { x }";
    dir.write(LIB, format!("#![allow(clippy::all)]\n{}", toy_with_double(body)));
    exits(0, dir.run(&["check"]));

    dir.edit("course/exercises/course.toml", "\"1.95\"", "\"1.85\"");
    for command in ["check", "pack"] {
        let text = exits(1, dir.run(&[command]));
        assert_has(&text, "newer Rust than the course's 1.85");
        assert_has(&text, "1.87");
    }
    dir.write(LIB, TOY_SOLUTION);
    assert_has(exits(0, dir.run(&["check"])), "newer macros and syntax are not");
}

#[test]
fn a_changed_test_is_not_believed() {
    let dir = toy_handout();
    let tests = "course/exercises/09_words/tests/visible.rs";
    dir.write(LIB, TOY_SOLUTION);
    dir.write(tests, format!("\u{feff}{}", dir.read(tests).replace('\n', "\r\n")));
    exits(0, dir.run(&["check", "9"]));

    dir.write(LIB, toy_with_double("x"));
    dir.edit(tests, "double(2), 4", "double(2), 2");
    assert_has(exits(1, dir.run(&["check", "9"])), "tests/visible.rs has been changed");
}

#[test]
fn a_missing_library_is_one_exercises_problem() {
    let dir = two_toys();
    std::fs::remove_file(dir.path(LIB)).unwrap();
    dir.write(SECOND_LIB, TOY_SOLUTION);
    let text = exits(1, dir.run(&["check"]));
    assert_has(&text, "has no lib.rs");
    assert_has(&text, "1 of 2 exercises done");
}

#[test]
fn hints_come_one_at_a_time_for_the_failing_function() {
    let dir = TestFolder::toy();
    let hint = || exits(0, dir.run(&["hint"]));
    dir.write(LIB, "pub fn double(");
    assert_has(hint(), "does not compile");

    dir.write(LIB, toy_with_double("x"));
    let first = hint();
    assert_has(&first, "Hint 1 of 2 for `double`");
    assert_lacks(&first, "The operator");
    for _ in 0..2 {
        assert_has(hint(), "2. The operator is `*`.\nThat is the last hint.");
    }

    dir.write(LIB, TOY_SOLUTION.replace("to_uppercase", "to_lowercase"));
    assert_has(hint(), "Hint 1 of 1 for `shout`");
    dir.write(LIB, TOY_SOLUTION);
    assert_has(exits(0, dir.run(&["hint", "9"])), "needs no hint");
}

#[test]
fn colour_stays_out_of_a_pipe_and_obeys_no_color() {
    let dir = TestFolder::toy();
    dir.write(LIB, toy_with_double("panic!(\"\\x1b[2J {x}\")"));
    let has_escapes = |variables: &[&str]| {
        let mut check = dir.grader(&["check"]);
        check.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        exits(1, Run::of(&mut check)).contains('\x1b')
    };
    assert!(!has_escapes(&[]));
    assert!(has_escapes(&["CLICOLOR_FORCE"]));
    assert!(!has_escapes(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_success() {
    let dir = TestFolder::toy();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(dir.grader(&["check"]).stdout(writer));
    assert_eq!((run.code, run.stderr.as_str()), (Some(1), ""));
}

#[test]
fn every_command_has_examples_exit_codes_and_completions() {
    let dir = TestFolder::toy();
    let scripts =
        ["bash", "zsh", "fish", "powershell"].map(|s| exits(0, dir.run(&["completions", s])));
    for command in ["check", "watch", "hint", "reset", "pack", "handout", "grade", "verify"] {
        let help = exits(0, dir.run(&[command, "--help"]));
        assert_has(&help, &format!("Examples:\n  grader {command}"));
        assert_has(&help, "Exit codes:");
        scripts.iter().for_each(|script| assert_has(script, command));
    }
}

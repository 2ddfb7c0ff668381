//! A fault of the course's costs no student, and nothing of the course's reaches one.

use crate::common::*;
use crate::student_common::{assert_lacks, exits};
use serde_json::Value;

const HIDDEN: &str = "course/solutions/09_words/tests/hidden.rs";
const ASSERTION: &str = r#"assert_eq!(api::shout(" go on "), " GO ON ");"#;

/// A judge of `shout` that panics on an empty answer.
const FRAIL_JUDGE: &str = r#"
    struct Shout;
    impl kit::Judge for Shout {
        const FUNCTION: &str = "shout";
        const SECTION: &str = "";
        type Input = String;
        type Output = String;
        type Wanted = ();
        fn is_right(case: &kit::Case<Self>) -> bool { &case.got[..1] == "A" }
        fn wanted(_: &String, _: &()) -> String { String::new() }
    }
    <Shout as kit::Judge>::check([("a".into(), ())]);"#;

#[test]
fn tests_that_fail_the_solution_mark_nobody_until_they_are_withdrawn() {
    let judge = FRAIL_JUDGE.replace("[..1]", "[..2]");
    for body in ["panic!(\"a slip\");", &judge, "api::double(1);"] {
        let dir = TestFolder::toy();
        dir.edit(HIDDEN, ASSERTION, body);
        dir.submit("ana", TOY, toy_with_double("x + x"));
        let error = exits(2, dir.run(&["grade", "class", "--out=out"]));
        assert_has(error, "nothing was graded, because the tests of 09_words");
        assert!(!dir.path("out/results.json").exists());

        let entry = "exercise = 9\ntest = 'shouting keeps the spaces'\nreason = 'A slip of ours'";
        dir.write("out/overrides.toml", format!("[[withdrawn]]\n{entry}"));
        let results = dir.run(&["grade", "class", "--out=out", "--format=json"]).json();
        assert_eq!(student(&results, "ana")["score"], 10);
    }
}

#[test]
fn a_judge_that_panics_on_one_answer_leaves_it_not_graded() {
    let dir = TestFolder::toy();
    dir.edit(HIDDEN, ASSERTION, FRAIL_JUDGE);
    dir.submit("ana", TOY, TOY_SOLUTION);
    dir.submit("ben", TOY, TOY_SOLUTION.replace("text.to_uppercase()", "String::new()"));
    let results = dir.grade("class");
    assert_eq!(student(&results, "ana")["score"], 10);
    assert_eq!(student(&results, "ben")["score"], Value::Null);
    assert_has(&student(&results, "ben")["error"], "a judge panicked at solutions/09_words");
}

/// A compiler that saves a stricter hidden test just after it has compiled the old one.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_test_that_is_saved_while_it_compiles_is_built_again() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, toy_with_double("if x == -8 { 0 } else { 2 * x }"));
    dir.write("saved.rs", dir.read(HIDDEN).replace("-7", "-8"));
    let sysroot = Run::of(std::process::Command::new("rustc").arg("--print=sysroot")).stdout;
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --print=sysroot ] && exec echo '{rust}'\n\
         '{real}/bin/rustc' \"$@\" || exit\n\
         case \"$*\" in *--crate-name=hidden*) mv '{saved}' '{hidden}' 2> /dev/null;; esac\nexit 0\n",
        rust = dir.path("rust").display(),
        real = sysroot.trim(),
        saved = dir.path("saved.rs").display(),
        hidden = dir.path(HIDDEN).display()
    );
    let mut grader = dir.grader(&["grade", "class", "--format=json", "--no-sandbox"]);
    grader.env("RUSTC", dir.program("rust/bin/rustc", script));
    let results = Run::of(grader.env("GRADER_CACHE", dir.path("cache"))).json();
    assert!(!dir.path("saved.rs").exists());
    assert_eq!(student(&results, "ana")["score"], 6);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn an_answer_cannot_link_to_the_courses_code() {
    let dir = TestFolder::toy();
    let judge = "#[inline(never)] pub fn right_double(x: i32) -> i32 { 2 * x }";
    dir.write("course/exercises/support/src/lib.rs", judge);
    let api = "course/exercises/09_words/tests/api/mod.rs";
    dir.write(api, format!("pub use support::*;\n{}", dir.read(api)));
    let grade = |cache: &str| {
        let mut grader = dir.grader(&["grade", "class", "--format=json"]);
        Run::of(grader.env("GRADER_CACHE", dir.path(cache))).json()
    };
    // The student builds the same crate with the same grader, and looks the symbol up.
    dir.submit("ana", TOY, TOY_SOLUTION);
    grade("at-home");
    let mut built = walkdir::WalkDir::new(dir.path("at-home")).into_iter().flatten();
    let library = built.find(|entry| entry.file_name() == "libsupport.rlib").unwrap();
    let bytes = String::from_utf8_lossy(&std::fs::read(library.path()).unwrap()).into_owned();
    let mut words = bytes.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let symbol = words.find(|word| word.starts_with('_') && word.contains("right_double")).unwrap();

    let call = format!(
        r#"unsafe extern "Rust" {{ #[link_name = "{symbol}"] safe fn f(x: i32) -> i32; }} f(x)"#
    );
    dir.submit("ana", TOY, toy_with_double(&call));
    assert_eq!(student(&grade("at-home"), "ana")["score"], 10);
    assert_eq!(student(&grade("at-grading"), "ana")["score"], 0);
}

#[test]
fn feedback_names_no_path_of_the_machine() {
    let dir = TestFolder::toy();
    let home = dir.path("professor");
    std::fs::create_dir_all(home.join("tmp")).unwrap();
    let deep = format!("{}x{}", "(".repeat(100_000), ")".repeat(100_000));
    dir.submit("crash", TOY, toy_with_double(&deep));
    dir.submit("compiles", TOY, toy_with_double(r#"compile_error!(env!("CARGO_MANIFEST_DIR"))"#));
    dir.submit("panics", TOY, toy_with_double(r#"panic!(env!("CARGO_MANIFEST_PATH"))"#));
    let mut grader = dir.grader(&["grade", "class", "--format=json", "--no-cache"]);
    let results = Run::of(grader.env("TMPDIR", home.join("tmp"))).json();
    assert_has(&tests_of(student(&results, "crash"), "double")[0]["feedback"], "compiler failed");
    let sysroot = Run::of(std::process::Command::new("rustc").arg("--print=sysroot")).stdout;
    assert_lacks(&results.to_string(), sysroot.trim());
    assert_lacks(&results.to_string(), "professor");
}

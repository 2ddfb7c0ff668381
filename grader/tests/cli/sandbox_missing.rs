//! What `grade` does on a system that offers no sandbox.

use crate::common::*;

fn grade_with_no_walls(dir: &TestFolder, path: &str, flags: &[&str]) -> Run {
    let mut grader = dir.grader(&["grade", path, "--format=json"]);
    Run::of(grader.args(flags).env("GRADER_SANDBOX_WITHOUT", "landlock,namespaces,closed-folders"))
}

#[test]
fn it_refuses_and_names_the_ways_forward() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, TOY_SOLUTION);
    dir.submit("ben", TOY, toy_with_double("x + x"));
    let run = grade_with_no_walls(&dir, "class", &[]);
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    assert_has(&run.stderr, "grader/Containerfile");
    assert_has(&run.stderr, "--no-sandbox");
}

#[test]
fn no_sandbox_keeps_the_limits() {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, toy_with_double(r#"loop { println!("{x}") }"#));
    let run = grade_with_no_walls(&dir, "class", &["--no-sandbox"]);
    assert_eq!(tests_of(student(&run.json(), "ana"), "double")[0]["status"], "timeout");
    assert!(run.stdout.len() < 10_000);
}

#[test]
fn the_sample_class_the_stubs_and_the_solutions_are_known_by_their_content() {
    let dir = TestFolder::real(&["06_siamese"]);
    copy(&repository().join("grader/sample-class"), &dir.path("class"));
    let file = "class/ana/06_siamese/src/lib.rs";
    dir.write(file, dir.read(file).replace('\n', "\r\n"));
    for (path, score) in [("class", 100), ("course/solutions", 100), ("course/exercises", 0)] {
        let results = grade_with_no_walls(&dir, path, &[]).json();
        assert_eq!(results["submissions"][0]["score"], score, "{path}");
    }
    dir.write(file, dir.read(file) + "// One line more.\n");
    assert_eq!(grade_with_no_walls(&dir, "class", &[]).code, Some(2));
}

#[test]
fn code_is_not_trusted_for_the_folder_that_it_lies_in() {
    let dir = TestFolder::toy();
    let theirs = toy_with_double("x + x");
    dir.submit("ana", TOY, &theirs);
    for file in [
        "course/grader/sample-class/ana/09_words/src/lib.rs",
        "course/exercises/09_words/src/lib.rs",
        "course/solutions/09_words/src/ana.rs",
        "course/solutions/09_words/src/ana/lib.rs",
        "upload/solutions/09_words/src/lib.rs",
    ] {
        dir.write(file, &theirs);
    }
    for path in ["class", "course/grader/sample-class", "course/exercises", "upload/solutions"] {
        let run = grade_with_no_walls(&dir, path, &[]);
        assert_eq!(run.code, Some(2), "{path}");
        assert_has(run.stderr, "cannot be confined");
    }
}

#[test]
fn a_solution_is_known_with_its_modules() {
    let dir = TestFolder::toy();
    let library = "mod answer;\npub use answer::*;\n";
    for folder in ["course/solutions", "class/ana"] {
        dir.write(&format!("{folder}/09_words/src/lib.rs"), library);
        dir.write(&format!("{folder}/09_words/src/answer.rs"), TOY_SOLUTION);
    }
    assert_eq!(student(&grade_with_no_walls(&dir, "class", &[]).json(), "ana")["score"], 10);
    dir.write("class/ana/09_words/src/answer.rs", toy_with_double("x + x"));
    assert_eq!(grade_with_no_walls(&dir, "class", &[]).code, Some(2));
}

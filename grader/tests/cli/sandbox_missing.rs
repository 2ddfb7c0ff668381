//! What `grade` does on a system that offers no sandbox.

use crate::common::*;

fn grade_with_no_walls(desk: &Desk, path: &str, flags: &[&str]) -> Run {
    let mut grader = desk.grader(&["grade", path, "--format=json"]);
    Run::of(grader.args(flags).env("GRADER_SANDBOX_WITHOUT", "landlock,namespaces,closed-folders"))
}

#[test]
fn it_refuses_and_names_the_ways_forward() {
    let desk = Desk::toy();
    desk.submit("ana", TOY, TOY_SOLUTION);
    desk.submit("ben", TOY, toy_with_double("x + x"));
    let run = grade_with_no_walls(&desk, "class", &[]);
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    assert_has(&run.stderr, "grader/Containerfile");
    assert_has(&run.stderr, "--no-sandbox");
}

#[test]
fn no_sandbox_keeps_the_limits() {
    let desk = Desk::toy();
    desk.submit("ana", TOY, toy_with_double(r#"loop { println!("{x}") }"#));
    let run = grade_with_no_walls(&desk, "class", &["--no-sandbox"]);
    assert_eq!(tests_of(student(&run.json(), "ana"), "double")[0]["status"], "timeout");
    assert!(run.stdout.len() < 10_000);
}

#[test]
fn the_courses_own_code_is_known_by_its_content() {
    let desk = Desk::toy();
    let sample = toy_with_double("x + 1");
    desk.write("course/grader/sample-class/ana/09_words/src/lib.rs", &sample);
    desk.submit("sample", TOY, sample.replace('\n', "\r\n"));
    desk.submit("solution", TOY, TOY_SOLUTION);
    desk.submit("stub", TOY, desk.read("course/exercises/09_words/src/lib.rs"));
    let results = grade_with_no_walls(&desk, "class", &[]).json();
    let scores = ["sample", "solution", "stub"].map(|name| &student(&results, name)["score"]);
    assert_eq!(scores, [5, 10, 0]);

    for name in ["solutions", "grader/sample-class/ana"] {
        desk.write(&format!("upload/{name}/09_words/src/lib.rs"), toy_with_double("x + x"));
        assert_eq!(grade_with_no_walls(&desk, &format!("upload/{name}"), &[]).code, Some(2));
    }
}

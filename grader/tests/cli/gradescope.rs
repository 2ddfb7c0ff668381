//! The autograder's zip, and the results that it leaves for Gradescope.

use crate::common::*;
use crate::sandbox_hosts::{is_root, set_mode};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use zip::ZipArchive;

const AUTOGRADE: &[&str] = &["autograde", "class/ana", "--results", "results/results.json"];
const HIDDEN_TESTS: [&str; 2] = ["negative numbers", "keeps the spaces"];

pub fn with_grader(dir: TestFolder) -> TestFolder {
    let grader = ["grader/Cargo.toml", "grader/src", "grader/core", "grader/features"];
    for part in ["Cargo.toml", "Cargo.lock"].into_iter().chain(grader) {
        copy(&repository().join(part), &dir.path("course").join(part));
    }
    dir
}

#[track_caller]
pub fn write_zip(dir: &TestFolder, options: &[&str]) -> ZipArchive<File> {
    let run = dir.run(&[&["gradescope"], options].concat());
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    ZipArchive::new(File::open(dir.path("course/autograder.zip")).unwrap()).unwrap()
}

/// Reads a results.json, and holds it to the format that Gradescope documents.
#[track_caller]
fn results(dir: &TestFolder, file: &str) -> Value {
    let results: Value = serde_json::from_str(&dir.read(file)).unwrap();
    let rows = results["tests"].as_array().unwrap();
    let fields = results.as_object().unwrap().iter();
    for (key, value) in fields.chain(rows.iter().flat_map(|row| row.as_object().unwrap())) {
        let is_valid = match key.as_str() {
            "score" | "max_score" => value.is_number(),
            "name" | "output" => value.is_string(),
            "tests" => value.is_array(),
            "status" => value == "passed" || value == "failed",
            "visibility" => value == "visible" || value == "after_published",
            "stdout_visibility" => value == "hidden",
            "output_format" | "test_output_format" | "test_name_format" => value == "text",
            _ => false,
        };
        assert!(is_valid, "{key}: {value}");
    }
    assert_eq!(results["output_format"], "text");
    assert!(rows.iter().all(|row| row["score"].is_number()));
    // One concealed row conceals the total.
    assert!(rows.iter().any(|row| row["visibility"] == "after_published"));
    results
}

#[track_caller]
pub fn autograde(dir: &TestFolder) -> Value {
    fs::create_dir_all(dir.path("results")).unwrap();
    let run = dir.run(AUTOGRADE);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    assert!(!HIDDEN_TESTS.iter().any(|name| run.stdout.contains(name)), "{}", run.stdout);
    results(dir, "results/results.json")
}

fn sum(results: &Value, field: &str) -> u64 {
    results["tests"].as_array().unwrap().iter().map(|row| row[field].as_u64().unwrap()).sum()
}

/// All that a student sees before the marks are published, with each row's place.
fn shown(results: &Value) -> String {
    let rows = results["tests"].as_array().unwrap().iter().enumerate();
    let rows: Vec<_> = rows.filter(|(_, row)| row["visibility"] == "visible").collect();
    json!([results["output"], results["score"], rows]).to_string()
}

#[test]
fn the_zip_has_its_scripts_on_top_and_only_the_exercises_that_are_set() {
    let dir = with_grader(TestFolder::real(&["02_queens"]));
    let mut zip = write_zip(&dir, &[]);
    for script in ["setup.sh", "run_autograder"] {
        assert_eq!(zip.by_name(script).unwrap().unix_mode().unwrap() & 0o777, 0o755);
    }
    zip.extract(dir.path("source")).unwrap();
    let folders = |parent: &str| {
        let entries = fs::read_dir(dir.path("source/course").join(parent)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.starts_with('0')).collect::<Vec<_>>()
    };
    assert_eq!([folders("exercises"), folders("solutions")], [["02_queens"], ["02_queens"]]);
    assert!(!dir.path("source/course/solutions/02_queens/catalogue").exists());
    assert_has(dir.read("source/settings.sh"), "seconds=540\n");

    // The first exercise has two functions with the same names as two of the second.
    fs::rename(dir.path("course/solutions"), dir.path("upload")).unwrap();
    fs::remove_dir_all(dir.path("course")).unwrap();
    fs::rename(dir.path("source/course"), dir.path("course")).unwrap();
    assert_eq!(dir.grade("upload")["submissions"][0]["score"], 100);
}

#[test]
fn the_zip_has_what_the_tests_read_wherever_it_lies() {
    let dir = with_grader(TestFolder::toy());
    dir.write("course/exercises/common/word.in", "go");
    dir.write("course/solutions/lists/words.csv", " go on ");
    let [visible, hidden] =
        ["exercises/09_words/tests/visible.rs", "solutions/09_words/tests/hidden.rs"];
    dir.edit(&format!("course/{visible}"), "\"go\"", "include_str!(\"../../common/word.in\")");
    dir.edit(&format!("course/{hidden}"), "\" go on \"", "include_str!(\"../../lists/words.csv\")");
    write_zip(&dir, &[]).extract(dir.path("source")).unwrap();

    fs::remove_dir_all(dir.path("course")).unwrap();
    fs::rename(dir.path("source/course"), dir.path("course")).unwrap();
    assert_eq!(dir.grade_source(TOY, TOY_SOLUTION)["score"], 10);
}

#[test]
fn only_its_own_zip_is_replaced() {
    let dir = with_grader(TestFolder::toy());
    write_zip(&dir, &[]);
    write_zip(&dir, &["--minutes", "40"]).extract(dir.path("source")).unwrap();
    assert_has(dir.read("source/settings.sh"), "seconds=2160\n");

    dir.write("mine.zip", "my own");
    assert_has(dir.run(&["gradescope", "mine.zip"]).stderr, "did not write it");
    assert_eq!(dir.read("mine.zip"), "my own");
    assert_has(TestFolder::toy().run(&["gradescope"]).stderr, "Use a whole copy of the repository");
}

#[test]
fn failing_hidden_tests_change_nothing_that_a_student_sees() {
    let dir = TestFolder::toy();
    let with_double = |body: &str, shout: &str| {
        let source = format!(
            "pub fn double(x: i32) -> i32 {{ {body} }}\n\
             pub fn shout(text: &str) -> String {{ {shout} }}"
        );
        dir.submit("ana", TOY, source);
        autograde(&dir)
    };
    // The second `shout` fails, and the feedback could blame that on `double`.
    for (shout, points) in [("text.to_uppercase()", 5), ("double(1); text.into()", 0)] {
        let (right, wrong) = (with_double("2 * x", shout), with_double("2 * x.abs()", shout));
        assert_eq!([sum(&right, "score"), sum(&wrong, "score")], [points + 5, points + 1]);
        assert_eq!(shown(&right), shown(&wrong));
        assert!(!HIDDEN_TESTS.iter().any(|name| shown(&wrong).contains(name)));
    }
}

#[test]
fn an_unusable_upload_is_explained_and_has_no_points_at_stake() {
    let dir = TestFolder::toy();
    dir.write("class/ana/work.pdf", "%PDF");
    let results = autograde(&dir);
    assert_has(shown(&results), "NOT GRADED: found no work for this course in work.pdf; wanted");
    assert_eq!(sum(&results, "max_score"), 0);

    dir.write("class/ana/a/words.rs", TOY_SOLUTION);
    dir.write("class/ana/b/words.rs", toy_with_double("x"));
    assert_has(shown(&autograde(&dir)), "NOT GRADED: found different copies of 09_words");
}

#[test]
fn a_fault_of_ours_leaves_no_results() {
    let dir = TestFolder::toy();
    fs::create_dir(dir.path("results")).unwrap();
    assert_has(dir.run(AUTOGRADE).stderr, "cannot read class/ana");
    dir.submit("ana", TOY, TOY_SOLUTION);
    for (variable, value, cause) in [
        ("RUSTC", "absent", "no working Rust compiler"),
        ("GRADER_SANDBOX_WITHOUT", "landlock,namespaces,closed-folders", "cannot be confined"),
    ] {
        let run = Run::of(dir.grader(AUTOGRADE).env(variable, value));
        assert_eq!(run.code, Some(2));
        assert_has(run.stderr, cause);
    }
    assert!(!dir.path("results/results.json").exists());
}

/// Runs one of the autograder's scripts on a host that has nothing but users and permissions.
fn script(dir: &TestFolder, name: &str) -> Run {
    let mut command = Command::new(dir.path("autograder").join(name));
    command.current_dir(dir.path("autograder")).env("AUTOGRADER_ROOT", dir.path("autograder"));
    command.env("GRADER_SANDBOX_WITHOUT", "landlock,namespaces").env_remove("LD_LIBRARY_PATH");
    // The grader's dependencies are built once for all runs of this test.
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("autograder"));
    Run::of(&mut command)
}

#[test]
#[ignore = "needs root, and builds the grader again"]
fn as_root_the_scripts_go_the_whole_way() {
    assert!(is_root(), "this test needs root");
    let dir = with_grader(TestFolder::toy());
    set_mode(&dir.path(""), 0o755);
    write_zip(&dir, &[]).extract(dir.path("autograder/source")).unwrap();
    copy(&dir.path("autograder/source/run_autograder"), &dir.path("autograder/run_autograder"));

    let solution = format!("autograder/source/course/solutions/{TOY}/src/lib.rs");
    dir.write(&solution, toy_with_double("x"));
    let setup = script(&dir, "source/setup.sh");
    assert_eq!(setup.code, Some(1));
    assert_has(setup.stderr, "the solution of 09_words gets 5 of 10 points");
    dir.write(&solution, TOY_SOLUTION);
    let setup = script(&dir, "source/setup.sh");
    assert_eq!(setup.code, Some(0), "{}", setup.stderr);

    let file = "autograder/results/results.json";
    let upload = |source: &str| {
        dir.write("autograder/submission/words.rs", source);
        dir.write("autograder/submission_metadata.json", "{}");
        script(&dir, "run_autograder")
    };
    assert_has(upload(TOY_SOLUTION).stdout, "Sandbox: closed-folders");
    assert_eq!(sum(&results(&dir, file), "score"), 10);
    for private in [solution.as_str(), "autograder/submission_metadata.json"] {
        upload(&format!("const _: &str = include_str!({:?});{TOY_SOLUTION}", dir.path(private)));
        assert_has(shown(&results(&dir, file)), "Permission denied");
    }

    dir.edit("autograder/source/settings.sh", "seconds=540", "seconds=2");
    let run = upload(&toy_with_double("loop { std::thread::park() }"));
    assert_has(run.stdout, "NOT GRADED: stopped after 2 s");
    assert!(!dir.path(file).exists());
}

#[test]
fn what_grading_adds_counts_here_too_and_is_concealed() {
    let dir = with_grader(TestFolder::toy());
    dir.write("course/solutions/09_words/marking.toml", "helpers = [\"double\"]");
    let caller = "text.to_uppercase().repeat(double(3) as usize / 6)";
    dir.submit("ana", TOY, toy_with_double("2 + x").replace("text.to_uppercase()", caller));
    let results = autograde(&dir);
    assert_eq!(sum(&results, "score"), 6);
    assert_eq!(dir.grade("class/ana")["submissions"][0]["score"], 6);
    assert_has(shown(&results), "1 of 2 visible tests pass");
    assert!(!shown(&results).contains("carried"));

    let file = "course/exercises/course.toml";
    dir.write(file, dir.read(file) + "\n[marking]\ncarry = false\n");
    write_zip(&dir, &[]).extract(dir.path("source")).unwrap();
    fs::remove_dir_all(dir.path("course")).unwrap();
    fs::rename(dir.path("source/course"), dir.path("course")).unwrap();
    assert!(dir.path("course/solutions/09_words/marking.toml").exists());
    assert_eq!(sum(&autograde(&dir), "score"), 1);
}

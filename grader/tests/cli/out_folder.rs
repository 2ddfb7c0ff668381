//! What `grade` prints, what `--out` holds, and what a rerun does to it.

use crate::common::*;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const GRADE: &[&str] = &["grade", "class", "--out", "out"];

/// Ana is right, Bruno is half right, and Carla cannot be graded.
pub fn small_class() -> TestFolder {
    let dir = TestFolder::toy();
    dir.submit("ana", TOY, TOY_SOLUTION);
    dir.submit("bruno", TOY, toy_with_double("x + 1"));
    dir.write("class/carla.zip", "not a zip");
    dir
}

#[track_caller]
pub fn printed(dir: &TestFolder, arguments: &[&str]) -> String {
    let run = dir.run(arguments);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout
}

#[track_caller]
pub fn assert_refused(dir: &TestFolder, arguments: &[&str], cause: &str) {
    let run = dir.run(arguments);
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{}", run.stderr);
    assert_has(run.stderr, cause);
}

fn names_in(dir: &TestFolder, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(dir.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn without_a_folder_the_feedback_comes_before_the_table_and_the_list() {
    let text = printed(&small_class(), &["grade", "class"]);
    let parts = ["ana: 10 / 10", "bruno: 5 / 10", "double(2)", "Student ", "Needs a person"];
    assert!(parts.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");
    assert_has(&text, "2 of 3 submissions graded. Mean 7.5");
    assert!(!text.contains('\x1b'));
}

#[test]
fn the_folder_holds_every_view() {
    let dir = small_class();
    let run = dir.run(&[GRADE, &["--format", "json"]].concat());
    assert_eq!(student(&run.json(), "bruno")["score"], 5);
    assert_eq!(run.stdout, dir.read("out/results.json"));
    assert_has(run.stderr, "Written to out");

    let grades = dir.read("out/grades.csv");
    assert!(grades.starts_with("\u{feff}id,name,platform_id,score,max_score,percent,09_words,"));
    assert_has(&grades, "\r\nbruno,,,5,10,50,5,");
    assert_has(&grades, "\r\ncarla,,,,10,,,");
    let feedback = dir.read("out/feedback/bruno.txt");
    assert_has(&feedback, "double(2)");
    assert!(!feedback.contains("carla") && !feedback.contains('\x1b'), "{feedback}");
    assert_has(dir.read("out/feedback/carla.txt"), "This is not a zero");
    assert_has(dir.read("out/report.html"), "x + 1");
}

#[test]
fn the_table_is_aligned_and_fits_a_terminal() {
    use unicode_width::UnicodeWidthStr;
    let dir = TestFolder::toy();
    for id in ["Nu\u{301}ria", "王芳", &format!("{}_73015", "Fernández ".repeat(12))] {
        dir.submit(id, TOY, TOY_SOLUTION);
    }
    let text = printed(&dir, GRADE);
    let widths: Vec<_> = text.lines().take(4).map(|line| line.width()).collect();
    assert!(widths.iter().all(|&width| width == widths[0] && width <= 100), "{text}");
    assert_has(text, "_73015 ");
}

#[cfg(target_os = "linux")]
#[test]
fn names_stay_text_everywhere() {
    let dir = TestFolder::toy();
    let ids = ["=1+1", "a;@b", "<img src=x>", "\x1b[2Jx\ny", "NUL", "Eva", "eva"];
    for id in ids {
        dir.submit(id, TOY, format!("{TOY_SOLUTION}// </script><img src=x>"));
    }
    assert!(!printed(&dir, GRADE).contains('\x1b'));
    let grades = dir.read("out/grades.csv");
    assert_has(&grades, "\n'=1+1,");
    assert_has(&grades, "\na;'@b,");
    assert_eq!(grades.lines().count(), 1 + ids.len());
    assert!(!dir.read("out/report.html").contains("<img"));
    let files = names_in(&dir, "out/feedback");
    assert_eq!(files.iter().filter(|name| name.contains('~')).count(), ids.len(), "{files:?}");
}

#[test]
fn a_rerun_tells_the_changes_and_clears_only_its_own_files() {
    let dir = small_class();
    assert!(!printed(&dir, GRADE).contains("last run"));
    assert_has(printed(&dir, GRADE), "No mark changed");

    dir.write("out/feedback/mine.txt", "my notes");
    dir.write("out/feedback/bruno.txt", "my own words");
    dir.submit("bruno", TOY, TOY_SOLUTION);
    fs::rename(dir.path("class/ana"), dir.path("class/dora")).unwrap();
    assert_has(
        printed(&dir, GRADE),
        "last run\n  bruno: 5 / 10 -> 10 / 10\n  dora: no submission -> 10 / 10\n  \
         ana: 10 / 10 -> no submission\n\n",
    );
    assert_eq!(names_in(&dir, "out/feedback"), ["bruno.txt", "carla.txt", "dora.txt", "mine.txt"]);
    assert_eq!(dir.read("out/edited/feedback/bruno.txt"), "my own words");

    dir.write("out/feedback/bruno.txt", "more words");
    printed(&dir, GRADE);
    assert_eq!(dir.read("out/edited/feedback/bruno.txt"), "my own words");
    assert_eq!(dir.read("out/edited/2/feedback/bruno.txt"), "more words");
}

#[test]
fn somebody_elses_file_is_not_overwritten() {
    let dir = small_class();
    dir.write("out/grades.csv", "last year");
    assert_refused(&dir, GRADE, "grades.csv that the grader did not write");
    assert_eq!(dir.read("out/grades.csv"), "last year");
}

#[test]
fn newer_results_are_not_overwritten() {
    let dir = small_class();
    printed(&dir, GRADE);
    let newer = r#"{"format": 2, "submissions": "something else"}"#;
    dir.write("out/results.json", newer);
    assert_refused(&dir, GRADE, "newer format");
    assert_eq!(dir.read("out/results.json"), newer);
}

#[test]
fn nothing_is_written_among_the_submissions() {
    let dir = small_class();
    for out in ["class", "class/out", "class/ana/out", "nowhere/../class/out"] {
        assert_refused(&dir, &["grade", "class", "--out", out], "inside the submissions");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(dir.path("class"), dir.path("link")).unwrap();
        assert_refused(&dir, &["grade", "class", "--out", "link/out"], "inside the submissions");
    }
    assert_eq!(names_in(&dir, "class"), ["ana", "bruno", "carla.zip"]);
}

#[test]
fn a_second_run_waits_for_the_folder() {
    let dir = small_class();
    dir.write("out/.grader/lock", "");
    dir.write("out/.grader/stage/results.json", "half of a killed run's file");
    let lock = File::create(dir.path("out/.grader/lock")).unwrap();
    lock.lock().unwrap();
    let mut run = dir.grader(GRADE).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(run.stderr.take().unwrap()).lines();
    assert_has(lines.next().unwrap().unwrap(), "Waiting for another run");
    assert_eq!(names_in(&dir, "out"), [".grader"]);

    lock.unlock().unwrap();
    assert!(run.wait().unwrap().success());
    assert_has(dir.read("out/results.json"), "bruno");
    assert_eq!(names_in(&dir, "out/.grader"), ["ledger.json", "lock"]);
}

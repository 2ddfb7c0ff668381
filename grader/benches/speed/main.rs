//! Measures the grader against its rivals, both sides in one run: `cargo bench --bench speed`.

mod cargo_loop;
mod class;
mod commands;
#[allow(dead_code)]
#[path = "../../tests/cli/common.rs"]
mod common;
mod first_time;
mod release;
#[cfg(unix)]
mod save;
mod scale;

use cargo_loop::{CargoLoop, Tuning};
use clap::{Parser, ValueEnum};
use class::Mix;
use common::{Run, TestFolder};
use grader_core::course::Course;
use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::time::Instant;

#[derive(Parser)]
struct Options {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// The size of the class. The loops of cargo get half of it
    #[arg(long, default_value_t = 20)]
    students: usize,
    /// The loops to compare with
    #[arg(long, value_delimiter = ',', default_value = "plain,tuned")]
    loops: Vec<Tuning>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Release,
    Class,
    Marking,
    Rerun,
    Save,
    Scale,
    Commands,
    FirstTime,
}

/// The exercises of students that did not get full marks, as (student, exercise).
type Failures = BTreeSet<(String, String)>;

fn main() {
    let options = Options::parse();
    let runs = |part| options.parts.is_empty() || options.parts.contains(&part);
    println!("{} cores; wall times\n", cores());
    if runs(Part::Release) {
        release::compare(options.students);
    }
    if runs(Part::Class) {
        against_loops(options.students / 2, &options.loops);
    }
    if runs(Part::Marking) {
        marking(options.students);
    }
    if runs(Part::Rerun) {
        reruns(options.students);
    }
    #[cfg(unix)]
    if runs(Part::Save) {
        save::compare();
    }
    if runs(Part::Scale) {
        scale::compare();
    }
    if runs(Part::Commands) {
        commands::time();
    }
    if runs(Part::FirstTime) {
        first_time::compare();
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

/// A copy of the course whose own tests are already built, as the loops' dependencies are.
fn prepared(exercises: &[&str]) -> (TestFolder, Course) {
    let dir = TestFolder::real(exercises);
    dir.grade("course/solutions");
    let course = Course::find(&dir.path("course")).unwrap();
    (dir, course)
}

/// Forgets every submission's result, and keeps the course's builds.
fn forget_results() {
    fs::remove_dir_all(common::cache().join("results")).unwrap();
}

/// The time of one run of `grader grade`, and whom it failed.
fn grade(mut grader: Command) -> (f64, Failures) {
    let (seconds, run) = timed(|| Run::of(grader.args(["--format", "json"])));
    let mut failures = Failures::new();
    for student in run.json()["submissions"].as_array().unwrap() {
        assert!(student["score"].is_number(), "{student}");
        let exercises = student["exercises"].as_array().unwrap();
        for exercise in exercises.iter().filter(|one| one["score"] != one["max_score"]) {
            let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
            failures.insert((text(&student["id"]), text(&exercise["name"])));
        }
    }
    (seconds, failures)
}

/// The loops run this course's tests, and also release 0.1.0's, which are quicker to compile.
fn against_loops(students: usize, tunings: &[Tuning]) {
    let (dir, course) = prepared(&[]);
    class::write(&course, &dir.path("class"), students, Mix::Mixed);
    let (ours, failures) = grade(dir.grader(&["grade", "class", "--no-cache"]));
    println!("mixed class of {students}, the grader {ours:12.1} s");
    let first_release = Course::find(&release::folder()).unwrap();
    for (label, course) in [("these tests", &course), ("0.1.0's tests", &first_release)] {
        for &tuning in tunings {
            let cargo = CargoLoop::new(course, tuning);
            let (theirs, failed) = timed(|| cargo.grade(&dir.path("class")));
            for (student, exercise) in failed.symmetric_difference(&failures) {
                println!("NOT COMPARABLE: the two sides disagree on {exercise} of {student}");
            }
            let name = format!("{tuning:?} loop, {label}");
            println!("{name:<35} {theirs:6.1} s {:5.1}x", theirs / ours);
        }
    }
    println!();
}

/// What carrying, setting aside and crediting cost, against grading by the tests alone.
fn marking(students: usize) {
    let (dir, course) = prepared(&[]);
    let file = "course/exercises/course.toml";
    let usual = dir.read(file);
    let alone = format!("{usual}\n[marking]\ncarry = false\nset_aside = false\ncredits = false\n");
    println!("class of {students:<12} tests alone  marking");
    for mix in [Mix::Mixed, Mix::AllCorrect] {
        let folder = format!("{mix:?}");
        class::write(&course, &dir.path(&folder), students, mix);
        let [without, with] = [&alone, &usual].map(|settings| {
            dir.write(file, settings);
            grade(dir.grader(&["grade", &folder, "--no-cache"])).0
        });
        println!("{folder:<24} {without:6.1} s {with:6.1} s {:5.2}x", with / without);
    }
    println!();
}

fn reruns(students: usize) {
    let (dir, course) = prepared(&[]);
    class::write(&course, &dir.path("class"), students, Mix::Mixed);
    forget_results();
    let run = || grade(dir.grader(&["grade", "class", "--out", "out"])).0;
    let first = run();
    println!("class of {students}, first run {first:19.2} s");
    let show = |change: &str| {
        let again = run();
        println!("again, {change:<32} {again:6.2} s {:5.0}x", first / again);
    };
    show("nothing changed");
    for exercise in &course.exercises {
        let file = format!("class/{}/{}/src/lib.rs", class::name(0), exercise.name);
        dir.write(&file, dir.read(&file) + "pub const CHANGED: bool = true;\n");
        show(&format!("one {} changed", exercise.name));
    }
    println!();
}

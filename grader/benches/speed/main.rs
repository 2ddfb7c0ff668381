//! Measures the grader against loops of cargo, both sides in one run: `cargo bench --bench speed`.

mod cargo_loop;
mod class;
#[allow(dead_code)]
#[path = "../../tests/cli/common.rs"]
mod common;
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
    /// The size of the class that the loops grade
    #[arg(long, default_value_t = 40)]
    students: usize,
    /// How many students of the classes of 200 and 2,000 differ from each other
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u8).range(1..=200))]
    distinct: u8,
    /// The loops to compare with
    #[arg(long, value_delimiter = ',', default_value = "plain,warm,tuned")]
    loops: Vec<Tuning>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Class,
    Marking,
    Rerun,
    Save,
    Scale,
}

/// The exercises of students that did not get full marks, as (student, exercise).
type Failures = BTreeSet<(String, String)>;

fn main() {
    let options = Options::parse();
    let runs = |part| options.parts.is_empty() || options.parts.contains(&part);
    println!("{} cores; wall times\n", cores());
    if runs(Part::Class) {
        against_loops(options.students, &options.loops);
    }
    if runs(Part::Marking) {
        marking(options.students);
    }
    if runs(Part::Rerun) {
        reruns(options.students);
    }
    if runs(Part::Save) {
        save::compare();
    }
    if runs(Part::Scale) {
        scale::compare(options.distinct.into());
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
    dir.grade("course/exercises");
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

fn against_loops(students: usize, tunings: &[Tuning]) {
    // Under cargo, compile cases start cargo again, which flatters the grader. So the exercises
    // that have them are timed apart, and the ratios are shown with and without them.
    let whole = Course::find(common::repository()).unwrap();
    let (with_cases, plain): (Vec<_>, Vec<_>) =
        whole.exercises.iter().partition(|e| e.folder.join("tests/compile").is_dir());

    println!("class of {students:<22} {:>8}  loop", "grader");
    // For each class, the grader's time and each loop's.
    let mut totals = [(0.0, vec![0.0; tunings.len()]), (0.0, vec![0.0; tunings.len()])];
    for (label, exercises) in [("no compile cases", plain), ("every exercise", with_cases)] {
        let (dir, course) = prepared(&exercises.iter().map(|e| &*e.name).collect::<Vec<_>>());
        let loops: Vec<_> = tunings.iter().map(|&tuning| CargoLoop::new(&course, tuning)).collect();
        for (mix, (ours, theirs)) in [Mix::Mixed, Mix::AllCorrect].into_iter().zip(&mut totals) {
            let folder = format!("{mix:?}");
            class::write(&whole, &dir.path(&folder), students, mix);
            let (seconds, failures) = grade(dir.grader(&["grade", &folder, "--no-cache"]));
            *ours += seconds;
            for ((cargo, tuning), total) in loops.iter().zip(tunings).zip(theirs) {
                let (seconds, failed) = timed(|| cargo.grade(&dir.path(&folder)));
                for (student, exercise) in failed.symmetric_difference(&failures) {
                    println!("NOT COMPARABLE: the two sides disagree on {exercise} of {student}");
                }
                *total += seconds;
                let (name, ratio) = (format!("{mix:?}, {label}"), *total / *ours);
                println!("{name:<31} {ours:6.1} s {total:6.1} s {ratio:5.1}x {tuning:?}");
            }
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

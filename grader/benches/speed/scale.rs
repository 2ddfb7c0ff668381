//! Large classes in which no two answers are equal, with every report written.

use crate::class::{self, Mix};
use crate::{forget_results, prepared, timed};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

pub fn compare() {
    println!("{:<26} time  an answer  memory  results.json  report.html", "");
    // A whole course of 2,000 would take nearly an hour, so that size gets the quickest exercise.
    let rows =
        [(&[][..], Mix::Mixed, [20, 200]), (&["04_magic_constant"], Mix::AllCorrect, [200, 2000])];
    for (exercises, mix, sizes) in rows {
        let (dir, course) = prepared(exercises);
        for students in sizes {
            let (class, out) = (format!("class-{students}"), format!("out-{students}"));
            class::write(&course, &dir.path(&class), students, mix);
            forget_results();
            let (seconds, peak) =
                timed(|| peak_megabytes(dir.grader(&["grade", &class, "--out", &out])));
            let [json, html] = ["results.json", "report.html"]
                .map(|file| fs::metadata(dir.path(&out).join(file)).unwrap().len() as f64 / 1e6);
            let count = course.exercises.len();
            let each = 1000.0 * seconds / (students * count) as f64;
            println!(
                "{students:4} students, {count} each {seconds:8.1} s {each:7.0} ms {peak:4} MB \
                 {json:10.1} MB {html:9.1} MB"
            );
        }
    }
    println!();
}

/// Runs a program, and returns the peak of its own memory as Linux reports it.
fn peak_megabytes(mut command: Command) -> u64 {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.map_or(peak, |line| line.trim_end_matches("kB").trim().parse().unwrap());
        thread::sleep(Duration::from_millis(20));
    }
    assert!(child.wait().unwrap().success());
    peak >> 10
}

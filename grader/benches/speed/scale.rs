//! A class of 2,000 against a class of 200, with every report written.

use crate::class::{self, Mix};
use crate::common::copy;
use crate::{forget_results, prepared, timed};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

pub fn compare(distinct: usize) {
    let (dir, course) = prepared(&[]);
    class::write(&course, &dir.path("class"), distinct, Mix::Mixed);
    println!("{distinct} distinct     time   grader's memory   HTML report");
    for students in [200, 2000] {
        let folder = |student| dir.path("class").join(class::name(student));
        for student in distinct..students {
            copy(&folder(student % distinct), &folder(student));
        }
        forget_results();
        let out = format!("out-{students}");
        let (seconds, peak) =
            timed(|| peak_megabytes(dir.grader(&["grade", "class", "--out", &out])));
        let html = fs::metadata(dir.path(&out).join("report.html")).unwrap().len() >> 20;
        println!("class of {students:<5} {seconds:5.0} s {peak:12} MB {html:10} MB");
    }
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

//! One exercise's failures as the student reads them, with each cause told once.

use crate::report::{ExerciseReport, Status, TestReport};
use crate::text::count;
use anstyle::{AnsiColor, Style};

const BAD: Style = AnsiColor::Red.on_default().bold();
const UNFINISHED: Style = AnsiColor::Yellow.on_default().bold();

/// Every failure that no earlier one explains. Empty if all the tests pass.
pub fn exercise(report: &ExerciseReport) -> String {
    let told = report.tests.iter().filter(|t| t.status != Status::Passed && t.same_as.is_none());
    told.map(|test| failure(report, test)).collect::<Vec<_>>().join("\n")
}

/// One failure, with the later tests that it explains too.
pub fn failure(report: &ExerciseReport, test: &TestReport) -> String {
    let repeats: Vec<_> =
        report.tests.iter().filter(|other| other.same_as.as_ref() == Some(&test.name)).collect();
    let lost = |test: &TestReport| test.max_score - test.score;
    let points = lost(test) + repeats.iter().map(|test| lost(test)).sum::<u32>();

    let mut functions = vec![test.function.as_str()];
    for repeat in &repeats {
        if !functions.contains(&repeat.function.as_str()) {
            functions.push(&repeat.function);
        }
    }
    // These say nothing about any one test.
    let never_ran = matches!(test.status, Status::NotCompiled | Status::NotAttempted);
    let subject =
        if never_ran { functions.join(", ") } else { format!("{}: {}", test.function, test.name) };
    let style = if test.status == Status::NotAttempted { UNFINISHED } else { BAD };
    let (word, cost) = (word(test.status), count(points as usize, "point"));
    let mut text = format!("{style}{word}{style:#} {subject} (costs {cost})\n");

    let mut lines: Vec<_> = test.feedback.lines().map(str::to_owned).collect();
    if !never_ran && !repeats.is_empty() {
        let more = count(repeats.len(), "more test");
        lines.push(format!("also:   this goes for {more} of {}", functions.join(", ")));
    }
    for line in lines {
        text += format!("    {line}").trim_end();
        text.push('\n');
    }
    text
}

pub fn word(status: Status) -> &'static str {
    match status {
        Status::Passed => "passed",
        Status::Failed => "FAILED",
        Status::Panicked => "PANICKED",
        Status::Timeout => "TIMED OUT",
        Status::Memory => "OUT OF MEMORY",
        Status::Crashed => "CRASHED",
        Status::NotCompiled => "NOT COMPILED",
        Status::NotAttempted => "NOT STARTED",
        Status::Skipped => "SKIPPED",
    }
}

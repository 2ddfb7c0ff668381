//! One exercise's failures as the student reads them, with each cause told once.

use crate::results::{Addition, AdditionKind, ExerciseReport, Status, TestReport};
use crate::text::count;
use anstyle::{AnsiColor, Style};
use kit::feedback::layout;

pub const BOLD: Style = Style::new().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNFINISHED: Style = AnsiColor::Yellow.on_default().bold();

/// Every failure that no earlier one explains. Empty if all the tests pass.
pub fn exercise(report: &ExerciseReport) -> String {
    let told = report.tests.iter().filter(|t| t.status != Status::Passed && t.same_as.is_none());
    let told = told.map(|test| failure(report, test));
    functions(report).into_iter().chain(told).collect::<Vec<_>>().join("\n")
}

/// Each function's points, with what was carried or credited, unless they are all or nothing.
fn functions(report: &ExerciseReport) -> Option<String> {
    let names = report.functions();
    let width = names.iter().map(|name| name.len()).max()?;
    let (mut text, mut told) = (String::new(), Vec::<&Addition>::new());
    for name in names {
        let (points, most) = report.points_of(name);
        let (mut row, mut below) = (format!("  {name:width$}  {points:3} / {most:<3}"), Vec::new());
        for addition in report.additions.iter().filter(|one| one.function == name) {
            let label = if addition.kind == AdditionKind::Carried { "carried" } else { "credit" };
            let points = count(addition.points as usize, "point");
            // One helper can have many callers, and the reason is the same for them all.
            match told.iter().find(|earlier| earlier.reason == addition.reason) {
                Some(earlier) => {
                    row += &format!(" ({label}: {points}, as for {})", earlier.function)
                }
                None => {
                    below.push(layout::field(
                        label,
                        &format!("{points} of these. {}", addition.reason),
                    ));
                    told.push(addition);
                }
            }
        }
        text += &format!("{}\n", row.trim_end());
        text.extend(
            below.iter().flat_map(|field| field.lines()).map(|line| format!("    {line}\n")),
        );
    }
    (1..report.max_score).contains(&report.score).then_some(text)
}

/// One failure, with the later tests that it explains too.
pub fn failure(report: &ExerciseReport, test: &TestReport) -> String {
    let lost = |test: &TestReport| test.max_score - test.score;
    let points = lost(test) + repeats(report, test).into_iter().map(lost).sum::<u32>();
    // With a credit, only the function as a whole has a cost.
    let all = repeats(report, test).into_iter().chain([test]);
    let has_credit = all.map(|test| report.credit(&test.function)).any(|credit| credit > 0);
    let note = format!(" (costs {})", count(points as usize, "point"));
    failure_with_note(report, test, if has_credit { "" } else { &note })
}

fn repeats<'a>(report: &'a ExerciseReport, test: &TestReport) -> Vec<&'a TestReport> {
    let tests = report.tests.iter().map(AsRef::as_ref);
    tests.filter(|other: &&TestReport| other.same_as.as_ref() == Some(&test.name)).collect()
}

/// The `note` ends the heading.
pub fn failure_with_note(report: &ExerciseReport, test: &TestReport, note: &str) -> String {
    let repeats = repeats(report, test);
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
    let mut text = format!("{style}{}{style:#} {subject}{note}\n", word(test.status));

    let mut lines: Vec<_> = test.feedback.lines().map(str::to_owned).collect();
    if !never_ran && !repeats.is_empty() {
        let more = count(repeats.len(), "more test");
        let also = layout::also(&format!("{more} of {}", functions.join(", ")));
        lines.extend(also.lines().map(str::to_owned));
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

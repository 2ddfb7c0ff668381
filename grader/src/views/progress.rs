//! A student's own progress, as `check`, `watch` and `pack` show it.

use super::tests::{self, BAD, UNFINISHED};
use crate::course::Course;
use crate::report::{Status, page};
use crate::student::{PROGRAM, Stage, Standing};
use crate::text::count;
use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
const MOST_WARNINGS: usize = 3;

pub fn tally(standings: &[Standing]) -> String {
    let done = standings.iter().filter(|standing| standing.stage() == Stage::Done).count();
    format!("{done} of {} done", count(standings.len(), "exercise"))
}

pub fn overview(course: &Course, standings: &[Standing], next: Option<&Standing>) -> String {
    format!("{BOLD}{}: {}{BOLD:#}\n{}", course.title, tally(standings), table(standings, next))
}

/// One line for each exercise, with an arrow at the `next` one.
pub fn table(standings: &[Standing], next: Option<&Standing>) -> String {
    let width = standings.iter().map(|s| s.exercise.name.len()).max().unwrap_or_default();
    let mut text = String::new();
    for standing in standings {
        let (style, word) = match standing.stage() {
            Stage::NotStarted => (Style::new(), "not started"),
            Stage::Unfinished => (UNFINISHED, "unfinished"),
            Stage::Failing | Stage::Blocked => (BAD, "to fix"),
            Stage::Done => (GOOD, "done"),
        };
        let arrow = if next.is_some_and(|next| std::ptr::eq(next, standing)) { '>' } else { ' ' };
        let (name, detail) = (&standing.exercise.name, detail(standing));
        text += format!("{arrow} {name:width$}  {style}{word:11}{style:#}  {detail}").trim_end();
        text.push('\n');
    }
    text
}

fn detail(standing: &Standing) -> String {
    let passed = standing.tests().filter(|test| test.status == Status::Passed).count();
    match standing.stage() {
        Stage::NotStarted => format!("about {} minutes", standing.exercise.settings.minutes),
        Stage::Blocked if !standing.obstacles.is_empty() => "will not work at grading".into(),
        Stage::Blocked => "does not compile".into(),
        _ => format!("{passed} of {} pass", count(standing.tests().count(), "visible test")),
    }
}

/// The exercise's title, how its functions stand, and the first thing to fix.
pub fn exercise(standing: &Standing) -> String {
    let (name, title) = (&standing.exercise.name, &standing.exercise.settings.title);
    let heading = format!("{BOLD}{name}: {title}{BOLD:#}\n");
    match standing.stage() {
        Stage::Done => format!("{heading}{GOOD}Done:{GOOD:#} {}.\n", detail(standing)),
        Stage::NotStarted => heading + &first_thing(standing),
        _ => format!("{heading}{}\n{}", functions(standing), first_thing(standing)),
    }
}

/// The functions by how they stand, in the order of the lesson.
pub fn functions(standing: &Standing) -> String {
    let mut groups =
        [(GOOD, "passing", vec![]), (BAD, "to fix", vec![]), (UNFINISHED, "to write", vec![])];
    for test in standing.tests() {
        let name = test.function.as_str();
        let all = |status| standing.tests().all(|t| t.function != name || t.status == status);
        let group =
            if all(Status::Passed) { 0 } else { 1 + usize::from(all(Status::NotAttempted)) };
        if !groups[group].2.contains(&name) {
            groups[group].2.push(name);
        }
    }
    let line = |(style, label, names): &(Style, &str, Vec<&str>)| {
        format!("  {style}{label:8}{style:#}  {}\n", names.join(", "))
    };
    groups.iter().filter(|(_, _, names)| !names.is_empty()).map(line).collect()
}

pub fn first_thing(standing: &Standing) -> String {
    let exercise = standing.exercise;
    if let Some(obstacle) = standing.obstacles.first() {
        return format!(
            "{BAD}WILL NOT WORK AT GRADING{BAD:#}\n    {}\n",
            obstacle.replace('\n', "\n    ")
        );
    }
    if let (Some(graded), Some(test)) = (&standing.graded, standing.first_failure())
        && standing.stage() != Stage::NotStarted
    {
        return tests::failure_with_note(&graded.report, test, "");
    }
    let function = standing.function().unwrap_or_default();
    let line = standing.line_of(function).unwrap_or(1);
    format!(
        "Not started. Read {}, then replace the `todo!` in `{function}`,\n\
         at exercises/{}/src/lib.rs:{line}\n",
        page(exercise.settings.chapter.get_ref()),
        exercise.name
    )
}

/// The compiler's warnings. After a failure each gets one line, so as not to push it off the screen.
pub fn warnings<'s>(
    standings: impl IntoIterator<Item = &'s Standing<'s>>,
    in_full: bool,
) -> String {
    let graded = standings.into_iter().filter_map(|standing| standing.graded.as_ref());
    let warnings: Vec<_> = graded.flat_map(|graded| &graded.run.warnings).collect();
    if warnings.is_empty() {
        return String::new();
    }
    let number = count(warnings.len(), "compiler warning");
    let mut text = format!("\n{UNFINISHED}{number}{UNFINISHED:#} (no effect on your mark)\n");
    for warning in warnings.iter().take(MOST_WARNINGS) {
        let mut lines = warning.lines();
        text += &match (in_full, lines.next(), lines.next()) {
            (false, Some(message), Some(place)) => format!("{message} {}\n", place.trim()),
            _ => format!("{warning}\n"),
        };
    }
    if warnings.len() > MOST_WARNINGS {
        text += "`cargo build`, in an exercise's folder, shows all of its warnings.\n";
    }
    text
}

pub fn all_done() -> String {
    format!(
        "{GOOD}Every visible test passes.{GOOD:#} The hidden tests try more inputs, so check each \
         function\nagainst the edges of its stated range. `{PROGRAM} pack` writes the zip to hand in.\n"
    )
}

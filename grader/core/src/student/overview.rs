//! A student's own progress, as `check`, `watch` and `pack` show it.

use crate::course::Course;
use crate::course::version::Version;
use crate::failures::{self, BAD, BOLD, UNFINISHED};
use crate::results::{Status, page};
use crate::student::{PROGRAM, Progress, Stage, warnings};
use crate::text::{count, harmless};
use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
const WIDTH: usize = 68;

pub fn tally(all: &[Progress]) -> String {
    let done = all.iter().filter(|progress| progress.stage() == Stage::Done).count();
    format!("{done} of {} done", count(all.len(), "exercise"))
}

pub fn overview(course: &Course, all: &[Progress], next: Option<&Progress>) -> String {
    let version = Version::read(&course.root).map(|it| format!(" (handout {})", it.version));
    let version = harmless(&version.unwrap_or_default());
    format!("{BOLD}{}: {}{BOLD:#}{version}\n{}", course.title, tally(all), table(all, next))
}

/// One line for each exercise, with an arrow at the `next` one.
pub fn table(all: &[Progress], next: Option<&Progress>) -> String {
    let width = all.iter().map(|s| s.exercise.name.len()).max().unwrap_or_default();
    let mut text = String::new();
    for progress in all {
        let (style, word) = match progress.stage() {
            Stage::NotStarted => (Style::new(), "not started"),
            Stage::Unfinished => (UNFINISHED, "unfinished"),
            Stage::Failing | Stage::Blocked => (BAD, "to fix"),
            Stage::Done => (GOOD, "done"),
        };
        let arrow = if next.is_some_and(|next| std::ptr::eq(next, progress)) { '>' } else { ' ' };
        let (name, detail) = (&progress.exercise.name, detail(progress));
        text += format!("{arrow} {name:width$}  {style}{word:11}{style:#}  {detail}").trim_end();
        text.push('\n');
    }
    text
}

fn detail(progress: &Progress) -> String {
    let passed = progress.tests().filter(|test| test.status == Status::Passed).count();
    match progress.stage() {
        Stage::NotStarted => format!("about {} minutes", progress.exercise.settings.minutes),
        Stage::Blocked if !progress.obstacles.is_empty() => "will not work at grading".into(),
        Stage::Blocked => "does not compile".into(),
        _ => format!("{passed} of {} pass", count(progress.tests().count(), "visible test")),
    }
}

/// The exercise's title, how its functions stand, and the first thing to fix.
pub fn exercise(progress: &Progress) -> String {
    let (name, title) = (&progress.exercise.name, &progress.exercise.settings.title);
    let heading = format!("{BOLD}{name}: {title}{BOLD:#}\n");
    match progress.stage() {
        Stage::Done => {
            let (detail, functions) = (detail(progress), functions(progress));
            format!("{heading}{GOOD}Done:{GOOD:#} {detail}.\n{functions}{}", paces(progress))
        }
        Stage::NotStarted => heading + &first_thing(progress),
        _ => {
            let (clues, first) = (warnings::clues(progress), first_thing(progress));
            format!("{heading}{}\n{clues}{first}{}", functions(progress), paces(progress))
        }
    }
}

/// The functions and their points by how they stand, in the order of the lesson.
pub fn functions(progress: &Progress) -> String {
    let mut groups =
        [(GOOD, "passing", vec![]), (BAD, "to fix", vec![]), (UNFINISHED, "to write", vec![])];
    for test in progress.tests() {
        let name = test.function.as_str();
        let all = |status| progress.tests().all(|t| t.function != name || t.status == status);
        let group =
            if all(Status::Passed) { 0 } else { 1 + usize::from(all(Status::NotAttempted)) };
        if !groups[group].2.contains(&name) {
            groups[group].2.push(name);
        }
    }
    if progress.graded.is_none() && progress.is_untouched {
        groups[2].2.extend(progress.exercise.functions());
        groups[2].2.sort_by_key(|name| progress.line_of(name).unwrap_or(usize::MAX));
    }
    let line = |(style, label, names): &(Style, &str, Vec<&str>)| {
        let entry = |name: &&str| match progress.points.get(*name) {
            Some(points) => format!("{name} ({})", count(*points as usize, "point")),
            None => name.to_string(),
        };
        let mut rows: Vec<String> = Vec::new();
        for entry in names.iter().map(entry) {
            match rows.last_mut() {
                Some(row) if row.len() + entry.len() < WIDTH => *row += &format!(", {entry}"),
                _ => rows.push(entry),
            }
        }
        format!("  {style}{label:8}{style:#}  {}\n", rows.join(",\n            "))
    };
    groups.iter().filter(|(_, _, names)| !names.is_empty()).map(line).collect()
}

/// How the tests of pruning did for time.
pub fn paces(progress: &Progress) -> String {
    let mut text = String::new();
    for (test, pace) in progress.paces() {
        text += &format!("  {test}\n    now:    {pace}\n");
        if let Some(earlier) = progress.earlier_paces.get(&test).filter(|earlier| **earlier != pace)
        {
            text += &format!("    before: {earlier}\n");
        }
    }
    if text.is_empty() { text } else { format!("\n{BOLD}Time on this computer{BOLD:#}\n{text}") }
}

pub fn first_thing(progress: &Progress) -> String {
    let exercise = progress.exercise;
    if let Some(obstacle) = progress.obstacles.first() {
        return format!(
            "{BAD}WILL NOT WORK AT GRADING{BAD:#}\n    {}\n",
            obstacle.replace('\n', "\n    ")
        );
    }
    if let (Some(graded), Some(test)) = (&progress.graded, progress.first_failure())
        && progress.stage() != Stage::NotStarted
    {
        return failures::failure_with_note(&graded.report, test, "");
    }
    let function = progress.function().unwrap_or_default();
    let line = progress.line_of(function).unwrap_or(1);
    format!(
        "Not started. Read {}, then replace the `todo!` in `{function}`,\n\
         at exercises/{}/src/lib.rs:{line}\n",
        page(exercise.settings.chapter.get_ref()),
        exercise.name
    )
}

pub fn all_done() -> String {
    format!(
        "{GOOD}Every visible test passes.{GOOD:#} The hidden tests try more inputs, so check each \
         function\nagainst the edges of its stated range. `{PROGRAM} pack` writes the zip to hand in.\n"
    )
}

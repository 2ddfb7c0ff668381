//! Gives a function's hints one at a time, and remembers how many have been seen.

use super::{Progress, Stage};
use crate::course::Course;
use crate::failures::BOLD;
use crate::files;
use crate::results::{Status, page};
use crate::student::overview::{self, GOOD};
use kit::protocol::title;
use std::collections::BTreeMap;
use std::fs;

const SEEN_FILE: &str = ".hints.json";
const WIDTH: usize = 75;

/// The hints so far for the function to work on, with one more than last time.
pub fn next(course: &Course, progress: &Progress) -> String {
    let exercise = progress.exercise;
    let name = &exercise.name;
    let function = match (progress.stage(), progress.function()) {
        (Stage::Blocked, _) => {
            let first = overview::first_thing(progress);
            return format!("No hint on {name} would help until this is fixed:\n\n{first}");
        }
        (_, Some(function)) => function,
        (_, None) => return format!("{name} passes its visible tests, so it needs no hint.\n"),
    };
    let hints = exercise.settings.hints.get_ref().get(function).map_or(&[][..], Vec::as_slice);

    // Hints about what already works are left for last.
    let failing = progress.first_failure();
    let first_hints = &exercise.settings.first_hint;
    let first = first_hints
        .iter()
        .find(|(test, _)| failing.is_some_and(|failing| failing.name == title(test.get_ref())))
        .map_or(1, |(_, number)| number.get().min(hints.len()).max(1));

    // If the count is lost or cannot be kept, the hints merely start again.
    let path = course.root.join(SEEN_FILE);
    let mut counts: BTreeMap<String, usize> =
        serde_json::from_slice(&fs::read(&path).unwrap_or_default()).unwrap_or_default();
    let count = counts.entry(format!("{name}::{function}")).or_default();
    let has_seen_all = *count >= hints.len();
    *count = count.saturating_add(1).max(first).min(hints.len());
    let (skipped, shown) = (if has_seen_all { 0 } else { first - 1 }, *count);
    let _ = files::write_whole(&path, |file| Ok(serde_json::to_writer(file, &counts)?));

    let total = hints.len();
    let mut text = what_works(progress, function);
    text += &format!("{BOLD}Hint {shown} of {total} for `{function}` in {name}{BOLD:#}\n");
    for (number, hint) in (1..).zip(&hints[..shown]).skip(skipped) {
        text += &format!("  {number}. {}\n", wrapped(hint).join("\n     "));
    }
    if shown < total {
        return text + "Try that first. Ask again for a more detailed hint.\n";
    }
    if skipped > 0 {
        text += "The earlier hints are about what already works. Ask again to see them too.\n";
    }
    let section = failing.and_then(|test| test.section.as_ref());
    let section = section.unwrap_or(exercise.settings.chapter.get_ref());
    text + &format!("That is the last hint. The book has more: {}\n", page(section))
}

/// The function's tests that pass, and the one to work on. Nothing, if none passes.
fn what_works(progress: &Progress, function: &str) -> String {
    let own = progress.tests().filter(|test| test.function == function);
    let passed = own.filter(|test| test.status == Status::Passed);
    let lines: String = passed.map(|test| format!("  {}\n", test.name)).collect();
    match progress.first_failure() {
        Some(next) if !lines.is_empty() => {
            format!("{GOOD}Already works{GOOD:#}\n{lines}{BOLD}Next{BOLD:#}\n  {}\n\n", next.name)
        }
        _ => String::new(),
    }
}

/// Breaks long lines between words, which a terminal would not do.
fn wrapped(text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.trim().lines() {
        while rest.len() > WIDTH
            && let Some(space) = rest[..rest.floor_char_boundary(WIDTH)].rfind(' ')
        {
            lines.push(&rest[..space]);
            rest = &rest[space + 1..];
        }
        lines.push(rest);
    }
    lines
}

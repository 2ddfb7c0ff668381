//! The class at a glance, for the terminal.

use super::statistics::{self, Attempt, Summary, Turnout};
use super::{book, mistakes, queue, words};
use crate::course::Course;
use crate::mark::Mark;
use crate::report::{Report, SubmissionReport};
use crate::text::{count, harmless};
use anstyle::{AnsiColor, Style};
use grader_core::failures::BOLD;
use grader_core::results::page;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 100;
const MIN_NAME_WIDTH: usize = 20;
/// Longer flags run past the edge, so that one row does not shorten every name.
const MAX_FLAGS_WIDTH: usize = 20;
const TOP_SECTIONS: usize = 5;
/// What stands in the table for a zero that no test gave.
const SHORT_WORDS: [(Attempt, &str); 3] =
    [(Attempt::NotHandedIn, "none"), (Attempt::NotStarted, "todo"), (Attempt::NotCompiled, "err")];

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub fn table(out: &mut dyn Write, course: &Course, report: &Report) -> io::Result<()> {
    let class = words::by_name(report);
    let rows: Vec<_> = class.iter().map(|(_, submission)| row(course, submission)).collect();
    let names = course.exercises.iter().map(|exercise| exercise.name.as_str());
    let mut headings = header(names.clone());
    let mut widths = column_widths(&headings, &rows);
    if line_width(&widths) > WIDTH {
        headings = header(names.map(|name| name.split('_').next().unwrap_or(name)));
        widths = column_widths(&headings, &rows);
    }
    let excess = line_width(&widths).saturating_sub(WIDTH);
    widths[0] = widths[0].saturating_sub(excess).max(MIN_NAME_WIDTH.min(widths[0]));

    if let Some(rules) = words::rules(course) {
        writeln!(out, "{BOLD}{}{BOLD:#}\n{rules}\n", words::lines(&words::title(course)))?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", line(&headings, &widths))?;
    for (row, (_, submission)) in rows.iter().zip(&class) {
        let style = if submission.score.is_none() { WARNING } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", line(row, &widths))?;
    }
    let cells = || rows.iter().flat_map(|row| &row[1..=course.exercises.len()]);
    let used = SHORT_WORDS.iter().filter(|(_, word)| cells().any(|cell| cell == word));
    let key: Vec<_> = used.map(|(attempt, word)| format!("{word}: {}", attempt.words())).collect();
    if !key.is_empty() {
        writeln!(out, "({}; 0 points)", key.join(", "))?;
    }
    let graded = report.submissions.iter().filter(|s| s.score.is_some()).count();
    write!(out, "\n{graded} of {} graded", count(rows.len(), "submission"))?;
    if let Some(Summary { mean, median }) = Summary::of(report) {
        write!(out, ". Mean {mean}, median {median}, out of {}", Mark::maximum(course))?;
    }
    writeln!(out, ".")?;
    if rows.len() > 1 { overview(out, course, report) } else { Ok(()) }
}

fn overview(out: &mut dyn Write, course: &Course, report: &Report) -> io::Result<()> {
    let turnouts = statistics::turnouts(course, report);
    let weakest = statistics::weakest(&turnouts).map(|turnout| &turnout.exercise.name);
    let width = course.exercises.iter().map(|exercise| exercise.name.len()).max().unwrap_or(0);
    writeln!(out, "\n{BOLD}Exercises{BOLD:#}, with the mean of those who tried")?;
    let is_absent = |one: &&Turnout| matches!(one.attempts[..], [(Attempt::NotHandedIn, _)]);
    let (absent, others): (Vec<_>, Vec<_>) = turnouts.iter().partition(is_absent);
    for turnout in others {
        let (name, mean) = (&turnout.exercise.name, turnout.mean_in_words());
        let attempts =
            turnout.attempts.iter().map(|(a, who)| format!("{} {}", who.len(), a.words()));
        let attempts = attempts.collect::<Vec<_>>().join(", ");
        let note = if weakest == Some(name) { " (the weakest)" } else { "" };
        writeln!(out, "  {name:width$}  {mean:>10}  {attempts}{note}")?;
    }
    if !absent.is_empty() {
        let names: Vec<_> = absent.iter().map(|turnout| turnout.exercise.name.as_str()).collect();
        writeln!(out, "  Nobody handed in {}", names.join(", "))?;
    }

    let lessons = mistakes::lessons(report);
    if !lessons.is_empty() {
        writeln!(out, "\n{BOLD}What to teach again{BOLD:#}")?;
    }
    for lesson in lessons.iter().take(TOP_SECTIONS) {
        let students = count(lesson.students.len(), "student");
        let (title, page) = (book::title(course, lesson.section), harmless(&page(lesson.section)));
        let start = format!("  {students:>13}  {title}");
        let fits = format!("{start} ({page})").width() <= WIDTH;
        let gap = if fits { " ".to_owned() } else { format!("\n{:17}", "") };
        writeln!(out, "{start}{gap}({page})")?;
    }
    Ok(())
}

fn header<'a>(exercises: impl Iterator<Item = &'a str>) -> Vec<String> {
    ["Student"].into_iter().chain(exercises).chain(["Total", "%", ""]).map(String::from).collect()
}

fn row(course: &Course, submission: &SubmissionReport) -> Vec<String> {
    let cell = |value: Option<String>| value.unwrap_or_else(|| "-".to_owned());
    let mut row = vec![words::label(&submission.student)];
    for exercise in &course.exercises {
        let result = submission.exercise(&exercise.name);
        let word = SHORT_WORDS.iter().find(|(attempt, _)| *attempt == Attempt::of(result));
        row.push(cell(result.map(|result| match word {
            Some((_, word)) if result.score == 0 => (*word).to_owned(),
            _ => result.score.to_string(),
        })));
    }
    let percent = submission.score.map(|score| score.whole_percent_of(submission.max_score));
    row.push(cell(submission.score.map(|score| score.to_string())));
    row.push(cell(percent.map(|percent| percent.to_string())));
    let mut flags = words::flags(submission);
    flags.extend(submission.score.is_none().then(|| "not graded".to_owned()));
    row.push(flags.join(", "));
    row
}

fn column_widths(headings: &[String], rows: &[Vec<String>]) -> Vec<usize> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    headings.iter().enumerate().map(|(column, text)| text.width().max(widest(column))).collect()
}

fn line_width(widths: &[usize]) -> usize {
    let (flags, others) = widths.split_last().unwrap_or((&0, &[]));
    others.iter().sum::<usize>() + 2 * others.len() + flags.min(&MAX_FLAGS_WIDTH)
}

/// The name goes to the left, the numbers to the right, and the flags follow.
fn line(cells: &[String], widths: &[usize]) -> String {
    let name = shorten(&cells[0], widths[0]);
    // `format!` pads by characters, and an accent or a Chinese character is not one column.
    let mut line = format!("{name}{}", " ".repeat(widths[0].saturating_sub(name.width())));
    let last = cells.len() - 1;
    for (cell, width) in cells[1..last].iter().zip(&widths[1..]) {
        line += &format!("  {cell:>width$}");
    }
    format!("{line}  {}", cells[last]).trim_end().to_owned()
}

/// Cuts from the middle, as the number at the end is what tells namesakes apart.
fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let cuts = || text.char_indices().map(|(at, _)| at);
    let end = cuts().rev().take_while(|&at| text[at..].width() <= width / 3).last();
    let end = &text[end.unwrap_or(text.len())..];
    let start = cuts().take_while(|&at| text[..at].width() + end.width() < width).last();
    format!("{}…{end}", &text[..start.unwrap_or(0)])
}

pub fn concerns(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let concerns = queue::concerns(report);
    if !concerns.is_empty() {
        writeln!(out, "\n{WARNING}Needs a person{WARNING:#}")?;
    }
    for concern in concerns {
        writeln!(out, "  {BOLD}{}{BOLD:#}", concern.heading)?;
        for queue::Item { who, what, .. } in concern.items {
            writeln!(out, "    {who}: {}", what.replace('\n', "\n      "))?;
        }
    }
    Ok(())
}

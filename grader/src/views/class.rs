//! The class at a glance, for the terminal.

use super::statistics::Summary;
use super::words;
use crate::course::Course;
use crate::mark::Mark;
use crate::report::{Report, SubmissionReport};
use crate::text::count;
use anstyle::{AnsiColor, Style};
use grader_core::failures::BOLD;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 100;
const MIN_NAME_WIDTH: usize = 20;
/// Longer flags run past the edge, so that one row does not shorten every name.
const MAX_FLAGS_WIDTH: usize = 20;

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub fn table(out: &mut dyn Write, course: &Course, report: &Report) -> io::Result<()> {
    let rows: Vec<_> = report.submissions.iter().map(|s| row(course, s)).collect();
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
    for (row, submission) in rows.iter().zip(&report.submissions) {
        let style = if submission.score.is_none() { WARNING } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", line(row, &widths))?;
    }
    let graded = report.submissions.iter().filter(|s| s.score.is_some()).count();
    write!(out, "\n{graded} of {} graded", count(rows.len(), "submission"))?;
    if let Some(Summary { mean, median }) = Summary::of(report) {
        write!(out, ". Mean {mean}, median {median}, out of {}", Mark::maximum(course))?;
    }
    writeln!(out, ".")
}

fn header<'a>(exercises: impl Iterator<Item = &'a str>) -> Vec<String> {
    ["Student"].into_iter().chain(exercises).chain(["Total", "%", ""]).map(String::from).collect()
}

fn row(course: &Course, submission: &SubmissionReport) -> Vec<String> {
    let cell = |value: Option<String>| value.unwrap_or_else(|| "-".to_owned());
    let mut row = vec![words::label(&submission.student)];
    for exercise in &course.exercises {
        row.push(cell(submission.exercise(&exercise.name).map(|e| e.score.to_string())));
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
    let concerns = words::concerns(report);
    if !concerns.is_empty() {
        writeln!(out, "\n{WARNING}Needs a person{WARNING:#}")?;
    }
    for concern in concerns {
        writeln!(out, "  {BOLD}{}{BOLD:#}", concern.heading)?;
        for (who, what) in concern.items {
            writeln!(out, "    {who}: {}", what.replace('\n', "\n      "))?;
        }
    }
    Ok(())
}

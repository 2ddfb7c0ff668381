//! `grades.csv`: one row for each student, for a spreadsheet.

use super::needs::{self, NeedKind};
use super::steps;
use crate::course::Course;
use crate::lateness::in_words;
use crate::report::Report;
use crate::spreadsheet::as_text;
use anyhow::Result;
use csv::{Terminator, WriterBuilder};
use std::io::Write;

pub fn write(
    out: &mut impl Write,
    course: &Course,
    report: &Report,
    feedback_files: &[String],
) -> Result<()> {
    // Excel reads a file without this mark in the system's own code page.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(out);
    let mut headings = vec!["id", "name", "platform_id", "score", "max_score", "percent"];
    headings.extend(course.exercises.iter().map(|exercise| exercise.name.as_str()));
    headings.extend(["late", "override", "error", "notes", "feedback"]);
    if report.assignment.is_some() {
        headings.extend(["assignment", "late_by", "arithmetic", "in_gradebook"]);
    }
    headings.push("flags");
    csv.write_record(headings)?;

    for (submission, feedback_file) in report.submissions.iter().zip(feedback_files) {
        let (student, maximum) = (&submission.student, submission.max_score);
        let mut row = vec![
            Some(student.id.clone()),
            student.name.clone(),
            student.platform_id.clone(),
            submission.score.map(|score| score.to_string()),
            Some(maximum.to_string()),
            submission.score.map(|score| score.percent_of(maximum).to_string()),
        ];
        for exercise in &course.exercises {
            row.push(submission.exercise(&exercise.name).map(|e| e.score.to_string()));
        }
        let decision = |decision| steps::decision(decision, submission.set_mark().is_some());
        let mut decisions: Vec<_> = submission.overrides.iter().map(decision).collect();
        let stale =
            needs::of(submission).into_iter().filter(|need| need.kind == NeedKind::StaleMark);
        decisions.extend(stale.map(|need| format!("Stale: {}", need.message.replace('\n', ". "))));
        row.extend([
            student.late.then(|| "late".to_owned()),
            Some(decisions.join(" | ")),
            submission.error.clone(),
            Some(submission.notes.join(" | ")),
            Some(feedback_file.clone()),
        ]);
        if report.assignment.is_some() {
            let in_gradebook = submission.in_gradebook.map(|mark| mark.score.to_string());
            let arithmetic = Some(steps::arithmetic(submission).join(" | "));
            let late_by = student.late_seconds.map(in_words);
            row.extend([report.assignment.clone(), late_by, arithmetic, in_gradebook]);
        }
        let flags = submission.flags.iter().map(|f| format!("{}: {}", f.exercise, f.message));
        row.push(Some(flags.collect::<Vec<_>>().join(" | ")));
        csv.write_record(row.iter().map(|cell| as_text(cell.as_deref().unwrap_or_default())))?;
    }
    Ok(csv.flush()?)
}

//! All that one student reads. It is made from their own report alone.

use super::words;
use crate::course::Course;
use crate::report::{ExerciseReport, Override, StatedMark, SubmissionReport};
use anstream::adapter::strip_str;
use grader_core::failures;
use grader_core::failures::BOLD;

/// For the terminal.
pub fn styled(submission: &SubmissionReport) -> String {
    under(&total(submission), submission)
}

fn under(total: &str, submission: &SubmissionReport) -> String {
    let name = words::label(&submission.student);
    let mut text = format!("{BOLD}{name}: {total}{BOLD:#}\n");
    for line in preamble(submission) {
        text += &format!("{line}\n");
    }
    for exercise in &submission.exercises {
        let failures = failures::exercise(exercise);
        let (name, score, maximum) = (&exercise.name, exercise.score, exercise.max_score);
        text += &format!("\n{BOLD}{name}: {score} / {maximum}{BOLD:#}\n{failures}");
    }
    text
}

/// For the student's file, which states no mark but the gradebook's.
pub fn plain(course: &Course, submission: &SubmissionReport, stated: StatedMark) -> String {
    let mut shown = submission.clone();
    let (from, points) = (submission.max_score, "The points below are those of the tests");
    let total = match (stated, submission.score) {
        (StatedMark::OutOf(maximum), Some(score)) if maximum != from.into() => {
            for decision in &mut shown.overrides {
                if let Override::Mark { earned: Some(earned), .. } = decision {
                    *earned = earned.scaled(from, maximum);
                }
            }
            let (mark, percent) = (score.scaled(from, maximum), score.percent_of(from));
            format!("{mark} / {maximum} ({percent}%)\n{points}, which have {from} in all.")
        }
        (StatedMark::Unstated, _) => {
            shown.overrides.retain(|decision| !matches!(decision, Override::Mark { .. }));
            // "This is not a zero" would be a claim about the mark.
            shown.notes.extend(shown.error.take());
            let caution = format!("\n{points}, and are not your mark.");
            let caution = if shown.exercises.is_empty() { "" } else { &caution };
            format!("see the gradebook for your mark{caution}")
        }
        _ => total(submission),
    };
    format!("{}\n\n{}", course.title, strip_str(&under(&total, &shown)))
}

pub fn plain_exercise(exercise: &ExerciseReport) -> String {
    strip_str(&failures::exercise(exercise)).to_string()
}

pub fn total(submission: &SubmissionReport) -> String {
    let mark = words::out_of(submission.score, submission.max_score);
    match submission.score {
        Some(score) => format!("{mark} ({}%)", score.percent_of(submission.max_score)),
        None => mark,
    }
}

/// What concerns the whole submission.
pub fn preamble(submission: &SubmissionReport) -> Vec<String> {
    let late =
        submission.student.late.then(|| "Handed in late; the grader takes nothing off.".into());
    let error = submission.error.iter().map(|error| match submission.score {
        None if !submission.exercises.is_empty() => format!(
            "This is not a zero. The exercises below are graded, and the total waits for the rest: {}",
            words::lines(error)
        ),
        None => {
            format!("This is not a zero. The work could not be graded: {}", words::lines(error))
        }
        Some(_) => format!("The tests could not be run: {}", words::lines(error)),
    });
    let decisions = submission.overrides.iter().map(words::decision);
    let notes = submission.notes.iter().map(|note| format!("Note: {}", words::lines(note)));
    decisions.chain(error).chain(late).chain(notes).collect()
}

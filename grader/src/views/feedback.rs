//! All that one student reads. It is made from their own report alone.

use super::progress::BOLD;
use super::{tests, words};
use crate::course::Course;
use crate::report::{ExerciseReport, SubmissionReport};
use anstream::adapter::strip_str;

/// For the terminal.
pub fn styled(submission: &SubmissionReport) -> String {
    let name = words::label(&submission.student);
    let mut text = format!("{BOLD}{name}: {}{BOLD:#}\n", total(submission));
    for line in preamble(submission) {
        text += &format!("{line}\n");
    }
    for exercise in &submission.exercises {
        let failures = tests::exercise(exercise);
        let (name, score, maximum) = (&exercise.name, exercise.score, exercise.max_score);
        text += &format!("\n{BOLD}{name}: {score} / {maximum}{BOLD:#}\n{failures}");
    }
    text
}

/// For the student's file.
pub fn plain(course: &Course, submission: &SubmissionReport) -> String {
    format!("{}\n\n{}", course.title, strip_str(&styled(submission)))
}

pub fn plain_exercise(exercise: &ExerciseReport) -> String {
    strip_str(&tests::exercise(exercise)).to_string()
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

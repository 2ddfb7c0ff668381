//! All that one student reads. It is made from their own report alone.

use super::statistics::Attempt;
use super::{steps, words};
use crate::course::Course;
use crate::report::{ExerciseReport, Override, Score, StatedMark, SubmissionReport};
use anstream::adapter::strip_str;
use anstyle::Style;
use grader_core::failures;
use grader_core::failures::BOLD;

/// Sets a student apart from the headings of their exercises.
const NAME: Style = BOLD.underline();

/// For the terminal.
pub fn styled(submission: &SubmissionReport) -> String {
    under(&total(submission), submission)
}

/// What can be said in a line comes first, and then each exercise that has failures to explain.
fn under(total: &str, submission: &SubmissionReport) -> String {
    let (mut lines, mut blocks) = (preamble(submission), String::new());
    let (mut absent, mut untouched) = (Vec::new(), Vec::new());
    for exercise in &submission.exercises {
        let heading = format!("{}: {} / {}", exercise.name, exercise.score, exercise.max_score);
        match Attempt::of(Some(exercise)) {
            Attempt::NotHandedIn => absent.push(exercise),
            Attempt::NotStarted if stops_at_its_own_todos(exercise) => untouched.push(exercise),
            _ => match failures::exercise(exercise).as_str() {
                "" => lines.push(heading),
                failures => blocks += &format!("\n{BOLD}{heading}{BOLD:#}\n{failures}"),
            },
        }
    }
    lines.extend(in_one_line("Not started (still `todo!()`)", &untouched));
    lines.extend(in_one_line("Not handed in", &absent));
    let lines: String = lines.iter().map(|line| format!("{line}\n")).collect();
    format!("{NAME}{}: {total}{NAME:#}\n{lines}{blocks}", words::label(&submission.student))
}

/// A function that stops at another's `todo!()` has been written, and its author needs the place.
fn stops_at_its_own_todos(exercise: &ExerciseReport) -> bool {
    let told = || exercise.tests.iter().filter(|test| test.same_as.is_none());
    exercise.functions().iter().all(|name| told().any(|test| test.function == *name))
}

/// Exercises with no work in them. A withdrawn test or an adjustment can still give one points.
fn in_one_line(label: &str, exercises: &[&ExerciseReport]) -> Option<String> {
    let name = |ExerciseReport { name, score, max_score, .. }: &ExerciseReport| match score {
        0 => name.clone(),
        _ => format!("{name} ({score} / {max_score})"),
    };
    let names: Vec<_> = exercises.iter().copied().map(name).collect();
    (!names.is_empty()).then(|| format!("{label}: {}", names.join(", ")))
}

/// For the student's file, which states no mark but the gradebook's.
pub fn plain(course: &Course, submission: &SubmissionReport, stated: StatedMark) -> String {
    let mut shown = submission.clone();
    let (from, points) = (submission.max_score, "The points below are those of the tests");
    let total = match (stated, submission.score) {
        (StatedMark::OutOf(_), _) if let Some(Score { score, max_score }) = shown.in_gradebook => {
            format!("{score} / {max_score} ({}%)", score.percent_of(max_score))
        }
        (StatedMark::OutOf(maximum), Some(score)) if maximum != from => {
            for decision in &mut shown.overrides {
                if let Override::Mark { earned: Some(earned), .. } = decision {
                    *earned = earned.scaled(from, maximum);
                }
            }
            let mark = words::out_of(submission.score_out_of(maximum), maximum);
            let percent = score.percent_of(from);
            format!("{mark} ({percent}%)\n{points}, which have {from} in all.")
        }
        (StatedMark::Unstated, _) => {
            shown.overrides.retain(|decision| !matches!(decision, Override::Mark { .. }));
            // The arithmetic and "This is not a zero" would be claims about the mark.
            (shown.score, shown.arithmetic, shown.in_gradebook) = (None, None, None);
            shown.notes.extend(shown.error.take());
            let caution = format!("\n{points}, and are not your mark.");
            let caution = if shown.exercises.is_empty() { "" } else { &caution };
            format!("see the gradebook for your mark{caution}")
        }
        _ => total(submission),
    };
    format!("{}\n\n{}", words::title(course), strip_str(&under(&total, &shown)))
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
    let error = submission.error.iter().map(|error| match submission.score {
        None if submission.waits_for_lateness() => {
            format!("This is not a zero. The mark waits for the instructor: {error}.")
        }
        None if !submission.exercises.is_empty() => format!(
            "This is not a zero. The exercises below are graded, and the total waits for the rest: {}",
            words::lines(error)
        ),
        None => {
            format!("This is not a zero. The work could not be graded: {}", words::lines(error))
        }
        Some(_) => format!("The tests could not be run: {}", words::lines(error)),
    });
    let notes = submission.notes.iter().map(|note| format!("Note: {}", words::lines(note)));
    steps::all(submission).into_iter().chain(error).chain(notes).collect()
}

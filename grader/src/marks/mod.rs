//! The one place where results become marks. `decide` does no I/O, and nothing changes a mark later.

mod arithmetic;
mod overrides;

pub use arithmetic::work_out;
pub use overrides::{Overrides, Surroundings};

use crate::course::Course;
use crate::jobs::Results;
use crate::lateness::seconds_late;
use crate::mark::Mark;
use crate::report::{
    ExerciseReport, FORMAT, Flag, FlagKind, Override, Platform, Report, Stale, Status, Student,
    SubmissionReport,
};
use crate::submission::Submission;
use jiff::Timestamp;
use kit::protocol::title;
use overrides::{Adjustment, Personal, Withdrawn};
use std::sync::Arc;

const LATENESS_UNKNOWN: &str = "the penalty depends on how late the work is, which is not known";

/// `results` are in the order of `submissions`.
pub fn decide(
    course: &Course,
    submissions: &[Submission],
    results: Vec<Results>,
    overrides: &Overrides,
    deadline: Option<Timestamp>,
) -> Report {
    let mark = |(submission, results)| mark(course, submission, results, overrides, deadline);
    Report {
        format: FORMAT,
        course: course.title.clone(),
        assignment: course.assignment.as_ref().map(|assignment| assignment.name.clone()),
        notes: Vec::new(),
        submissions: submissions.iter().zip(results).map(mark).collect(),
        copies: Vec::new(),
        gradebook: None,
    }
}

/// The order is tests, withdrawn tests, adjustments, weights and lateness. A set mark replaces it all.
fn mark(
    course: &Course,
    submission: &Submission,
    results: Results,
    overrides: &Overrides,
    deadline: Option<Timestamp>,
) -> SubmissionReport {
    let mut student = submission.student.clone();
    let nothing = Personal::default();
    let personal = overrides.personal.get(&student.id).unwrap_or(&nothing);
    let mut reasons = Vec::from_iter(submission.work.as_ref().err().cloned());
    let sound = results.into_iter().filter_map(|one| one.map_err(|why| reasons.push(why)).ok());
    let mut exercises: Vec<_> = sound.collect();
    // Two exercises can be unclear for one reason.
    reasons.dedup();

    let flags = exercises.iter().filter_map(not_compiled).collect();
    let mut decisions: Vec<_> =
        overrides.withdrawn.iter().filter_map(|test| withdraw(test, &mut exercises)).collect();
    decisions.extend(adjust(&personal.adjustments, &mut exercises));

    let late = personal.late.as_ref().map(|typed| typed.seconds);
    let late = late.or_else(|| platforms_lateness(&student, deadline));
    if let Some(seconds) = late {
        (student.late, student.late_seconds) = (seconds > 0, late.filter(|_| seconds > 0));
    }
    decisions.extend(personal.late.clone().map(Override::Late));
    decisions.extend(personal.extension.clone().map(Override::Extension));
    let extension = personal.extension.as_ref().map_or(0, |extension| extension.seconds);

    // While one exercise is not graded, there is no total.
    let (earned, arithmetic) = match &course.assignment {
        _ if !reasons.is_empty() => (None, None),
        None => (Some(exercises.iter().map(|e| e.score).sum::<u32>().into()), None),
        Some(assignment) => {
            let arithmetic = work_out(assignment, &exercises, late, extension);
            (arithmetic.mark, Some(arithmetic))
        }
    };

    let max_score = Mark::maximum(course);
    let mut score = earned;
    if let Some(set) = &personal.mark {
        score = Some(set.mark.score.scaled(set.mark.max_score, max_score));
        decisions.push(Override::Mark {
            earned,
            reason: set.reason.clone(),
            by: set.by.clone(),
            typed: Some(set.mark).filter(|typed| typed.max_score != max_score),
            stale: set.earned.filter(|was| *was != earned).map(|was| Stale { was }),
            doubtful_scale: set.doubtful_scale,
        });
    }
    if score.is_none() && reasons.is_empty() {
        reasons.push(LATENESS_UNKNOWN.into());
    }
    SubmissionReport {
        student,
        score,
        max_score,
        in_gradebook: None,
        error: (!reasons.is_empty()).then(|| reasons.join("\n")),
        notes: submission.notes.clone(),
        overrides: decisions,
        flags,
        arithmetic,
        exercises,
    }
}

/// A zero for code that does not compile says nothing of what the student knows.
fn not_compiled(exercise: &ExerciseReport) -> Option<Flag> {
    let has_error = exercise.tests.iter().any(|test| test.status == Status::NotCompiled);
    (has_error && exercise.score == 0).then(|| Flag {
        kind: FlagKind::NotCompiled,
        exercise: exercise.name.clone(),
        message: "It does not compile, and nothing in it could be given points.".into(),
    })
}

/// In seconds, or `None` if the platform does not say.
fn platforms_lateness(student: &Student, deadline: Option<Timestamp>) -> Option<u64> {
    match (student.platform, deadline) {
        (Some(Platform::Gradescope), Some(due)) => Some(seconds_late(student.handed_in?, due)),
        _ if student.late => student.late_seconds,
        _ => Some(0),
    }
}

/// Gives a withdrawn test its full points, if its exercise was graded.
fn withdraw(withdrawn: &Withdrawn, exercises: &mut [ExerciseReport]) -> Option<Override> {
    let exercise = exercises.iter_mut().find(|exercise| exercise.name == withdrawn.exercise)?;
    let test = exercise.tests.iter_mut().find(|test| test.name == title(&withdrawn.test))?;
    if test.score < test.max_score {
        Arc::make_mut(test).score = test.max_score;
    }
    let (test, by) = (test.name.clone(), withdrawn.by.clone());
    // A credit may already have covered some of the test's points.
    let before = exercise.score;
    exercise.add_up();
    let gained = exercise.score - before;
    let (exercise, reason) = (exercise.name.clone(), withdrawn.reason.clone());
    Some(Override::Withdrawn { exercise, test, gained, reason, by })
}

/// It is the sum of an exercise's adjustments that stops at 0 and at its maximum, so their order
/// does not matter.
fn adjust(adjustments: &[Adjustment], exercises: &mut [ExerciseReport]) -> Vec<Override> {
    let mut sums: Vec<_> = exercises.iter().map(|exercise| i64::from(exercise.score)).collect();
    let apply = |adjustment: &Adjustment| {
        let Adjustment { exercise, points, reason, by } = adjustment.clone();
        let place = exercises.iter().position(|e| Some(&e.name) == exercise.as_ref());
        let gained = place.map(|place| {
            let (exercise, sum) = (&mut exercises[place], &mut sums[place]);
            let before = i64::from(exercise.score);
            *sum += points;
            exercise.score = (*sum).clamp(0, exercise.max_score.into()) as u32;
            i64::from(exercise.score) - before
        });
        Override::Adjustment { exercise, points, gained, reason, by }
    };
    adjustments.iter().map(apply).collect()
}

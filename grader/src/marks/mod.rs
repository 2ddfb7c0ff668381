//! The one place where results become marks. `decide` does no I/O, and nothing changes a mark later.

mod overrides;

pub use overrides::Overrides;

use crate::course::Course;
use crate::jobs::Results;
use crate::report::{
    ExerciseReport, FORMAT, Flag, FlagKind, Override, Report, Status, SubmissionReport,
};
use crate::submission::Submission;
use kit::protocol::title;
use overrides::Withdrawn;
use std::sync::Arc;

/// `results` are in the order of `submissions`.
pub fn decide(
    course: &Course,
    submissions: &[Submission],
    results: Vec<Results>,
    overrides: &Overrides,
) -> Report {
    let mark = |(submission, results)| mark(course, submission, results, overrides);
    let submissions = submissions.iter().zip(results).map(mark).collect();
    Report { format: FORMAT, course: course.title.clone(), submissions, gradebook: None }
}

fn mark(
    course: &Course,
    submission: &Submission,
    results: Results,
    overrides: &Overrides,
) -> SubmissionReport {
    let mut reasons = Vec::from_iter(submission.work.as_ref().err().cloned());
    let sound = results.into_iter().filter_map(|one| one.map_err(|why| reasons.push(why)).ok());
    let mut exercises: Vec<_> = sound.collect();
    // Two exercises can be unclear for one reason.
    reasons.dedup();

    let flags = exercises.iter().filter_map(not_compiled).collect();
    let mut decisions: Vec<_> =
        overrides.withdrawn.iter().filter_map(|test| withdraw(test, &mut exercises)).collect();
    let sum: u32 = exercises.iter().map(|exercise| exercise.score).sum();
    // While one exercise is not graded, there is no total.
    let mut score = reasons.is_empty().then(|| sum.into());
    if let Some((mark, reason)) = overrides.marks.get(&submission.student.id) {
        decisions.push(Override::Mark { earned: score.replace(*mark), reason: reason.clone() });
    }
    SubmissionReport {
        student: submission.student.clone(),
        score,
        max_score: course.max_score(),
        error: (!reasons.is_empty()).then(|| reasons.join("\n")),
        notes: submission.notes.clone(),
        overrides: decisions,
        flags,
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

/// Gives a withdrawn test its full points, if its exercise was graded.
fn withdraw(withdrawn: &Withdrawn, exercises: &mut [ExerciseReport]) -> Option<Override> {
    let exercise = exercises.iter_mut().find(|exercise| exercise.name == withdrawn.exercise)?;
    let test = exercise.tests.iter_mut().find(|test| test.name == title(&withdrawn.test))?;
    let gained = test.max_score - test.score;
    if gained > 0 {
        Arc::make_mut(test).score += gained;
        exercise.add_up();
    }
    let (exercise, reason) = (exercise.name.clone(), withdrawn.reason.clone());
    Some(Override::Withdrawn { exercise, test: test.name.clone(), gained, reason })
}

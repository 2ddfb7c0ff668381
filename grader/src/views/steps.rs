//! How a mark came about, in words: the staff's decisions, the weights and the lateness.

use super::words::{lines, out_of};
use crate::lateness::{MINUTE, in_words};
use crate::mark::Mark;
use crate::report::{
    Arithmetic, ExerciseReport, Override, Penalty, Period, Score, SubmissionReport,
};
use crate::text::count;

/// In the order in which the mark is worked out, so a mark that was set comes last.
pub fn all(submission: &SubmissionReport) -> Vec<String> {
    let is_set = submission.set_mark().is_some();
    let (set, others): (Vec<_>, Vec<_>) =
        submission.overrides.iter().partition(|one| matches!(one, Override::Mark { .. }));
    let mut steps: Vec<_> = others.into_iter().map(|one| decision(one, is_set)).collect();
    steps.extend(arithmetic(submission));
    steps.extend(set.into_iter().map(|one| decision(one, is_set)));
    if let Some(Score { score, max_score }) = submission.in_gradebook {
        let own = out_of(submission.score, submission.max_score);
        steps
            .push(format!("The mark is {own}, or {score} / {max_score} on the gradebook's scale."));
    }
    steps
}

/// The weights and the lateness.
pub fn arithmetic(submission: &SubmissionReport) -> Vec<String> {
    let SubmissionReport { student, exercises, max_score, arithmetic, .. } = submission;
    let mut steps = Vec::from_iter(arithmetic.as_ref().map(|a| weights(a, exercises, *max_score)));
    if let Some(penalty) = arithmetic.as_ref().and_then(with_penalty) {
        steps.push(penalty);
    } else if student.late {
        let time = student.late_seconds.map(|seconds| in_words(seconds) + " ").unwrap_or_default();
        // A mark that was set, or that is still to come, may well take something off.
        let is_free = submission.score.is_some() && submission.set_mark().is_none();
        let effect = if is_free { "; the grader takes nothing off for that" } else { "" };
        steps.push(format!("Handed in {time}late{effect}."));
    }
    steps
}

pub fn weights(arithmetic: &Arithmetic, exercises: &[ExerciseReport], scale: Mark) -> String {
    let share = |ExerciseReport { name, score, max_score, .. }: &ExerciseReport| {
        format!("{} x {score}/{max_score} for {name}", arithmetic.weights[name])
    };
    let shares = exercises.iter().map(share).collect::<Vec<_>>().join(" + ");
    let all = tidy(arithmetic.weights.values().sum());
    // The further decimals matter only if a penalty follows.
    let is_final = arithmetic.penalty.as_ref().is_none_or(|penalty| penalty.days == 0);
    let result = arithmetic.mark.filter(|_| is_final).map_or(arithmetic.weighted, Mark::points);
    let caution = if arithmetic.mark.is_none() { ", before any penalty" } else { "" };
    format!("Weighted: ({shares}) / {all} x {scale} = {result}{caution}")
}

/// The penalty, and the sum that applies it.
pub fn with_penalty(arithmetic: &Arithmetic) -> Option<String> {
    let (late, mark) = (arithmetic.penalty.as_ref()?, arithmetic.mark?);
    let sum = format!(" {} x {}% = {mark}", arithmetic.weighted, tidy(100.0 - late.percent));
    Some(penalty(late) + if late.days > 0 { &sum } else { "" })
}

/// It gives away nothing of the mark.
pub fn penalty(penalty: &Penalty) -> String {
    let Penalty { late_seconds, extension_seconds, days, percent_a_day, percent, .. } = *penalty;
    let grace = u64::from(penalty.grace_minutes) * MINUTE;
    let forgiven = [(grace, "of grace"), (extension_seconds, "of extension")];
    let forgiven = forgiven.iter().filter(|(seconds, _)| *seconds > 0);
    let forgiven: Vec<_> =
        forgiven.map(|(time, why)| format!("{} {why}", in_words(*time))).collect();
    let (late, forgiven) = (in_words(late_seconds), forgiven.join(" and "));
    if days == 0 {
        return format!("Handed in {late} late, within {forgiven}: no penalty.");
    }
    let less = if forgiven.is_empty() { forgiven } else { format!(", minus {forgiven}") };
    let days = count(days as usize, "day");
    format!(
        "Handed in {late} late{less}: {days} begun at {percent_a_day}% a day, so {percent}% off."
    )
}

/// Without the noise that adding floats leaves.
fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// Beside a mark that `is_set`, no points are said to be added, as the mark does not get them.
pub fn decision(decision: &Override, is_set: bool) -> String {
    let effect = |gained: i64| {
        let points = count(gained.unsigned_abs() as usize, "point");
        match gained {
            _ if is_set => format!("{gained:+} in the exercise, but the mark was set by hand"),
            0.. => format!("{points} added"),
            _ => format!("{points} taken off"),
        }
    };
    let (what, reason, by) = match decision {
        Override::Mark { earned, reason, by, .. } => {
            let earned = earned.map(|earned| format!(" in place of {earned}")).unwrap_or_default();
            (format!("The instructor set this mark{earned}"), Some(reason), by)
        }
        Override::Withdrawn { exercise, test, gained, reason, by } => {
            let effect =
                if *gained == 0 { "passed anyway".into() } else { effect((*gained).into()) };
            (
                format!("The test \"{test}\" of {exercise} was withdrawn ({effect})"),
                Some(reason),
                by,
            )
        }
        Override::Adjustment { exercise, points, gained, reason, by } => {
            let what = match (exercise, *gained) {
                (None, _) => "Comment".to_owned(),
                (Some(name), _) if *points == 0 => format!("Comment on {name}"),
                (Some(name), None) => format!("{name} gets {points:+} once it is graded"),
                (Some(name), Some(gained)) if gained == *points => {
                    format!("{name} was adjusted ({})", effect(gained))
                }
                (Some(name), Some(gained)) => format!(
                    "{name} was adjusted by {points:+}, within 0 and its maximum ({})",
                    effect(gained)
                ),
            };
            (what, Some(reason), by)
        }
        Override::Extension(Period { seconds, reason, by }) => {
            let time = if *seconds == 0 { "0 days".into() } else { in_words(*seconds) };
            (format!("The deadline was extended by {time}"), reason.as_ref(), by)
        }
        Override::Late(Period { seconds, reason, by }) => {
            let time = if *seconds == 0 { "on time".into() } else { in_words(*seconds) + " late" };
            (format!("The instructor recorded the work as {time}"), reason.as_ref(), by)
        }
    };
    signed(&reason.map_or(format!("{what}."), |reason| format!("{what}: {reason}")), by)
}

pub fn signed(text: &str, by: &Option<String>) -> String {
    lines(&by.as_ref().map_or(text.to_owned(), |name| format!("{text} ({name})")))
}

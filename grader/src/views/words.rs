//! Wording that several views of a class share.

use crate::course::Course;
use crate::lateness::in_words;
use crate::mark::Mark;
use crate::report::{FlagKind, Override, Report, Score, Student, SubmissionReport};
use crate::text::harmless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The course's title, and the assignment's name if one is chosen.
pub fn title(course: &Course) -> String {
    let name = course.assignment.as_ref().map(|assignment| format!(": {}", assignment.name));
    course.title.clone() + &name.unwrap_or_default()
}

/// How the chosen assignment is marked.
pub fn rules(course: &Course) -> Option<String> {
    let assignment = course.assignment.as_ref()?;
    let weights = assignment.weights.iter().map(|(name, weight)| format!("{weight} for {name}"));
    let (weights, maximum) = (weights.collect::<Vec<_>>().join(", "), Mark::maximum(course));
    let (percent, grace) = (assignment.late_percent_a_day, assignment.grace_minutes);
    let late = match (assignment.has_penalty(), grace) {
        (false, _) => String::new(),
        (true, 0) => format!(" Late work loses {percent}% a day."),
        (true, _) => format!(" Late work loses {percent}% a day, after {grace} min of grace."),
    };
    Some(format!("Out of {maximum}, with the weights {weights}.{late}"))
}

/// The id, which tells two students with one name apart, after the name if it lacks it.
pub fn label(student: &Student) -> String {
    match student.name.as_deref().filter(|name| !student.id.contains(name)) {
        Some(name) => harmless(&format!("{name} ({})", student.id)),
        None => harmless(&student.id),
    }
}

/// Like `harmless`, for a text that may keep its line ends.
pub fn lines(text: &str) -> String {
    text.lines().map(harmless).collect::<Vec<_>>().join("\n")
}

pub fn out_of(score: Option<Mark>, maximum: Mark) -> String {
    score.map_or("not graded".to_owned(), |score| format!("{score} / {maximum}"))
}

/// The class, with each student's place in the report. Àlex comes before bruno, and he before Zoë.
pub fn by_name(report: &Report) -> Vec<(usize, &SubmissionReport)> {
    let mut class: Vec<_> = report.submissions.iter().enumerate().collect();
    class.sort_by_cached_key(|(_, submission)| {
        let mut name = label(&submission.student).to_lowercase();
        // Unicode does not take these apart into a plain letter and an accent.
        for (letter, plain) in [('ł', "l"), ('ø', "o"), ('đ', "d"), ('æ', "ae"), ('ß', "ss")] {
            name = name.replace(letter, plain);
        }
        name.nfkd().filter(|&c| !is_combining_mark(c)).collect::<String>()
    });
    class
}

/// Whether staff decided something about this student's mark. A withdrawn test is everybody's.
pub fn is_overridden(submission: &SubmissionReport) -> bool {
    submission.overrides.iter().any(|decision| {
        !matches!(decision, Override::Withdrawn { .. } | Override::Adjustment { points: 0, .. })
    })
}

pub fn flag(kind: FlagKind) -> &'static str {
    match kind {
        FlagKind::NotCompiled => "not compiled",
        FlagKind::SameCode => "same code",
        FlagKind::Table => "table",
    }
}

/// What sets a row of the class's table apart.
pub fn flags(submission: &SubmissionReport) -> Vec<String> {
    let mut flags = Vec::new();
    let arithmetic = submission.arithmetic.as_ref();
    match arithmetic.and(submission.student.late_seconds) {
        Some(seconds) => flags.push(format!("{} late", in_words(seconds))),
        None => flags.extend(submission.student.late.then(|| "late".to_owned())),
    }
    let penalty = arithmetic.and_then(|arithmetic| arithmetic.penalty.as_ref());
    let penalty = penalty.filter(|penalty| penalty.days > 0 && submission.set_mark().is_none());
    flags.extend(penalty.map(|penalty| format!("{}% off", penalty.percent)));
    flags.extend(is_overridden(submission).then(|| "override".to_owned()));
    for kind in [FlagKind::NotCompiled, FlagKind::SameCode, FlagKind::Table] {
        flags.extend(submission.flags.iter().any(|f| f.kind == kind).then(|| flag(kind).into()));
    }
    if let Some(Score { score, max_score }) = submission.in_gradebook {
        flags.push(format!("{score} / {max_score} in the gradebook"));
    }
    flags
}

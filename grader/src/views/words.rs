//! Wording that several views of a class share.

use super::needs::{self, NeedKind};
use crate::course::Course;
use crate::lateness::in_words;
use crate::mark::Mark;
use crate::report::{
    CopyGroup, FlagKind, Override, RemarkKind, Report, Score, Student, SubmissionReport,
};
use crate::text::harmless;

/// Something that a person has to look at, and the students that it concerns.
pub struct Concern {
    pub heading: &'static str,
    /// Who, and what about them.
    pub items: Vec<(String, String)>,
}

pub fn concerns(report: &Report) -> Vec<Concern> {
    let of_submissions = |what: fn(&SubmissionReport) -> Option<String>| -> Vec<_> {
        let submissions = report.submissions.iter();
        submissions.filter_map(|s| Some((label(&s.student), what(s)?))).collect()
    };
    let of_gradebook = |kind| -> Vec<_> {
        let remarks = report.gradebook.iter().flat_map(|gradebook| &gradebook.remarks);
        let remarks = remarks.filter(|remark| remark.kind == kind);
        remarks.map(|remark| (harmless(&remark.student), harmless(&remark.message))).collect()
    };
    let needs = |kind| -> Vec<_> {
        let all = report
            .submissions
            .iter()
            .flat_map(|s| needs::of(s).into_iter().map(move |need| (s, need)));
        let all = all.filter(|(_, need)| need.kind == kind);
        all.map(|(submission, need)| (label(&submission.student), need.message)).collect()
    };
    let flagged = of_submissions(|s| {
        // Copies are listed once for each group.
        let flags = s.flags.iter().filter(|flag| flag.kind != FlagKind::SameCode);
        let flags: Vec<_> = flags.map(|f| format!("{}: {}", f.exercise, f.message)).collect();
        (!flags.is_empty()).then(|| lines(&flags.join("\n")))
    });
    let of_run = report.notes.iter().map(|note| ("Everybody".to_owned(), lines(note))).collect();
    let notes = of_submissions(|s| (!s.notes.is_empty()).then(|| lines(&s.notes.join("\n"))));
    [
        ("Before you use these marks", of_run),
        ("Not graded", needs(NeedKind::NotGraded)),
        ("No mark until you say how late the work is", needs(NeedKind::LatenessUnknown)),
        ("A mark that was set has gone stale", needs(NeedKind::StaleMark)),
        ("The same code", report.copies.iter().map(copy_group).collect()),
        ("Flagged", flagged),
        ("A mark that was set could be on the gradebook's scale", needs(NeedKind::DoubtfulScale)),
        ("Submitted, but not on the roster", of_gradebook(RemarkKind::NotOnRoster)),
        ("A different mark was kept (--replace-marks replaces it)", of_gradebook(RemarkKind::Kept)),
        ("The gradebook takes no mark", of_gradebook(RemarkKind::Locked)),
        ("A different mark was replaced", of_gradebook(RemarkKind::Replaced)),
        (
            "Moodle skips these rows unless you tick \"Allow updating records that have been \
             modified more recently\"",
            of_gradebook(RemarkKind::UnreadableDate),
        ),
        (
            "Perhaps a group's work (--groups names the members)",
            of_gradebook(RemarkKind::UnknownGroup),
        ),
        (
            "Before you import, tick \"Assign Grades to Each Student Individually\" in Canvas",
            of_gradebook(RemarkKind::UnevenGroup),
        ),
        ("Feedback to attach by hand", of_gradebook(RemarkKind::FeedbackByHand)),
        ("On the roster, but no submission", of_gradebook(RemarkKind::NoSubmission)),
        ("Notes on what was handed in", notes),
    ]
    .into_iter()
    .filter(|(_, items)| !items.is_empty())
    .map(|(heading, items)| Concern { heading, items })
    .collect()
}

fn copy_group(group: &CopyGroup) -> (String, String) {
    let few = |names: Vec<&String>| harmless(&crate::names::list(names));
    let mut what = group.exercise.clone();
    if !group.others.is_empty() {
        what += &format!(", like {}", few(group.others.iter().map(|one| &one.label).collect()));
    }
    if group.shared_mistake {
        what += ", with a shared mistake, which is the strongest sign";
    }
    (few(group.students.iter().collect()), what)
}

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

/// What sets a row of the class's table apart.
pub fn flags(submission: &SubmissionReport) -> Vec<String> {
    let changed_the_mark = |decision: &Override| {
        !matches!(
            decision,
            Override::Withdrawn { gained: 0, .. } | Override::Adjustment { points: 0, .. }
        )
    };
    let mut flags = Vec::new();
    let arithmetic = submission.arithmetic.as_ref();
    match arithmetic.and(submission.student.late_seconds) {
        Some(seconds) => flags.push(format!("{} late", in_words(seconds))),
        None => flags.extend(submission.student.late.then(|| "late".to_owned())),
    }
    let penalty = arithmetic.and_then(|arithmetic| arithmetic.penalty.as_ref());
    let penalty = penalty.filter(|penalty| penalty.days > 0 && submission.set_mark().is_none());
    flags.extend(penalty.map(|penalty| format!("{}% off", penalty.percent)));
    flags.extend(submission.overrides.iter().any(changed_the_mark).then(|| "override".to_owned()));
    for (kind, word) in [(FlagKind::SameCode, "same code"), (FlagKind::Table, "table")] {
        flags.extend(submission.flags.iter().any(|flag| flag.kind == kind).then(|| word.into()));
    }
    if let Some(Score { score, max_score }) = submission.in_gradebook {
        flags.push(format!("{score} / {max_score} in the gradebook"));
    }
    flags
}

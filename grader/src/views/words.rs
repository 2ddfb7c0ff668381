//! Wording that several views of a class share.

use crate::mark::Mark;
use crate::report::{Override, RemarkKind, Report, Student, SubmissionReport};
use crate::text::{count, harmless};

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
    let not_graded =
        of_submissions(|s| s.error.as_deref().filter(|_| s.score.is_none()).map(lines));
    let flagged = of_submissions(|s| {
        let flags = s.flags.iter().map(|flag| format!("{}: {}", flag.exercise, flag.message));
        (!s.flags.is_empty()).then(|| lines(&flags.collect::<Vec<_>>().join("\n")))
    });
    let notes = of_submissions(|s| (!s.notes.is_empty()).then(|| lines(&s.notes.join("\n"))));
    [
        ("Not graded", not_graded),
        ("Flagged", flagged),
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

pub fn out_of(score: Option<Mark>, maximum: u32) -> String {
    score.map_or("not graded".to_owned(), |score| format!("{score} / {maximum}"))
}

/// Rounded down, so that 100% means full marks.
pub fn whole_percent(score: Mark, maximum: u32) -> u32 {
    (score.points() * 100.0 / f64::from(maximum.max(1))) as u32
}

pub fn flags(submission: &SubmissionReport) -> Vec<&'static str> {
    let changed_the_mark =
        |decision: &Override| !matches!(decision, Override::Withdrawn { gained: 0, .. });
    let late = submission.student.late.then_some("late");
    let overridden = submission.overrides.iter().any(changed_the_mark).then_some("override");
    late.into_iter().chain(overridden).collect()
}

pub fn decision(decision: &Override) -> String {
    lines(&match decision {
        Override::Mark { earned: Some(earned), reason } => {
            format!("The instructor set this mark in place of {earned}: {reason}")
        }
        Override::Mark { earned: None, reason } => {
            format!("The instructor set this mark: {reason}")
        }
        Override::Withdrawn { exercise, test, gained, reason } => {
            let effect = match gained {
                0 => "passed anyway".to_owned(),
                _ => format!("{} added", count(*gained as usize, "point")),
            };
            format!("The test \"{test}\" of {exercise} was withdrawn ({effect}): {reason}")
        }
    })
}

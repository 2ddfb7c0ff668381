//! All that needs a person, as one list.

use super::needs::{self, NeedKind};
use super::words::{by_name, label, lines};
use crate::names;
use crate::report::{CopyGroup, Flag, FlagKind, Override, RemarkKind, Report, SubmissionReport};
use crate::text::harmless;
use std::collections::HashMap;

/// Items of one kind.
pub struct Concern<'a> {
    pub heading: &'static str,
    pub items: Vec<Item<'a>>,
}

pub struct Item<'a> {
    pub who: String,
    pub what: String,
    pub subject: Option<Subject<'a>>,
}

/// What to look at. The numbers are places in the report's lists.
pub enum Subject<'a> {
    Student(usize, Option<&'a str>),
    Copies(usize),
}

pub fn concerns(report: &Report) -> Vec<Concern<'_>> {
    let class = by_name(report);
    let ids: HashMap<_, _> = class.iter().map(|(at, one)| (one.student.id.as_str(), *at)).collect();
    let name = |student: usize| label(&report.submissions[student].student);
    let item = |student, exercise, what: &str| Item {
        who: name(student),
        what: lines(what),
        subject: Some(Subject::Student(student, exercise)),
    };
    let needs = |kind| -> Vec<_> {
        let all = class.iter().flat_map(|&(at, s)| needs::of(s).into_iter().map(move |n| (at, n)));
        let all = all.filter(|(_, need)| need.kind == kind);
        all.map(|(student, need)| item(student, None, &need.message)).collect()
    };
    let flags = |kind| -> Vec<_> {
        let all = class.iter().flat_map(|&(at, s)| s.flags.iter().map(move |flag| (at, s, flag)));
        all.filter(|(_, submission, flag)| flag.kind == kind && !is_settled(submission, flag))
            .map(|(student, _, Flag { exercise, message, .. })| {
                item(student, Some(exercise), &format!("{exercise}: {message}"))
            })
            .collect()
    };
    let of_gradebook = |kind| -> Vec<_> {
        let remarks = report.gradebook.iter().flat_map(|gradebook| &gradebook.remarks);
        (remarks.filter(|remark| remark.kind == kind))
            .map(|remark| Item {
                who: harmless(&remark.student),
                what: harmless(&remark.message),
                subject: ids.get(remark.student.as_str()).map(|&at| Subject::Student(at, None)),
            })
            .collect()
    };
    let copies = report.copies.iter().enumerate().map(|(index, group)| {
        let who = names::list(group.students.iter().map(|id| name(ids[id.as_str()])));
        Item { who, what: likeness(group), subject: Some(Subject::Copies(index)) }
    });
    let of_run = |note: &String| Item { who: "Everybody".into(), what: lines(note), subject: None };
    let with_notes = class.iter().filter(|(_, submission)| !submission.notes.is_empty());
    let notes = with_notes.map(|(student, one)| item(*student, None, &one.notes.join("\n")));
    [
        ("Before you use these marks", report.notes.iter().map(of_run).collect()),
        ("Not graded", needs(NeedKind::NotGraded)),
        ("No mark until you say how late the work is", needs(NeedKind::LatenessUnknown)),
        ("A mark that was set is out of date", needs(NeedKind::StaleMark)),
        ("A mark that was set could be on the gradebook's scale", needs(NeedKind::DoubtfulScale)),
        ("Not compiled", flags(FlagKind::NotCompiled)),
        ("The same code", copies.collect()),
        ("Answers held as data", flags(FlagKind::Table)),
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
        ("Notes on what was handed in", notes.collect()),
    ]
    .into_iter()
    .filter(|(_, items)| !items.is_empty())
    .map(|(heading, items)| Concern { heading, items })
    .collect()
}

/// Code that does not compile asks for a mark by hand, and so leaves the list once it has one.
fn is_settled(submission: &SubmissionReport, flag: &Flag) -> bool {
    let settles = |decision: &Override| match decision {
        Override::Adjustment { exercise, .. } => exercise.as_ref() == Some(&flag.exercise),
        decision => matches!(decision, Override::Mark { .. }),
    };
    flag.kind == FlagKind::NotCompiled && submission.overrides.iter().any(settles)
}

pub fn likeness(group: &CopyGroup) -> String {
    let mut what = group.exercise.clone();
    if !group.others.is_empty() {
        what += &format!(", like {}", names::list(group.others.iter().map(|one| &one.label)));
    }
    if group.shared_mistake {
        what += ", with a shared mistake, which is the strongest sign";
    }
    harmless(&what)
}

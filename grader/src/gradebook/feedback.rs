//! Decides what goes into the platform's zip of feedback, and under which numbers.
//!
//! A file may reach a whole group. It then states a mark only if that is every member's.

use super::Gradebook;
use crate::report::{Platform, Remark, RemarkKind, StatedMark, Student, SubmissionReport};
use std::collections::{BTreeMap, HashSet};

/// What one file says.
#[derive(Clone)]
pub struct Feedback {
    pub submission: SubmissionReport,
    pub stated: StatedMark,
}

/// By the number that the platform finds its readers with: a student's, a group's or an upload's.
pub type Files = BTreeMap<String, Feedback>;

/// A submission that has a row.
pub(super) struct Joined<'a> {
    pub id: &'a str,
    pub submission: &'a SubmissionReport,
    pub stated: StatedMark,
}

const MARKS_DIFFER: &str = "the group's members have different marks";

impl Gradebook {
    /// Also adds a remark for each student whose feedback may not arrive.
    pub(super) fn feedback(&self, class: &[Joined], remarks: &mut Vec<Remark>) -> Files {
        let mut by_hand = |members: &[&Joined], reason: &str| {
            let remark = |one: &&Joined| one.remark(RemarkKind::FeedbackByHand, reason);
            remarks.extend(members.iter().map(remark));
        };
        match self.platform {
            Platform::Canvas => self.for_canvas(class, &mut by_hand),
            _ => self.for_moodle(class, &mut by_hand),
        }
    }

    /// In an assignment for groups, some releases read a folder's number as a group's and others
    /// as a student's. So a number is used only if neither reading leads outside the group.
    fn for_moodle(&self, class: &[Joined], by_hand: &mut dyn FnMut(&[&Joined], &str)) -> Files {
        let mut files = Files::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        let has_groups = self.table.entries.iter().any(|entry| !entry.group.is_empty());
        for one in class {
            match &one.submission.student.group {
                None if has_groups && one.submission.student.no_upload => {
                    by_hand(&[one], "Moodle could take this student's number for a group's")
                }
                None => _ = files.insert(one.id.to_owned(), one.feedback()),
                Some(group) => groups.entry(group).or_default().push(one),
            }
        }

        let on_roster: HashSet<_> = self.table.entries.iter().map(|entry| &entry.group).collect();
        // A group that handed in nothing has no folder, so its number could be anybody's.
        let all_are_known = groups.len() == on_roster.len();
        let numbers: HashSet<_> = groups.keys().filter_map(|g| g.number.as_deref()).collect();
        for (group, members) in &groups {
            let is_safe = |n: &&str| self.entry(n).is_none() || members.iter().any(|m| m.id == *n);
            match (for_all(members), group.number.as_deref().filter(is_safe)) {
                (Some(feedback), Some(number)) => _ = files.insert(number.to_owned(), feedback),
                (None, _) => by_hand(members, MARKS_DIFFER),
                _ => {
                    by_hand(members, "the group has no number that Moodle is sure to read rightly")
                }
            }
            for one in members.iter().filter(|one| all_are_known && !numbers.contains(one.id)) {
                files.insert(one.id.to_owned(), one.feedback());
            }
        }
        files
    }

    /// Canvas gives a file to all who share the upload, even where it grades them one by one.
    fn for_canvas(&self, class: &[Joined], by_hand: &mut dyn FnMut(&[&Joined], &str)) -> Files {
        let mut readers = BTreeMap::<_, Vec<_>>::new();
        for one in class {
            match &one.submission.student.attachment {
                Some(attachment) => readers.entry(attachment.number).or_default().push(one),
                None => by_hand(&[one], "no zip or text file was handed in for it to answer"),
            }
        }
        let mut files = Files::new();
        for (number, members) in readers {
            let Some(mut feedback) = for_all(&members) else {
                by_hand(&members, MARKS_DIFFER);
                continue;
            };
            if self.has_unknown_members(&members[0].submission.student) {
                feedback.stated = StatedMark::Unstated;
            }
            files.insert(number.to_string(), feedback);
        }
        files
    }
}

/// One file for all of `members`. `None` if a decision of the instructor's is not for all to read.
fn for_all(members: &[&Joined]) -> Option<Feedback> {
    let mut feedback = members[0].feedback();
    let Feedback { submission, stated } = &mut feedback;
    for other in members {
        let (score, overrides) = (other.submission.score, &other.submission.overrides);
        let is_same_sum = other.submission.arithmetic == submission.arithmetic;
        if score != submission.score || *overrides != submission.overrides || !is_same_sum {
            return None;
        }
        if other.stated != *stated {
            *stated = StatedMark::Unstated;
        }
        submission.student.late &= other.submission.student.late;
        let seconds = other.submission.student.late_seconds;
        submission.student.late_seconds.take_if(|own| Some(*own) != seconds);
    }
    if members.len() > 1 || submission.student.group.is_some() {
        let group = submission.student.group.as_ref();
        let id = group.map_or("Your group".to_owned(), |group| group.name.clone());
        submission.student = Student { id, name: None, ..submission.student.clone() };
    }
    Some(feedback)
}

impl Joined<'_> {
    fn feedback(&self) -> Feedback {
        Feedback { submission: self.submission.clone(), stated: self.stated }
    }

    pub fn remark(&self, kind: RemarkKind, message: &str) -> Remark {
        Remark { kind, student: self.submission.student.id.clone(), message: message.to_owned() }
    }
}

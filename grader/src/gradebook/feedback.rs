//! Decides under which numbers feedback goes into Moodle's zip.
//!
//! In an assignment for groups, some releases read a folder's number as a group's and others as a
//! student's. So a number is used only if neither reading leads outside the group.

use super::Gradebook;
use crate::report::{Remark, RemarkKind, Report, Student, SubmissionReport};
use std::collections::{BTreeMap, HashMap, HashSet};

/// What goes into each folder, by the folder's number.
pub type Folders = BTreeMap<String, SubmissionReport>;

impl Gradebook {
    /// Also adds a remark for each student whose feedback may not arrive.
    pub(super) fn feedback(&self, report: &Report, remarks: &mut Vec<Remark>) -> Folders {
        let students: Vec<_> = report.submissions.iter().map(|s| &s.student).collect();
        let mut folders = Folders::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (submission, row) in report.submissions.iter().zip(self.join(&students)) {
            match (row, &submission.student.group) {
                (Err(_), _) => {}
                (Ok(id), None) => _ = folders.insert(id.to_owned(), submission.clone()),
                (Ok(id), Some(group)) => groups.entry(group).or_default().push((id, submission)),
            }
        }

        let rows: HashMap<_, _> = self.table.entries.iter().map(|e| (e.id.as_str(), e)).collect();
        let on_roster: HashSet<_> = rows.values().map(|entry| &entry.group).collect();
        // A group that handed in nothing has no folder, so its number could be anybody's.
        let all_are_known = groups.len() == on_roster.len();
        let numbers: HashSet<_> = groups.keys().filter_map(|g| g.number.as_deref()).collect();
        for (group, members) in &groups {
            let is_member = |number: &str| members.iter().any(|(id, _)| *id == number);
            let first = members[0].1;
            let are_alike = members.iter().all(|(_, one)| one.overrides == first.overrides);
            let number = (group.number.as_deref())
                .filter(|number| are_alike && (!rows.contains_key(number) || is_member(number)));
            if let Some(number) = number {
                let student = Student { id: group.name.clone(), ..Student::default() };
                folders.insert(number.to_owned(), SubmissionReport { student, ..first.clone() });
            }
            for (id, submission) in members {
                if all_are_known && !numbers.contains(id) {
                    folders.insert((*id).to_owned(), (*submission).clone());
                }
                if number.is_none() {
                    remarks.push(Remark {
                        kind: RemarkKind::FeedbackByHand,
                        student: submission.student.id.clone(),
                        message: match are_alike {
                            true => "the group has no number that Moodle is sure to read rightly",
                            false => "the group's members have different marks",
                        }
                        .into(),
                    });
                }
            }
        }
        folders
    }
}

//! Canvas's group work. The download has one upload for each group, under the group's name and
//! one member's number. The other members are only in the list of the group set.

use super::feedback::Joined;
use super::groups::{member, reads_as};
use super::sheet::{self, Row, key};
use super::{Entry, Gradebook, Marks, number};
use crate::report::{Group, Platform, Remark, RemarkKind, Student};
use crate::submission::Submission;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// Each student's group, by the student's number.
pub type Members = BTreeMap<String, Group>;

pub fn read(path: &Path) -> Result<Members> {
    let bytes = sheet::read(path)?;
    let columns = |row: &Row| row.find(&["canvas_user_id"]).zip(row.find(&["group_name"]));
    let (header, rows) = sheet::table(&bytes, |row| columns(row).is_some()).context(
        "it lacks the \"canvas_user_id\" and \"group_name\" columns of a group set's roster",
    )?;
    let (user, name) = columns(&header).unwrap_or_default();
    let number = header.find(&["canvas_group_id"]);
    let mut members = Members::new();
    for row in rows.filter(|row| !row.text(name).is_empty() && columns(row).is_none()) {
        let id = row.student_number(&header, row.text(user))?;
        let number = number.map(|column| row.text(column)).filter(|text| !text.is_empty());
        let group = Group { name: row.text(name).to_owned(), number: number.map(str::to_owned) };
        let earlier = members.insert(id, group.clone());
        ensure!(
            earlier.is_none_or(|earlier| earlier == group),
            "line {} puts a student in a second group; use the roster of one group set",
            row.line
        );
    }
    ensure!(!members.is_empty(), "it puts nobody in a group");
    Ok(members)
}

impl Gradebook {
    /// Replaces each group's submission with one for each of its members.
    pub(super) fn share_out_canvas(&self, submissions: Vec<Submission>) -> Vec<Submission> {
        let group_of = |student: &Student| {
            let id = student.platform_id.as_ref();
            self.members.get(id.filter(|_| student.platform == Some(Platform::Canvas))?)
        };
        let mut uploads = HashMap::new();
        for group in submissions.iter().filter_map(|one| group_of(&one.student)) {
            *uploads.entry(group).or_insert(0) += 1;
        }
        let mut shared = Vec::new();
        for submission in submissions {
            // Where members are graded one by one, each has an upload under their own name.
            let name = spelling(submission.student.name.as_deref().unwrap_or_default());
            let is_groups = |g: &&Group| uploads[g] == 1 && reads_as(&spelling(&g.name), &name);
            let Some(group) = group_of(&submission.student).filter(is_groups) else {
                shared.push(submission);
                continue;
            };
            for (id, _) in self.members.iter().filter(|(_, theirs)| *theirs == group) {
                let name = self.entry(id).map_or("", |entry| &entry.name);
                let student = member(&submission.student, group.clone(), name, id);
                shared.push(Submission { student, ..submission.clone() });
            }
        }
        shared
    }

    /// Whether an upload with this student's number bears their name. `None` if no row has it.
    pub fn has_name_of(&self, student: &Student) -> Option<bool> {
        let entry = self.entry(student.platform_id.as_deref()?)?;
        Some(entry.is_named_in(student.name.as_deref()?))
    }

    /// Whether the work seems to be that of a group whose other members are not known.
    pub(super) fn has_unknown_members(&self, student: &Student) -> bool {
        student.group.is_none() && self.has_name_of(student) == Some(false)
    }

    /// In an assignment for groups, Canvas gives one member's new mark to all who are not excused.
    pub(super) fn canvas_remarks(&self, class: &[Joined], marks: &Marks) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for one in class {
            let (student, Some(row)) = (&one.submission.student, self.entry(one.id)) else {
                continue;
            };
            if self.has_unknown_members(student) {
                let message =
                    format!("only the row of {} is filled, whose name it lacks", row.name);
                remarks.push(one.remark(RemarkKind::UnknownGroup, &message));
            }
            if let (Some(group), None) = (&student.group, row.locked) {
                groups.entry(group).or_default().push(row);
            }
        }
        for (group, rows) in groups {
            let after = |row: &Entry| marks.get(&*row.id).copied().or(number::parse(&row.mark));
            let is_changed = rows.iter().any(|row| marks.contains_key(&*row.id));
            if is_changed && rows.iter().any(|row| after(row) != after(rows[0])) {
                let message = "its members' marks differ, and Canvas would give one to all".into();
                let student = group.name.clone();
                remarks.push(Remark { kind: RemarkKind::UnevenGroup, student, message });
            }
        }
        remarks
    }
}

impl Entry {
    /// Canvas runs a name's words together, and an export may have them in another order.
    fn is_named_in(&self, upload: &str) -> bool {
        let words = self.name.split([' ', ',']).filter(|word| !word.is_empty());
        let is_in = |word: &str| match key(word) {
            letters if letters.is_empty() => spelling(upload).contains(&spelling(word)),
            letters => key(upload).contains(&letters),
        };
        // An initial or a "de" is in many a group's name too.
        let longest = words.clone().map(|word| word.chars().count()).max().unwrap_or(0);
        words.filter(|word| word.chars().count() >= longest.min(3)).any(is_in)
    }
}

/// What Canvas keeps of a name when it names an upload, less the underscores, which it may drop.
fn spelling(name: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || *c == char::REPLACEMENT_CHARACTER;
    name.to_lowercase().nfc().filter(is_kept).collect()
}

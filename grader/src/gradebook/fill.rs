//! Joins submissions to the gradebook's rows, by the platform's number, and writes the marks.

use super::feedback::{Files, Joined};
use super::moodle::{self, Date};
use super::{Entry, Gradebook, Marks, canvas, number};
use crate::mark::Mark;
use crate::report::{
    GradebookReport, Platform, Remark, RemarkKind, Report, Score, StatedMark, Student,
};
use crate::submission::Submission;
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};

/// What goes back to the platform.
pub struct Filled {
    pub upload: Vec<u8>,
    /// In the order of the report's submissions.
    pub stated_marks: Vec<StatedMark>,
    pub feedback: Files,
}

impl Gradebook {
    /// Refuses a gradebook that can take no mark, before any time is spent on grading.
    pub fn check(&self, students: &[&Student]) -> Result<()> {
        let joined = self.join(students);
        if let Some(Err(reason)) = joined.first().filter(|_| joined.iter().all(Result::is_err)) {
            bail!(
                "no submission matches a row of {}. For example, {}: {reason}. \
                 The download and the gradebook must be of the same assignment",
                self.path.display(),
                students[0].id
            );
        }
        Ok(())
    }

    /// Adds what only the gradebook knows about the submissions, such as which were late.
    pub fn annotate(&self, submissions: &mut [Submission]) {
        let students: Vec<_> = submissions.iter().map(|one| &one.student).collect();
        let entries: Vec<_> =
            self.join(&students).into_iter().map(|id| self.entry(id.ok()?)).collect();
        for (submission, entry) in submissions.iter_mut().zip(entries) {
            let group = entry.map(|entry| &entry.group).filter(|group| !group.is_empty());
            submission.student.team = group.cloned().or(submission.student.team.take());
            let Some(status) = entry.and_then(|entry| entry.status.as_ref()) else { continue };
            submission.student.late |= status.late;
            submission.student.late_seconds = status.late_seconds;
            if status.draft {
                submission.notes.push("Moodle has this as a draft that was not submitted".into());
            }
        }
    }

    /// Those on the roster whose number no submission has.
    pub fn absent(&self, students: &[&Student]) -> Vec<Student> {
        let mut seen: HashSet<_> = students.iter().filter_map(|s| s.platform_id.as_ref()).collect();
        let student = |Entry { id, name, .. }: &Entry| Student {
            id: if name.is_empty() { id.clone() } else { format!("{name}_{id}") },
            name: Some(name.clone()).filter(|name| !name.is_empty()),
            platform: Some(self.platform),
            platform_id: Some(id.clone()),
            no_upload: true,
            ..Student::default()
        };
        self.table.entries.iter().filter(|entry| seen.insert(&entry.id)).map(student).collect()
    }

    /// The maximum in the student's row.
    pub fn scale(&self, student: &Student) -> Option<Mark> {
        Some(self.entry(student.platform_id.as_deref()?)?.maximum)
    }

    /// Also adds to the report what became of each mark.
    pub fn fill(&self, report: &mut Report, replace: bool) -> Result<Filled> {
        let students: Vec<_> = report.submissions.iter().map(|s| &s.student).collect();
        let mut remarks = Vec::new();
        let mut remark = |kind, student: &str, message| {
            remarks.push(Remark { kind, student: student.to_owned(), message });
        };
        let mut owners = HashMap::new();
        for (index, joined) in self.join(&students).into_iter().enumerate() {
            match joined {
                Ok(id) => _ = owners.insert(id, index),
                Err(reason) => remark(RemarkKind::NotOnRoster, &students[index].id, reason),
            }
        }

        let mut stated_marks = vec![StatedMark::Unstated; report.submissions.len()];
        let mut marks = Marks::new();
        let mut unchanged = 0;
        for entry in &self.table.entries {
            let Some(&index) = owners.get(entry.id.as_str()) else {
                if entry.expected {
                    let student = format!("{} ({})", entry.name, entry.id);
                    remark(RemarkKind::NoSubmission, student.trim(), entry.what_stays());
                }
                continue;
            };
            let submission = &mut report.submissions[index];
            let Some(mark) = submission.score_out_of(entry.maximum) else {
                if entry.is_empty() {
                    stated_marks[index] = StatedMark::AsGraded;
                }
                continue;
            };
            let (id, text) = (&submission.student.id, number::write(mark));
            let both = format!("the gradebook had {}; this run gives {text}", entry.mark);
            let old = match self.platform {
                Platform::Moodle => number::parse_moodles(&entry.mark),
                _ => number::parse(&entry.mark),
            };
            if let Some(reason) = entry.locked {
                // A grade that is overridden in Moodle's gradebook is not the one in this cell.
                if old != Some(mark) {
                    remark(RemarkKind::Locked, id, format!("{reason}; this run gives {text}"));
                }
                continue;
            }
            if old == Some(mark) {
                unchanged += 1;
            } else if entry.is_empty() || replace {
                if !entry.is_empty() {
                    remark(RemarkKind::Replaced, id, both);
                }
                if let Date::Unreadable = entry.graded {
                    let reason = "it was graded before, on a date that Moodle may not read back";
                    remark(RemarkKind::UnreadableDate, id, reason.into());
                }
                marks.insert(&entry.id, mark);
            } else {
                remark(RemarkKind::Kept, id, both);
                continue;
            }
            stated_marks[index] = StatedMark::OutOf(entry.maximum);
            if report.assignment.is_some() && entry.maximum != submission.max_score {
                submission.in_gradebook = Some(Score { score: mark, max_score: entry.maximum });
            }
        }

        let mut owners: Vec<_> = owners.into_iter().collect();
        owners.sort_by_key(|&(_, index)| index);
        let joined = |(id, index): (_, usize)| Joined {
            id,
            submission: &report.submissions[index],
            stated: stated_marks[index],
        };
        let class: Vec<_> = owners.into_iter().map(joined).collect();
        let upload = if self.platform == Platform::Canvas {
            remarks.extend(self.canvas_remarks(&class, &marks));
            canvas::import(&self.table, &marks)?
        } else {
            moodle::copy(&self.bytes, &self.table, &marks)
        };
        let feedback = self.feedback(&class, &mut remarks);
        remarks.sort_by_key(|remark| remark.kind);
        let (column, filled) = (self.table.column.clone(), marks.len() + unchanged);
        report.gradebook = Some(GradebookReport { column, filled, unchanged, remarks });
        Ok(Filled { upload, stated_marks, feedback })
    }

    /// For each student, the id of their row, or why they have none.
    fn join(&self, students: &[&Student]) -> Vec<Result<&str, String>> {
        let row_of = |student: &&Student| {
            let id = student.platform_id.as_deref();
            if student.group.is_some() && id.is_none() {
                return Err("it is a group's work, and the worksheet does not settle whose".into());
            }
            let Some(number) = id.filter(|_| student.platform == Some(self.platform)) else {
                return Err(format!("its name holds no {:?} number", self.platform));
            };
            let entry = self.entry(number).ok_or(format!("no row has the number {number}"))?;
            match entry.objection(student).filter(|_| self.platform == Platform::Moodle) {
                Some(reason) => Err(reason),
                None => Ok(entry.id.as_str()),
            }
        };
        let rows: Vec<_> = students.iter().map(row_of).collect();
        let mut uses = HashMap::new();
        rows.iter().flatten().for_each(|id| *uses.entry(*id).or_insert(0) += 1);
        let alone = |id| match uses[id] {
            1 => Ok(id),
            _ => Err(format!("another submission also has the number {id}")),
        };
        rows.into_iter().map(|row| row.and_then(alone)).collect()
    }
}

impl Entry {
    pub(super) fn is_empty(&self) -> bool {
        ["", "-"].contains(&self.mark.as_str())
    }

    fn what_stays(&self) -> String {
        format!("the mark stays {}", if self.is_empty() { "empty" } else { &self.mark })
    }
}

//! Joins submissions to the gradebook's rows, by the platform's number, and writes the marks.

use super::feedback::Folders;
use super::{Entry, Gradebook, number};
use crate::report::{GradebookReport, Platform, Remark, RemarkKind, Report, Student};
use anyhow::{Result, bail};
use std::collections::HashMap;

/// What goes back to the platform.
pub struct Filled {
    pub copy: Vec<u8>,
    pub feedback: Folders,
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

    /// Also adds to the report what became of each mark and who was late.
    pub fn fill(&self, report: &mut Report, replace: bool) -> Filled {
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

        let decimal_mark = self.decimal_mark();
        let mut copy = Vec::new();
        let (mut copied, mut filled) = (0, 0);
        for entry in &self.table.entries {
            let Some(&index) = owners.get(entry.id.as_str()) else {
                if entry.expected {
                    let student = format!("{} ({})", entry.name, entry.id);
                    remark(RemarkKind::NoSubmission, student.trim(), entry.what_stays());
                }
                continue;
            };
            let submission = &mut report.submissions[index];
            submission.student.late |= entry.late;
            if entry.draft {
                submission.notes.push("Moodle has this as a draft that was not submitted".into());
            }
            let Some(score) = submission.score else { continue };
            let mark = score.scaled(submission.max_score, entry.maximum.value);
            let id = &submission.student.id;
            if number::parse(&entry.mark).is_some_and(|old| old.value == mark) {
                filled += 1;
                continue;
            }
            let text = format!("{:.2}", mark.points()).replace('.', decimal_mark);
            if let Some(reason) = entry.locked {
                remark(RemarkKind::Locked, id, format!("{reason}; this run gives {text}"));
                continue;
            }
            if !entry.is_empty() {
                let both = format!("the gradebook had {}; this run gives {text}", entry.mark);
                remark(if replace { RemarkKind::Replaced } else { RemarkKind::Kept }, id, both);
                if !replace {
                    continue;
                }
            }
            let needs_quotes = text.as_bytes().contains(&self.separator);
            let was_quoted = self.bytes[entry.span.clone()].starts_with(b"\"");
            let cell = if needs_quotes || was_quoted { format!("\"{text}\"") } else { text };
            copy.extend(&self.bytes[copied..entry.span.start]);
            copy.extend(cell.as_bytes());
            copied = entry.span.end;
            filled += 1;
        }
        copy.extend(&self.bytes[copied..]);

        let feedback = self.feedback(report, &mut remarks);
        remarks.sort_by_key(|remark| remark.kind);
        let column = self.table.column.clone();
        report.gradebook = Some(GradebookReport { column, filled, remarks });
        Filled { copy, feedback }
    }

    /// For each student, the id of their row, or why they have none.
    pub(super) fn join(&self, students: &[&Student]) -> Vec<Result<&str, String>> {
        let roster: HashMap<_, _> = self.table.entries.iter().map(|e| (e.id.as_str(), e)).collect();
        let row_of = |student: &&Student| {
            let id = student.platform_id.as_deref();
            if student.group.is_some() && id.is_none() {
                return Err("it is a group's work, and the worksheet does not settle whose".into());
            }
            let Some(number) = id.filter(|_| student.platform == Some(self.platform)) else {
                return Err(format!("its name holds no {:?} number", self.platform));
            };
            let entry = roster.get(number).ok_or(format!("no row has the number {number}"))?;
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

    /// The platform reads marks the way that it wrote them. A spreadsheet may have dropped the
    /// decimals, but it chooses `;` as its separator only where the comma is the decimal mark.
    fn decimal_mark(&self) -> &'static str {
        let entries = self.table.entries.iter();
        let mut numbers = (entries.clone().map(|entry| entry.maximum))
            .chain(entries.filter_map(|entry| number::parse(&entry.mark)));
        match (numbers.find_map(|number| number.decimal_mark), self.separator) {
            (Some(','), _) | (None, b';') => ",",
            _ => ".",
        }
    }
}

impl Entry {
    fn is_empty(&self) -> bool {
        ["", "-"].contains(&self.mark.as_str())
    }

    fn what_stays(&self) -> String {
        format!("the mark stays {}", if self.is_empty() { "empty" } else { &self.mark })
    }
}

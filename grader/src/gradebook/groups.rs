//! Moodle's group work. Newer releases name a group's folder as they name a student's, but with
//! the group's number, which can be some student's too. Only the worksheet tells them apart.

use super::sheet::key;
use super::{Entry, Gradebook};
use crate::report::{Group, Platform, Student};
use crate::submission::Submission;
use std::collections::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

impl Gradebook {
    /// Replaces each group's submission with one for each of its members.
    pub fn share_out(&self, submissions: Vec<Submission>) -> Vec<Submission> {
        let mut shared = match self.platform {
            Platform::Canvas => self.share_out_canvas(submissions),
            _ => self.share_out_moodle(submissions),
        };
        shared.sort_by(|a, b| a.student.id.cmp(&b.student.id));
        shared
    }

    fn share_out_moodle(&self, submissions: Vec<Submission>) -> Vec<Submission> {
        let mut groups = HashMap::<&str, Vec<&Entry>>::new();
        for entry in self.table.entries.iter().filter(|entry| !entry.group.is_empty()) {
            groups.entry(&entry.group).or_default().push(entry);
        }
        let spellings: Vec<_> = groups.keys().map(|&group| (group, spelling(group))).collect();
        let groups_of = |Submission { student, .. }: &Submission| -> Vec<&str> {
            let name = student.name.as_ref().filter(|_| student.platform == Some(Platform::Moodle));
            let Some(folder) = name.map(|name| spelling(name)) else { return Vec::new() };
            let same = spellings.iter().filter(|(_, spelt)| reads_as(spelt, &folder));
            same.map(|(group, _)| *group).collect()
        };
        let found: Vec<_> = submissions.iter().map(groups_of).collect();
        let mut folders = HashMap::new();
        found.iter().flatten().for_each(|group| *folders.entry(*group).or_insert(0) += 1);
        let taken: HashSet<_> = submissions.iter().map(|one| one.student.id.clone()).collect();

        let mut shared = Vec::new();
        for (mut submission, found) in submissions.into_iter().zip(found) {
            let members: Vec<_> = match found[..] {
                [name] if folders[name] == 1 => {
                    let folder = &submission.student;
                    let member = |row: &&Entry| member(folder, group(folder), &row.name, &row.id);
                    groups[name].iter().map(member).collect()
                }
                _ => Vec::new(),
            };
            if !members.is_empty() && !members.iter().any(|member| taken.contains(&member.id)) {
                let copy = |student| Submission { student, ..submission.clone() };
                shared.extend(members.into_iter().map(copy));
                continue;
            }
            if !found.is_empty() {
                // It stays the group's, with no number that could pass for a student's.
                submission.student.group = Some(group(&submission.student));
                submission.student.platform_id = None;
            }
            shared.push(submission);
        }
        shared
    }
}

impl Entry {
    /// Why this row of a worksheet is not the student's, although it has the folder's number.
    pub(super) fn objection(&self, student: &Student) -> Option<String> {
        let folder = spelling(student.name.as_deref().filter(|_| student.group.is_none())?);
        let has_all =
            |part: &str, whole: &str| words(part).all(|a| words(whole).any(|b| are_alike(&a, &b)));
        let (name, group) = (spelling(&self.name), spelling(&self.group));
        if has_all(&folder, &self.prefix) {
            // Anonymous marking puts the identifier's word in place of the name.
            None
        } else if name.is_empty() {
            // Older releases give each member a folder, whose name starts with the group's.
            let agrees = group.is_empty() || key(&folder) == key(&(group + &self.prefix));
            (!agrees).then(|| format!("its number belongs to a member of {}", self.group))
        } else {
            // Those releases, and some sites, add to a student's name.
            let agrees =
                are_alike(&name, &folder) || has_all(&name, &folder) || has_all(&folder, &name);
            (!agrees).then(|| {
                format!(
                    "its number belongs to {}. For group work, the worksheet needs its Group \
                     column (see --group-column)",
                    self.name
                )
            })
        }
    }
}

/// The id is what older releases call a member's folder.
pub fn member(of: &Student, group: Group, name: &str, number: &str) -> Student {
    Student {
        id: format!("{}-{}_{number}", of.name.as_deref().unwrap_or_default(), spelling(name)),
        name: (!name.is_empty()).then(|| name.nfc().collect()),
        platform_id: Some(number.to_owned()),
        group: Some(group),
        ..of.clone()
    }
}

fn group(folder: &Student) -> Group {
    Group { name: folder.name.clone().unwrap_or_default(), number: folder.platform_id.clone() }
}

/// A name as Moodle spells it in a folder's name, where an `&` may leave `amp;` behind.
fn spelling(name: &str) -> String {
    let name = name.replace("amp;", "").replace('_', " ");
    let kept = name.nfc().filter(|c| !c.is_control() && !"&<>\"`|':\\/".contains(*c));
    kept.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn words(name: &str) -> impl Iterator<Item = String> {
    let is_gap = |c: char| !c.is_alphanumeric() && c != char::REPLACEMENT_CHARACTER;
    name.split(is_gap).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Zip programs and spreadsheets can drop the accents, or garble the accented letters.
fn are_alike(a: &str, b: &str) -> bool {
    let bare = |text: &str| text.nfd().filter(|c| !is_combining_mark(*c)).collect::<String>();
    bare(a) == bare(b)
        || reads_as(a, b)
        || reads_as(b, a)
        || (key(a) == key(b) && key(a).contains(char::is_alphabetic))
}

/// In a Windows-1252 worksheet, each accented letter of a `cell` is unknown.
pub fn reads_as(cell: &str, text: &str) -> bool {
    let same = |(a, b): (char, char)| a == b || (a == char::REPLACEMENT_CHARACTER && !b.is_ascii());
    cell.chars().zip(text.chars()).all(same) && cell.chars().count() == text.chars().count()
}

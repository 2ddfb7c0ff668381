//! Shares out the entries of a class among its students, and gives each student an id.

use super::course_names::CourseNames;
use super::gradescope::{self, Submitters};
use super::layout::ClassEntries;
use super::names;
use super::platforms::{self, Canvas, Owned, Roster};
use super::upload::{Contents, Reader, Upload};
use super::walk::{Entry, Next};
use super::{Sources, submission};
use crate::report::{Platform, Student};
use crate::submission::Submission;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// The students' submissions sorted by id, and the entries that are nobody's.
pub fn read(
    class: &ClassEntries,
    course: &CourseNames,
    roster: Roster,
) -> Result<(Vec<Submission>, Vec<String>)> {
    let (uploads, submitters) = gather(class, course, roster)?;
    let is_stray = |name: &str| class.entries.get(name).is_some_and(|facts| facts.is_stray(name));
    let mut strays: HashSet<_> = class.entries.keys().filter(|name| is_stray(name)).collect();
    let (mut submitters, fault) = match submitters {
        Ok(submitters) => (submitters, "it does not name this folder".to_owned()),
        Err(error) => (Submitters::new(), format!("{error:#}")),
    };

    let mut sources = Sources::new();
    let mut found = Vec::new();
    for ((_, entry), (student, upload)) in uploads {
        if is_stray(&entry) && upload.files.is_empty() {
            continue;
        }
        strays.remove(&entry);
        let mut submission = submission(student, upload, course, &mut sources);
        let members = submitters.remove(&entry).unwrap_or_default();
        if members.is_empty() {
            if class.platform == Some(Platform::Gradescope) {
                let note = format!("no student is known from {}: {fault}", gradescope::METADATA);
                submission.notes.push(names::readable(&note));
            }
            found.push((entry, submission));
        } else {
            let copies =
                members.into_iter().map(|student| Submission { student, ..submission.clone() });
            found.extend(copies.map(|copy| (entry.clone(), copy)));
        }
    }
    for (folder, members) in submitters {
        let cause = names::readable(&format!("found no folder {folder} in the export"));
        found.extend(
            members
                .into_iter()
                .map(|student| (folder.clone(), Submission::not_graded(student, cause.clone()))),
        );
    }
    let mut strays: Vec<_> = strays.into_iter().map(|name| names::readable(name)).collect();
    strays.retain(|name| name != gradescope::METADATA);
    strays.sort();
    Ok((with_unique_ids(found), strays))
}

/// Each upload, by whether a platform named it and then by its student's id or its entry's name.
type Uploads = BTreeMap<(bool, String), (Student, Upload)>;

fn gather(
    class: &ClassEntries,
    course: &CourseNames,
    roster: Roster,
) -> Result<(Uploads, Result<Submitters>)> {
    let mut uploads = Uploads::new();
    let mut submitters = Ok(Submitters::new());
    let mut contents = Contents::default();
    let canvas = Canvas::new(class.entries.keys().map(String::as_str), roster);
    class.download.walk(&mut |path, entry| {
        let name = &path[0];
        let Some(facts) = class.entries.get(name) else { return Ok(Next::Skip) };
        if facts.is_stray(name) && !facts.may_hide_work() {
            if let (gradescope::METADATA, Entry::File(data)) = (name.as_str(), entry) {
                submitters = data.read_with(gradescope::submitters);
            }
            return Ok(Next::Skip);
        }
        let Owned { student, file, version } =
            owner(name, facts.is_folder, class.platform, &canvas);
        let is_named = student.platform.is_some();
        let key = (is_named, if is_named { student.id.clone() } else { name.clone() });
        let (late, attachment) = (student.late, student.attachment.clone());
        let (student, upload) = uploads.entry(key).or_insert_with(|| (student, Upload::new()));
        student.late |= late;
        student.attachment = student.attachment.take().max(attachment);

        let path: Vec<_> = file.into_iter().chain(path[1..].iter().cloned()).collect();
        let mut reader = Reader { course, contents: &mut contents, version: version.map(Rc::new) };
        Ok(upload.add(&path, entry, &mut reader))
    })?;
    Ok((uploads, submitters))
}

/// An entry that does not follow the platform's naming is a student as in a plain folder.
fn owner(name: &str, is_folder: bool, platform: Option<Platform>, canvas: &Canvas) -> Owned {
    let owned = match platform {
        Some(Platform::Moodle) => platforms::moodle(name),
        Some(Platform::Canvas) => canvas.owner(name),
        _ => None,
    };
    owned.unwrap_or_else(|| Owned {
        student: Student { id: names::id(name, is_folder).to_owned(), ..Student::default() },
        file: (!is_folder).then(|| name.to_owned()),
        version: None,
    })
}

/// `found` has each submission with the name of its entry.
fn with_unique_ids(mut found: Vec<(String, Submission)>) -> Vec<Submission> {
    let mut counts = HashMap::<String, usize>::new();
    for (_, Submission { student, .. }) in &mut found {
        student.id = names::readable(&student.id);
        student.name = student.name.as_deref().map(names::readable);
        *counts.entry(student.id.clone()).or_default() += 1;
    }
    let mut taken: HashSet<_> = counts.iter().filter(|c| *c.1 == 1).map(|c| c.0.clone()).collect();
    let mut submissions = Vec::new();
    for (entry, mut submission) in found {
        let shared = submission.student.id.clone();
        if counts[&shared] > 1 {
            let entry = names::readable(&entry);
            let base = if entry.starts_with(&shared) { entry } else { format!("{shared} {entry}") };
            let mut id = base.clone();
            let mut number = 1;
            while !taken.insert(id.clone()) {
                number += 1;
                id = format!("{base} ({number})");
            }
            submission.student.id = id;
            submission.notes.push(format!("another entry is also called {shared}; each is listed"));
        }
        submissions.push(submission);
    }
    submissions.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    submissions
}

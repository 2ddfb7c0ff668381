//! Shares out the entries of a class among its students, and gives each student an id.

use super::choose;
use super::course_names::CourseNames;
use super::file::{Content, Pool};
use super::gradescope::{self, Submitters};
use super::layout::{Shape, Top};
use super::platforms::{self, Canvas, Owned, Roster};
use super::upload::Upload;
use super::walk::{Entry, Next};
use crate::names;
use crate::report::{Platform, Student};
use crate::submission::Submission;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The students' submissions sorted by id, and the entries that are nobody's.
pub fn read(
    class: &Top,
    course: &CourseNames,
    roster: Roster,
) -> Result<(Vec<Submission>, Vec<String>)> {
    let contents = Pool::new();
    let (uploads, submitters) = gather(class, course, roster, &contents)?;
    let mut strays: BTreeSet<_> =
        class.entries.iter().filter(|(_, item)| item.is_stray()).map(|(name, _)| name).collect();
    let (mut submitters, fault) = match submitters {
        Ok(submitters) => (submitters, "it does not name this folder".to_owned()),
        Err(error) => (Submitters::new(), format!("{error:#}")),
    };

    let sources = Pool::new();
    let mut found = Vec::new();
    for ((_, entry), (student, upload)) in uploads {
        if strays.contains(&entry) && upload.files.is_empty() {
            continue;
        }
        strays.remove(&entry);
        let mut submission = choose::submission(student, upload, &sources);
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
    strays.retain(|name| *name != gradescope::METADATA);
    let strays = strays.into_iter().map(|name| names::readable(name)).collect();
    Ok((with_unique_ids(found), strays))
}

/// Each upload, by whether a platform named it and then by its student's id or its entry's name.
type Uploads<'a> = BTreeMap<(bool, String), (Student, Upload<'a>)>;

fn gather<'a>(
    class: &Top,
    course: &'a CourseNames,
    roster: Roster,
    contents: &'a Pool<Content>,
) -> Result<(Uploads<'a>, Result<Submitters>)> {
    let mut uploads = Uploads::new();
    let mut submitters = Ok(Submitters::new());
    let canvas = Canvas::new(class.entries.keys().map(String::as_str), roster);
    class.download.walk(&mut |path, entry| {
        let name = &path[0];
        let Some(item) = class.entries.get(name) else { return Ok(Next::Skip) };
        if item.shape == Shape::Stray {
            if let (gradescope::METADATA, Entry::File(data)) = (name.as_str(), entry) {
                submitters = data.read_with(gradescope::submitters);
            }
            return Ok(Next::Skip);
        }
        let Owned { student, file, version } = owner(name, item.is_folder, class.platform, &canvas);
        let is_named = student.platform.is_some();
        let key = (is_named, if is_named { student.id.clone() } else { name.clone() });
        let (late, attachment) = (student.late, student.attachment.clone());
        let (student, upload) =
            uploads.entry(key).or_insert_with(|| (student, Upload::new(course, contents)));
        student.late |= late;
        student.attachment = student.attachment.take().max(attachment);

        let path: Vec<_> = file.into_iter().chain(path[1..].iter().cloned()).collect();
        Ok(upload.add(&path, entry, version))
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

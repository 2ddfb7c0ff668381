//! Turns the path that an instructor names into submissions.
//!
//! A first walk over the names finds the `layout`. A second gives each entry to its student's
//! `upload`, which keeps the source files alone. Then `recognise` finds the copies of each
//! exercise among them, and `choose` settles on one.

mod choose;
mod class;
mod course_names;
mod download;
mod gradescope;
mod layout;
mod limits;
mod outline;
mod platforms;
mod recognise;
mod reread;
mod unzip;
mod upload;
mod walk;

use crate::course::Course;
use crate::names;
use crate::report::Student;
use crate::source::Source;
use crate::submission::{Submission, Work};
use anyhow::{Context, Result};
use course_names::CourseNames;
use download::{Download, Kind};
use layout::Layout;
pub use platforms::Roster;
use std::collections::{BTreeMap, HashSet};
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;
use upload::{Contents, Reader, Upload};

/// The sources chosen so far, so that equal ones are shared.
type Sources = HashSet<Arc<Source>>;

/// Reads one submission or a class, sorted by id. `Err` means that nothing could be read.
/// Entries of a class that are nobody's submission are named on standard error.
pub fn read(path: &Path, course: &Course) -> Result<Vec<Submission>> {
    read_with_roster(path, course, &|_| None)
}

/// Like `read`, with a gradebook to settle whose a file is where its name has two readings.
pub fn read_with_roster(path: &Path, course: &Course, roster: Roster) -> Result<Vec<Submission>> {
    read_any(path, &CourseNames::new(course), roster)
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a folder as one student's upload, whatever its shape.
pub fn read_one(path: &Path, course: &Course) -> Submission {
    let read =
        Download::open(path).and_then(|download| single(&download, &CourseNames::new(course)));
    read.unwrap_or_else(|error| {
        let student = Student { id: path.display().to_string(), ..Student::default() };
        Submission::not_graded(student, format!("cannot read {}: {error:#}", path.display()))
    })
}

fn read_any(path: &Path, course: &CourseNames, roster: Roster) -> Result<Vec<Submission>> {
    let download = Download::open(path)?;
    match layout::find(&download, course)? {
        Layout::Single { beside } => {
            let mut submission = single(&download, course)?;
            if !beside.is_empty() && submission.work.is_ok() {
                let folders = names::list(beside.iter().map(String::as_str), beside.len());
                let note = format!("read as one submission, with no work found in {folders}");
                submission.notes.push(names::readable(&note));
            }
            Ok(vec![submission])
        }
        Layout::Class(class) => {
            let (submissions, strays) = class::read(&class, course, roster)?;
            if !strays.is_empty() {
                eprintln!("Left out, as no student's work: {}", strays.join(", "));
            }
            Ok(submissions)
        }
    }
}

fn single(download: &Download, course: &CourseNames) -> Result<Submission> {
    let mut upload = Upload::new();
    let mut reader = Reader { course, contents: &mut Contents::default(), version: None };
    download.walk(&mut |path, entry| Ok(upload.add(path, entry, &mut reader)))?;
    let id = names::readable(names::id(&download.name, download.kind == Kind::Folder));
    Ok(submission(Student { id, ..Student::default() }, upload, course, &mut Sources::new()))
}

fn submission(
    student: Student,
    mut upload: Upload,
    course: &CourseNames,
    sources: &mut Sources,
) -> Submission {
    let mut notes = Vec::new();
    let chosen = match choose::work(&mut upload, course, &mut notes) {
        Ok(chosen) => chosen,
        Err(reason) => return Submission::not_graded(student, names::readable(&reason)),
    };
    let (mut work, mut unclear) = (Work::new(), BTreeMap::new());
    for (name, source) in chosen {
        match source {
            Ok(source) => _ = work.insert(name, share(sources, source)),
            Err(reason) => _ = unclear.insert(name, names::readable(&reason)),
        }
    }
    let notes = notes.iter().map(|note| names::readable(note)).collect();
    Submission { student, work: Ok(work), unclear, notes }
}

/// The one shared copy of `value`.
fn share<T: Eq + Hash>(known: &mut HashSet<Arc<T>>, value: T) -> Arc<T> {
    if let Some(shared) = known.get(&value) {
        return shared.clone();
    }
    let shared = Arc::new(value);
    known.insert(shared.clone());
    shared
}

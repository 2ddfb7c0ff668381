//! Turns the path that an instructor names into submissions.
//!
//! A first walk over the names finds the `layout`. A second gives each entry to its student's
//! `upload`, which keeps the source files alone. Then `recognise` finds the copies of each
//! exercise among them, and `choose` settles on one.

mod choose;
mod class;
mod course_names;
mod download;
mod file;
mod gradescope;
mod layout;
mod limits;
mod outline;
mod platforms;
mod recognise;
mod upload;
mod walk;

use crate::course::Course;
use crate::names;
use crate::report::Student;
use crate::submission::Submission;
use anyhow::{Context, Result};
use course_names::CourseNames;
use download::{Download, Kind};
use file::Pool;
use layout::Layout;
pub use platforms::Roster;
use std::path::Path;
use upload::Upload;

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
                let folders = names::list(beside);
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
    let contents = Pool::new();
    let mut upload = Upload::new(course, &contents);
    download.walk(&mut |path, entry| Ok(upload.add(path, entry, None)))?;
    let id = names::readable(names::id(&download.name, download.kind == Kind::Folder));
    Ok(choose::submission(Student { id, ..Student::default() }, upload, &Pool::new()))
}

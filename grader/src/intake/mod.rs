//! Turns the path that an instructor names into submissions.

use crate::course::Course;
use crate::report::Student;
use crate::source::{Source, Submission, Work};
use anyhow::Result;
use std::fs;
use std::path::Path;

/// Reads one submission or a class, sorted by id. `Err` means that nothing could be read.
pub fn read(path: &Path, course: &Course) -> Result<Vec<Submission>> {
    let single = submission(path, course);
    if single.work.as_ref().is_ok_and(|work| !work.is_empty()) {
        return Ok(vec![single]);
    }
    let mut class = Vec::new();
    for entry in fs::read_dir(path)? {
        let path = entry?.path();
        if path.is_dir() {
            class.push(submission(&path, course));
        }
    }
    class.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    Ok(class)
}

fn submission(path: &Path, course: &Course) -> Submission {
    let id = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Submission {
        student: Student { id, ..Student::default() },
        work: work(path, course).map_err(|error| format!("{error:#}")),
        notes: Vec::new(),
    }
}

fn work(path: &Path, course: &Course) -> Result<Work> {
    let mut work = Work::new();
    for exercise in &course.exercises {
        for parent in [path.to_owned(), path.join("exercises")] {
            let src = parent.join(&exercise.name).join("src");
            if src.join("lib.rs").exists() {
                work.insert(exercise.name.clone(), Source::read(&src)?.into());
            }
        }
    }
    Ok(work)
}

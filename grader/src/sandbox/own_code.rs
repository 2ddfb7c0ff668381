//! Recognises the course's own code by its content, since a submission can take any name.

use crate::course::Course;
use crate::source::Submission;
use std::collections::HashSet;
use std::fs;
use walkdir::WalkDir;

/// Whether every file that would be compiled is one of a solution, a stub or the sample class.
pub fn is_all(course: &Course, submissions: &[Submission]) -> bool {
    let mut folders = vec![course.root.join("grader/sample-class")];
    for exercise in &course.exercises {
        folders.extend([exercise.folder.join("src"), course.solution_folder(exercise).join("src")]);
    }
    let entries = folders.iter().flat_map(WalkDir::new).flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    let own: HashSet<_> = files.flat_map(|file| fs::read(file.path())).map(|f| plain(&f)).collect();

    let sources = submissions.iter().flat_map(|one| &one.work).flat_map(|work| work.values());
    sources.flat_map(|source| source.files.values()).all(|file| own.contains(&plain(file)))
}

/// A checkout on Windows may have other line ends than the text that was read from it.
fn plain(content: &[u8]) -> String {
    String::from_utf8_lossy(content).replace("\r\n", "\n")
}

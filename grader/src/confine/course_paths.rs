//! The places where a course lies, all of which a sandbox must hide.

use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A link in one of these leads to more of the course. Beside them may lie a class, and a student's
/// link to an open folder must not stop the grading.
const PARTS: [&str; 4] = ["exercises", "solutions", "grader", "book"];
/// Other programs fill these, with links to their tools too, so only the folders themselves count.
const GENERATED: [&str; 3] = ["target", "node_modules", ".git"];

/// The course's folder, and each link by which a part of the course may lie outside it.
pub fn all(root: &Path) -> Vec<PathBuf> {
    let mut paths = vec![root.to_owned()];
    for part in PARTS.iter().chain(&GENERATED) {
        let mut entries = WalkDir::new(root.join(part)).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            // A link that leads nowhere, or round in a circle, adds nothing.
            let Ok(entry) = entry else { continue };
            if entry.file_type().is_dir() && GENERATED.iter().any(|name| entry.file_name() == *name)
            {
                entries.skip_current_dir();
            }
            if entry.path_is_symlink() {
                paths.push(entry.into_path());
            }
        }
    }
    paths
}

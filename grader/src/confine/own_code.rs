//! Recognises the code that may run with no sandbox. It goes by whole libraries and by their
//! content, since anything can be put in a folder and a submission can take any name.

use crate::cache::fingerprint;
use crate::course::{Course, Exercise};
use crate::source::Source;
use crate::submission::Submission;
use std::fs;

/// The fingerprint and the folder of each stub and sample answer that comes with the kit.
const SHIPPED: &str = include_str!("shipped.txt");

/// Whether every library that would be compiled came with the kit, or is its exercise's solution.
pub fn is_all(course: &Course, submissions: &[Submission]) -> bool {
    submissions.iter().flat_map(|one| &one.work).all(|work| {
        course.exercises.iter().all(|exercise| {
            let is_own = |source| is_shipped(source) || is_solution(course, exercise, source);
            work.get(&exercise.name).map(AsRef::as_ref).is_none_or(is_own)
        })
    })
}

fn is_shipped(source: &Source) -> bool {
    let id = id(source);
    SHIPPED.lines().any(|line| line.starts_with(&id))
}

/// The instructor's own code, which `verify` runs too. With each file in its own place, the
/// compiler reads only what the solution's `lib.rs` asks for, whatever else lies beside it.
fn is_solution(course: &Course, exercise: &Exercise, source: &Source) -> bool {
    let folder = course.solution_folder(exercise).join("src");
    source.files.iter().all(|(name, content)| {
        fs::read(folder.join(name)).is_ok_and(|own| lines(&own).eq(lines(content)))
    })
}

fn id(source: &Source) -> String {
    let files = source.files.iter();
    fingerprint(files.flat_map(|(name, content)| [name.clone(), fingerprint(lines(content))]))
}

/// A checkout on Windows may have other line ends.
fn lines(content: &[u8]) -> impl Iterator<Item = &[u8]> {
    content.split(|byte| *byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;
    use std::path::Path;

    #[test]
    fn the_shipped_fingerprints_are_current() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let listed = SHIPPED.lines().filter_map(|line| line.split_whitespace().last());
        let mut folders: BTreeSet<String> = listed.map(Into::into).collect();
        for file in crate::files::list(&root.join("grader/sample-class")).unwrap() {
            let folder = file.strip_suffix("/src/lib.rs");
            folders.extend(folder.map(|folder| format!("grader/sample-class/{folder}")));
        }
        let mut wanted = String::new();
        for folder in &folders {
            // An instructor may have removed it.
            if let Ok(mut source) = Source::read(&root.join(folder).join("src")) {
                source.files.remove("main.rs");
                wanted += &format!("{} {folder}\n", id(&source));
            }
        }
        assert!(
            !wanted.is_empty() && wanted.lines().all(|line| SHIPPED.contains(line)),
            "A stub or a sample answer has changed. If you wrote the change, and trust it to run \
             with no sandbox, put this in grader/src/confine/shipped.txt:\n{wanted}"
        );
    }
}

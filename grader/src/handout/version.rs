//! Gives a finished handout its version, and the list of its files that `update` goes by.

use super::Files;
use crate::course::Course;
use crate::course::given::{self, Given, plain};
use crate::course::version::{self, Origin, Version};
use crate::files;
use anyhow::Result;
use grader_core::cache::fingerprint;
use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// It stands in the README until the version is known.
const BLANK: &str = "VERSION";

/// `root` has the `contents`, and the book. The version is made from these files alone.
pub fn stamp(course: &Course, root: &Path, contents: &Files) -> Result<()> {
    let list = |root: &Path, folder: &str| -> Result<Vec<String>> {
        Ok(files::list(&root.join(folder))?.iter().map(|name| format!("{folder}/{name}")).collect())
    };
    let mut all = Files::new();
    for path in contents.keys().cloned().chain(list(root, "book")?) {
        all.insert(path.clone(), plain(&fs::read(root.join(path))?).into_owned());
    }
    let parts = all.iter().flat_map(|(path, content)| [path.as_bytes(), content]);
    let version = fingerprint(parts)[..8].to_owned();

    // The clock would make each copy of one handout differ.
    let sources = contents.keys().cloned().chain(list(&course.root, "book/src")?);
    let times = sources.filter_map(|path| course.root.join(path).metadata().ok()?.modified().ok());
    let changed = times.max().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let changed = changed.unwrap_or_default().as_millis().try_into()?;

    let readme = String::from_utf8_lossy(&all["README.md"]);
    let readme = readme.replace(&format!("`{BLANK}`"), &format!("`{version}`"));
    files::put(&root.join("README.md"), &readme)?;
    all.insert("README.md".into(), readme.into());

    let mut given = Given::read(root)?;
    for (path, content) in all {
        if given::file_of(&path).is_none()
            && !path.starts_with(given::STORE)
            && path != "Cargo.lock"
        {
            given.add_path(&path, &content);
        }
    }
    files::put(&root.join(given::LIST), given.to_text()?)?;

    let exercises = course.exercises.iter().map(|exercise| {
        let tests = version::of_tests(exercise);
        (exercise.name.clone(), Origin { version: version.clone(), changed, tests })
    });
    let (exercises, whole_course) = (exercises.collect(), course.not_set.is_empty());
    let version = Version { format: version::FORMAT, version, whole_course, exercises };
    files::put(&root.join(version::FILE), version.to_text()?)
}

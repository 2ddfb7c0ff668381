//! What the student was given before, which tells an edited file from an outdated one.

use super::{is_bookkeeping, is_in, is_safe, read, split, text};
use crate::cache::fingerprint;
use crate::course::given::{self, Given};
use crate::course::version::Version;
use crate::files;
use anyhow::Result;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Release 0.1.0 kept a copy of the exercises alone. Its other files are known by where they lie.
const UNLISTED_FOLDERS: [&str; 6] = [
    "grader/src",
    "book/book",
    ".cargo/all_exercises",
    "exercises/kit",
    "exercises/support",
    "exercises/fixtures",
];
const UNLISTED_FILES: [&str; 2] = ["grader/Cargo.toml", "exercises/console.rs"];

pub struct Record {
    pub root: PathBuf,
    pub given: Given,
    pub version: Version,
    pub exercises: BTreeSet<String>,
    /// The files that are taken to be as they were handed out, for want of a way to tell.
    pub presumed: BTreeSet<String>,
}

impl Record {
    pub fn read(root: &Path) -> Result<Record> {
        // A list that is past reading, as after a conflict in git, is no reason to refuse its cure.
        let mut given = Given::read(root).unwrap_or_default();
        // A handout that was copied over another has a list that lacks the earlier exercises.
        let listed: Vec<_> = given.exercises().into_iter().map(str::to_owned).collect();
        let stored = Given::of_store(root)?;
        for name in stored.exercises() {
            if !listed.iter().any(|known| known == name) {
                given.adopt(&stored, |path| is_in(path, &format!("exercises/{name}")));
            }
        }

        let mut presumed = BTreeSet::new();
        if given.others.is_empty() {
            let mut folders = Vec::from(UNLISTED_FOLDERS.map(str::to_owned));
            presumed.extend(UNLISTED_FILES.map(str::to_owned));
            let readme = read(root, "README.md").filter(|file| is_first_readme(&text(file)));
            presumed.extend(readme.map(|_| "README.md".into()));
            if given.is_empty() {
                for entry in fs::read_dir(root.join("exercises"))?.flatten() {
                    let folder = format!("exercises/{}", entry.file_name().display());
                    presumed.extend(["Cargo", "exercise"].map(|f| format!("{folder}/{f}.toml")));
                    folders.push(format!("{folder}/tests"));
                }
            }
            for folder in folders {
                let names = files::list(&root.join(&folder))?.into_iter();
                presumed.extend(names.map(|name| format!("{folder}/{name}")));
            }
            let listed: BTreeSet<_> = given.paths().collect();
            presumed.retain(|path| {
                let content = read(root, path).filter(|_| !listed.contains(path));
                content.map(|content| given.add_path(path, &content)).is_some()
            });
        }
        let exercises = given.exercises().into_iter().filter(|name| is_safe(name));
        let exercises = exercises.map(str::to_owned).collect();
        let version = Version::read(root).unwrap_or_default();
        Ok(Record { root: root.to_owned(), given, version, exercises, presumed })
    }

    pub fn paths(&self) -> impl Iterator<Item = String> {
        self.given.paths().filter(|path| is_safe(path) && !is_bookkeeping(path))
    }

    /// A file under `exercises/` as it was handed out, from the store or else from its place.
    pub fn original(&self, path: &str) -> Option<Vec<u8>> {
        let file = path.strip_prefix("exercises/")?;
        let mut copies = [&given::stored(file), path].map(|place| read(&self.root, place));
        copies.iter_mut().filter_map(Option::take).find(|copy| self.given.holds(file, copy))
    }

    /// The exercise that has `path` in its `src`.
    pub fn work_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (name, rest) = split(path)?;
        (self.exercises.contains(name) && rest.starts_with("src/")).then_some(name)
    }

    pub fn is_unedited(&self, path: &str, content: &[u8]) -> bool {
        // In a student's own code, even the layout is theirs.
        let is_respaced = || {
            let original = self.work_of(path).and_then(|_| self.original(path));
            original.is_some_and(|original| text(&original).trim_end() != text(content).trim_end())
        };
        self.given.holds_path(path, content) && !is_respaced()
    }

    /// Whether an exercise's folder holds anything of the student's.
    pub fn is_begun(&self, name: &str) -> Result<bool> {
        let folder = format!("exercises/{name}");
        Ok(files::list(&self.root.join(&folder))?.iter().any(|file| {
            let path = format!("{folder}/{file}");
            !read(&self.root, &path).is_some_and(|content| self.is_unedited(&path, &content))
        }))
    }
}

/// Whether this is the README of release 0.1.0, by the lines that were the same in every course.
fn is_first_readme(text: &str) -> bool {
    const WITH_AND_WITHOUT_GRADER: [&str; 2] = ["989d7ee0ca4026b9", "3d94e4c2cf0ead39"];
    let varying = ["# ", "Begin with the book", "You need Rust", "cd exercises/", "| `exercises/"];
    let is_fixed = |line: &&str| !line.is_empty() && !varying.iter().any(|v| line.starts_with(v));
    WITH_AND_WITHOUT_GRADER.contains(&&fingerprint(text.lines().filter(is_fixed))[..16])
}

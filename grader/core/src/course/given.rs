//! What a handout held when it was written. The instructor's own course has no such record.

use super::{TomlFile, runner};
use crate::cache::fingerprint;
use crate::files;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// It is visible, so that a copy of the handout that loses the hidden files keeps it.
pub const LIST: &str = "exercises/given.toml";
/// The copy of `exercises/` that `reset` restores. The folder is hidden and each file's name has a
/// suffix, so that no tool takes it for work.
pub const STORE: &str = ".stubs";
pub const SUFFIX: &str = ".stub";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Given {
    /// By the exercise's folder. Grading uses these, whatever a student's profile says.
    pub opt_levels: BTreeMap<String, u8>,
    /// By the file's path under `exercises/`.
    fingerprints: BTreeMap<String, String>,
    /// The book, the tools and the like, by their path from the top. Only `update` looks at them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub others: BTreeMap<String, String>,
}

impl Given {
    /// Without a sound list, the store says what was given. Older handouts have only that.
    pub fn read(root: &Path) -> Result<Given> {
        let (list, store) = (root.join(LIST), root.join(STORE));
        match TomlFile::read(&list).and_then(|file| file.parse()) {
            Err(_) if store.is_dir() || !list.exists() => Given::of_store(root),
            given => given,
        }
    }

    pub fn of_store(root: &Path) -> Result<Given> {
        let (mut given, store) = (Given::default(), root.join(STORE));
        for name in files::list(&store)? {
            if let Some(file) = name.strip_suffix(SUFFIX) {
                let content = fs::read(store.join(&name));
                given.add(file, &content.with_context(|| format!("cannot read {STORE}/{name}"))?);
            }
        }
        Ok(given)
    }

    pub fn add(&mut self, file: &str, content: &[u8]) {
        self.fingerprints.insert(file.to_owned(), essence(file, content));
    }

    /// Like `add`, for a path from the top of the course.
    pub fn add_path(&mut self, path: &str, content: &[u8]) {
        match file_of(path) {
            Some(file) => self.add(file, content),
            None => _ = self.others.insert(path.to_owned(), exact(content)),
        }
    }

    /// Takes over the entries of `other` whose paths are `wanted`.
    pub fn adopt(&mut self, other: &Given, wanted: impl Fn(&str) -> bool) {
        let files = other.fingerprints.clone().into_iter();
        self.fingerprints.extend(files.filter(|(file, _)| wanted(&format!("exercises/{file}"))));
        self.others.extend(other.others.clone().into_iter().filter(|(path, _)| wanted(path)));
    }

    pub fn to_text(&self) -> Result<String> {
        let about = "# What was handed out. `check` and `pack` compare your copy with it.";
        Ok(format!("{about} Leave it as it is.\n\n{}", toml::to_string(self)?))
    }

    /// Every file, by its path from the top of the course.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        self.files().map(|file| format!("exercises/{file}")).chain(self.others.keys().cloned())
    }

    pub fn is_empty(&self) -> bool {
        self.fingerprints.is_empty()
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.fingerprints.keys().map(String::as_str)
    }

    pub fn exercises(&self) -> BTreeSet<&str> {
        let folders = self.files().filter_map(|file| file.strip_suffix("/exercise.toml"));
        folders.filter(|folder| !folder.contains('/')).collect()
    }

    /// Whether `file` was given, with this content.
    pub fn holds(&self, file: &str, content: &[u8]) -> bool {
        self.fingerprints.get(file) == Some(&essence(file, content))
    }

    pub fn holds_path(&self, path: &str, content: &[u8]) -> bool {
        match file_of(path) {
            Some(file) => self.holds(file, content),
            None => self.others.get(path) == Some(&exact(content)),
        }
    }
}

/// A path from `exercises/`, if it is of a file that `check` compares and the store has.
pub fn file_of(path: &str) -> Option<&str> {
    path.strip_prefix("exercises/").filter(|_| !path.starts_with(runner::FOLDER))
}

/// Where the copy of a file under `exercises/` lies, from the top of the course.
pub fn stored(file: &str) -> String {
    format!("{STORE}/{file}{SUFFIX}")
}

/// A file without the byte order mark and the line ends that an editor or git may give a text.
pub fn plain(content: &[u8]) -> Cow<'_, [u8]> {
    let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
    match str::from_utf8(content) {
        Ok(text) if text.contains('\r') => text.replace("\r\n", "\n").into_bytes().into(),
        _ => content.into(),
    }
}

fn exact(content: &[u8]) -> String {
    fingerprint([plain(content)])[..16].to_owned()
}

/// A fingerprint that ignores what an editor, git or rustfmt changes by itself. Spaces count only
/// where a test may compare them: in a string, and within a fixture's line.
pub(crate) fn essence(file: &str, content: &[u8]) -> String {
    let mut kept = String::new();
    for line in String::from_utf8_lossy(content).trim_start_matches('\u{feff}').lines() {
        let line = line.trim_end();
        if !file.ends_with(".txt") {
            for (part, is_string) in line.split('"').zip([false, true].into_iter().cycle()) {
                kept.extend(is_string.then_some('"'));
                kept.extend(part.chars().filter(|c| is_string || !c.is_whitespace()));
                kept.extend(is_string.then_some('"'));
            }
        } else if !line.is_empty() {
            kept.extend([line, "\n"]);
        }
    }
    fingerprint([kept])[..16].to_owned()
}

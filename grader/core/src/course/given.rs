//! What a handout held when it was written. The instructor's own course has no such record.

use super::TomlFile;
use crate::cache::fingerprint;
use crate::files;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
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
}

impl Given {
    /// Without a sound list, the store says what was given. Older handouts have only that.
    pub fn read(root: &Path) -> Result<Given> {
        let (list, store) = (root.join(LIST), root.join(STORE));
        match TomlFile::read(&list).and_then(|file| file.parse()) {
            Err(_) if store.is_dir() || !list.exists() => {}
            given => return given,
        }
        let mut given = Given::default();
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
}

/// A fingerprint that ignores what an editor, git or rustfmt changes by itself. Spaces count only
/// where a test may compare them: in a string, and within a fixture's line.
fn essence(file: &str, content: &[u8]) -> String {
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

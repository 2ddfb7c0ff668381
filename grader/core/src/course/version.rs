//! Which handout a student's folder, or a packed zip, comes from.

use super::given::essence;
use super::{Exercise, TomlFile};
use crate::cache::fingerprint;
use anyhow::Result;
use kit::feedback::ANSWERS;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub const FILE: &str = "exercises/version.toml";
/// It goes up when an older `update` would misread a handout.
pub const FORMAT: u32 = 1;

/// The default stands for a handout of release 0.1.0, which has no version.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Version {
    pub format: u32,
    /// A fingerprint of the handout's files.
    pub version: String,
    /// Whether it has all the course's exercises, so that one which it lacks was withdrawn.
    pub whole_course: bool,
    /// After an update, these can come from several handouts.
    pub exercises: BTreeMap<String, Origin>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    pub version: String,
    /// When the handout's sources last changed, in milliseconds since 1970. It orders versions.
    pub changed: u64,
    /// See [`of_tests`].
    pub tests: String,
}

impl Version {
    pub fn read(root: &Path) -> Option<Version> {
        TomlFile::read(&root.join(FILE)).and_then(|file| file.parse()).ok()
    }

    pub fn to_text(&self) -> Result<String> {
        let about = "# Which handout this is. `update` and `pack` read it. Leave it as it is.";
        Ok(format!("{about}\n\n{}", toml::to_string(self)?))
    }

    pub fn changed(&self) -> u64 {
        self.exercises.values().map(|origin| origin.changed).max().unwrap_or(0)
    }
}

/// A fingerprint of an exercise's visible tests, the same in the course as in its handout.
pub fn of_tests(exercise: &Exercise) -> String {
    let read = |name| fs::read(exercise.folder.join("tests").join(name)).unwrap_or_default();
    fingerprint(["visible.rs", ANSWERS].map(|name| essence(name, &read(name))))[..16].to_owned()
}

//! The copy of each exercise that a handout keeps, as it was handed out.
//!
//! The folder is hidden and each name has a suffix, so that no tool takes the copy for work.

use crate::course::{Course, Exercise};
use crate::files;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs;

pub const FOLDER: &str = ".stubs";
const SUFFIX: &str = ".stub";

/// Contents by their path in the exercise's folder, such as `src/lib.rs`.
pub type Originals = BTreeMap<String, Vec<u8>>;

/// Where the copy of one of an exercise's files lies, from the course's root.
pub fn path(exercise: &Exercise, file: &str) -> String {
    format!("{FOLDER}/{}/{file}{SUFFIX}", exercise.name)
}

/// Empty in the instructor's course, which keeps no such copy.
pub fn read(course: &Course, exercise: &Exercise) -> Result<Originals> {
    let folder = course.root.join(FOLDER).join(&exercise.name);
    let mut originals = Originals::new();
    for name in files::list(&folder)? {
        if let Some(file) = name.strip_suffix(SUFFIX) {
            let content = fs::read(folder.join(&name))
                .with_context(|| format!("cannot read {}", path(exercise, file)))?;
            originals.insert(file.to_owned(), content);
        }
    }
    Ok(originals)
}

/// Whether two files differ in nothing that an editor, git or rustfmt changes by itself.
pub fn is_same(a: &[u8], b: &[u8]) -> bool {
    let essence = |bytes| {
        String::from_utf8_lossy(bytes).replace(|c: char| c.is_whitespace() || c == '\u{feff}', "")
    };
    a == b || essence(a) == essence(b)
}

//! Brings a newer handout into a student's folder.
//!
//! `handout` reads the new one and `record` the old. `merge` works out what one handout with the
//! exercises of both would hold, `plan` compares that with the disk, and `journal` makes the changes.

mod earlier;
pub mod handout;
pub mod journal;
pub mod merge;
pub mod plan;
pub mod record;
pub mod report;

use crate::course::{COURSE_FILE, given, version};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Contents by their path in the course, written with `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

pub const MANIFEST: &str = "Cargo.toml";
pub const LOCK_FILE: &str = "Cargo.lock";

/// The files that the grader or cargo keep for themselves, so that they are nobody's work.
pub fn is_bookkeeping(path: &str) -> bool {
    [given::LIST, version::FILE, LOCK_FILE].contains(&path) || is_in(path, given::STORE)
}

/// The files that list the exercises. A student's own lines in them are carried over.
fn is_merged(path: &str) -> bool {
    [MANIFEST, COURSE_FILE].contains(&path)
}

fn is_in(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The folder under `exercises/` that holds `path`, and the rest of the path.
fn split(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("exercises/")?.split_once('/')
}

/// Whether a path stays within the folder that it is joined to, on every system.
fn is_safe(path: &str) -> bool {
    let is_name = |part: &str| {
        !part.trim_end_matches(['.', ' ']).is_empty() && !part.eq_ignore_ascii_case(".git")
    };
    path.split('/').all(is_name) && !path.contains(|c: char| "\\:".contains(c) || c.is_control())
}

/// The link that `path` leads through, or the file that lies where one of its folders should.
fn obstacle<'a>(root: &Path, path: &'a str) -> Option<&'a str> {
    let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    let is_not = |place: &str, kind: fn(&fs::Metadata) -> bool| {
        root.join(place).symlink_metadata().is_ok_and(|there| !kind(&there))
    };
    let above = folders.find(|folder| is_not(folder, fs::Metadata::is_dir));
    above.or(is_not(path, fs::Metadata::is_file).then_some(path))
}

/// A plain file's content. A pipe is not waited for.
fn read(root: &Path, path: &str) -> Option<Vec<u8>> {
    root.join(path).is_file().then(|| fs::read(root.join(path)).ok())?
}

fn text(content: &[u8]) -> String {
    String::from_utf8_lossy(&given::plain(content)).into_owned()
}

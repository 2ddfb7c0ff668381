//! Notices saves by reading the few files again and again.
//!
//! The system's own notices do not arrive from a Windows drive under WSL, and lose track of a file
//! that an editor replaces by renaming. Reading works everywhere.

use crate::course::Exercise;
use crate::source::Source;
use crate::{files, names};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

pub const INTERVAL: Duration = Duration::from_millis(20);
/// Some editors remove a file before they write it again.
const ABSENCE: Duration = Duration::from_secs(1);

/// `Cargo.toml` and the files in `src`, by their paths in the exercise's folder.
type Snapshot = BTreeMap<String, Stamp>;

#[derive(PartialEq)]
struct Stamp {
    /// So that a save which changes nothing gets an answer too.
    modified: Option<SystemTime>,
    size: u64,
    /// Some disks keep the time to two seconds only, so the files that people type in are read.
    content: Option<Vec<u8>>,
}

pub struct Saves {
    folder: PathBuf,
    last: Snapshot,
    absent_since: Option<Instant>,
}

impl Saves {
    pub fn of(exercise: &Exercise) -> Saves {
        let folder = exercise.folder.clone();
        Saves { last: snapshot(&folder), folder, absent_since: None }
    }

    /// Whether the exercise has been saved since this was last asked.
    pub fn has_new(&mut self) -> bool {
        let now = snapshot(&self.folder);
        let is_gone = |name: &str| self.last.contains_key(name) && !now.contains_key(name);
        if (is_gone("src/lib.rs") || is_gone("Cargo.toml"))
            && self.absent_since.get_or_insert_with(Instant::now).elapsed() < ABSENCE
        {
            return false;
        }
        let is_new = now != self.last;
        (self.last, self.absent_since) = (now, None);
        is_new
    }
}

fn snapshot(folder: &Path) -> Snapshot {
    let stamp = |name: String| {
        let path = folder.join(&name);
        let file = fs::metadata(&path).ok()?;
        let is_typed = name == "Cargo.toml" || names::rust_stem(&name).is_some();
        let is_read = is_typed && file.is_file() && file.len() <= Source::MAX_BYTES;
        let content = if is_read { Some(fs::read(&path).ok()?) } else { None };
        Some((name, Stamp { modified: file.modified().ok(), size: file.len(), content }))
    };
    let in_src = files::list(&folder.join("src")).unwrap_or_default();
    let names = in_src.iter().map(|name| format!("src/{name}")).chain(["Cargo.toml".into()]);
    names.filter_map(stamp).collect()
}

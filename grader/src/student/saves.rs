//! Notices saves by reading the few files again and again.
//!
//! The system's own notices do not arrive from a Windows drive under WSL, and lose track of a file
//! that an editor replaces by renaming. Reading works everywhere.

use crate::course::Exercise;
use crate::source::Source;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

pub const INTERVAL: Duration = Duration::from_millis(20);
/// Some editors remove a file before they write it again.
const ABSENCE: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
struct Snapshot {
    source: Option<Source>,
    manifest: Option<Vec<u8>>,
    /// So that a save which changes nothing gets an answer too.
    modified: Option<SystemTime>,
}

pub struct Saves {
    folder: PathBuf,
    last: Snapshot,
    unreadable_since: Option<Instant>,
}

impl Saves {
    pub fn of(exercise: &Exercise) -> Saves {
        let last = Snapshot { source: None, manifest: None, modified: None };
        let mut saves = Saves { folder: exercise.folder.clone(), last, unreadable_since: None };
        saves.last = saves.snapshot();
        saves
    }

    /// Whether the exercise has been saved since this was last asked.
    pub fn has_new(&mut self) -> bool {
        let now = self.snapshot();
        if now.source.is_some() && now.manifest.is_some() {
            self.unreadable_since = None;
        } else if self.unreadable_since.get_or_insert_with(Instant::now).elapsed() < ABSENCE {
            return false;
        }
        let is_new = now != self.last;
        self.last = now;
        is_new
    }

    fn snapshot(&self) -> Snapshot {
        let src = self.folder.join("src");
        Snapshot {
            source: Source::read(&src).ok(),
            manifest: fs::read(self.folder.join("Cargo.toml")).ok(),
            modified: fs::metadata(src.join("lib.rs")).and_then(|file| file.modified()).ok(),
        }
    }
}

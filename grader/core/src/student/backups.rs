//! The numbered copies that `reset` and `update` make before they change anything.
//!
//! The folder is hidden and each file's name has a suffix, so that no copy is graded.

use super::snapshot::{self, Snapshot, Thing};
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

pub const FOLDER: &str = ".backups";
const SUFFIX: &str = ".bak";
/// The most bytes in a file's name, on the usual file systems.
const LONGEST_NAME: usize = 255;
/// Marks a backup that holds everything. Older ones hold only what differed from the handout.
const WHOLE: &str = ".whole";

pub struct Backups<'a> {
    pub root: &'a Path,
    /// What they are backups of.
    pub name: &'a str,
}

impl Backups<'_> {
    /// From the course's root.
    pub fn path(&self, number: u32) -> String {
        format!("{FOLDER}/{}-{number}", self.name)
    }

    pub fn latest(&self) -> Option<u32> {
        let entries = fs::read_dir(self.root.join(FOLDER)).ok()?.flatten();
        let number = |name: &str| name.strip_prefix(self.name)?.strip_prefix('-')?.parse().ok();
        entries.filter_map(|entry| number(entry.file_name().to_str()?)).max()
    }

    /// Returns its number. It gets one only when it is whole.
    pub fn make(&self, things: &Snapshot) -> Result<u32> {
        let folder = self.root.join(FOLDER);
        fs::create_dir_all(&folder)?;
        let draft = tempfile::Builder::new().prefix(".draft-").tempdir_in(folder)?;
        let backup = draft.path().join("backup");
        fs::create_dir(&backup)?;
        fs::write(backup.join(WHOLE), "")?;
        for (path, thing) in things {
            let mut name = path.file_name().unwrap_or_default().to_owned();
            if !matches!(thing, Thing::EmptyFolder) && name.len() + SUFFIX.len() <= LONGEST_NAME {
                name.push(SUFFIX);
            }
            thing.put(&backup.join(path).with_file_name(name))?;
        }
        let number = self.latest().unwrap_or(0).saturating_add(1);
        fs::rename(backup, self.root.join(self.path(number)))?;
        Ok(number)
    }

    pub fn read(&self, number: u32, handed_out: &Snapshot) -> Result<Snapshot> {
        let folder = self.root.join(self.path(number));
        ensure!(folder.is_dir(), "nothing was changed: there is no {}", self.path(number));
        let is_whole = folder.join(WHOLE).exists();
        let mut things = if is_whole { Snapshot::new() } else { handed_out.clone() };
        things.extend(snapshot::of_copies(&folder, SUFFIX)?);
        Ok(things)
    }
}

//! Puts a run's files in place without losing anything of the instructor's.
//!
//! A ledger holds the digest of each file that the grader wrote. Only a file that still has
//! that digest is ever replaced or deleted.

use super::names::folded;
use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

const PRIVATE: &str = ".grader";
const LOCK: &str = ".grader/lock";
const LEDGER: &str = ".grader/ledger.json";
/// New files wait here until all of them are whole.
const STAGE: &str = ".grader/stage";
/// Where a file of the grader's goes if somebody has changed it.
const EDITED: &str = "edited";

pub struct Store {
    pub folder: PathBuf,
    /// The overrides files that the last run was told to use.
    pub overrides: Vec<PathBuf>,
    /// In words. Release 0.1.0 did not record it.
    pub graded_for: Option<String>,
    written: Digests,
    staged: BTreeMap<String, String>,
    _lock: File,
}

/// By file name. A file has two digests while its old content is being replaced.
type Digests = BTreeMap<String, BTreeSet<String>>;

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    overrides: Option<PathBuf>,
    #[serde(default)]
    more_overrides: Vec<PathBuf>,
    graded_for: Option<String>,
    files: Digests,
}

impl Store {
    /// Waits for any other run that is using the folder.
    pub fn open(folder: &Path) -> Result<Store> {
        fs::create_dir_all(folder.join(PRIVATE))?;
        let lock = File::create(folder.join(LOCK))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                eprintln!("Waiting for another run that writes to {}", folder.display());
                lock.lock()?;
            }
            result => result?,
        }
        let ledger: Ledger = match fs::read(folder.join(LEDGER)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ledger::default(),
            bytes => serde_json::from_slice(&bytes?)
                .with_context(|| format!("{LEDGER} is damaged; choose another folder"))?,
        };
        let is_inside =
            |name: &String| Path::new(name).components().all(|c| matches!(c, Component::Normal(_)));
        ensure!(ledger.files.keys().all(is_inside), "{LEDGER} names a file outside the folder");

        // An interrupted run may have left its stage behind.
        if folder.join(STAGE).exists() {
            fs::remove_dir_all(folder.join(STAGE))?;
        }
        Ok(Store {
            folder: folder.to_owned(),
            overrides: ledger.overrides.into_iter().chain(ledger.more_overrides).collect(),
            graded_for: ledger.graded_for,
            written: ledger.files,
            staged: BTreeMap::new(),
            _lock: lock,
        })
    }

    /// Refuses to go on if somebody else's file has one of these names.
    pub fn check_free(&self, names: &[String]) -> Result<()> {
        let ours: HashSet<_> = self.written.keys().map(|name| folded(name)).collect();
        for name in names {
            match self.folder.join(name).symlink_metadata() {
                Ok(_) if !ours.contains(&folded(name)) => bail!(
                    "it holds a {name} that the grader did not write. Move that file, or choose \
                     another folder"
                ),
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    bail!("{name} cannot be written there: {error}")
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn wrote(&self) -> impl Iterator<Item = PathBuf> {
        self.written.keys().map(|name| self.folder.join(name))
    }

    pub fn stage(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(STAGE).join(name);
        let digest = (|| -> Result<String> {
            create_parent(&path)?;
            let mut writer = BufWriter::with_capacity(1 << 16, File::create(&path)?);
            write(&mut writer)?;
            writer.flush()?;
            Ok(digest(&path)?)
        })();
        let digest = digest.with_context(|| format!("cannot write {name}"))?;
        self.staged.insert(name.to_owned(), digest);
        Ok(())
    }

    /// Replaces the last run's files with the staged ones. Returns where it put those that
    /// somebody had changed.
    pub fn publish(&mut self) -> Result<Vec<PathBuf>> {
        for (name, digest) in &self.staged {
            self.written.entry(name.clone()).or_default().insert(digest.clone());
        }
        // From here on, a run that is killed leaves only files that the ledger knows.
        self.save_ledger()?;

        let mut set_aside = Vec::new();
        for (name, digests) in &self.written {
            let path = self.folder.join(name);
            let Ok(metadata) = path.symlink_metadata() else { continue };
            if !metadata.is_file() || !digests.contains(&digest(&path)?) {
                let place = self.free_place(name);
                move_file(&path, &place)?;
                set_aside.push(place);
            } else if !self.staged.contains_key(name) {
                fs::remove_file(&path).with_context(|| format!("cannot remove the old {name}"))?;
            }
        }
        for name in self.staged.keys() {
            move_file(&self.folder.join(STAGE).join(name), &self.folder.join(name))?;
        }
        self.written = self
            .staged
            .iter()
            .map(|(name, digest)| (name.clone(), [digest.clone()].into()))
            .collect();
        self.save_ledger()?;
        Ok(set_aside)
    }

    fn free_place(&self, name: &str) -> PathBuf {
        let mut place = self.folder.join(EDITED).join(name);
        let mut copy = 1;
        while place.symlink_metadata().is_ok() {
            copy += 1;
            place = self.folder.join(EDITED).join(copy.to_string()).join(name);
        }
        place
    }

    fn save_ledger(&self) -> Result<()> {
        let ledger = Ledger {
            overrides: self.overrides.first().cloned(),
            more_overrides: self.overrides.iter().skip(1).cloned().collect(),
            graded_for: self.graded_for.clone(),
            files: self.written.clone(),
        };
        crate::files::write_whole(&self.folder.join(LEDGER), |writer| {
            Ok(serde_json::to_writer(writer, &ledger)?)
        })
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // If this fails, the next run clears the stage.
        _ = fs::remove_dir_all(self.folder.join(STAGE));
    }
}

fn move_file(from: &Path, to: &Path) -> Result<()> {
    create_parent(to)?;
    fs::rename(from, to)
        .with_context(|| format!("cannot write {}; is it open in a program?", to.display()))
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn digest(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = Sha256::new();
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(BASE64_STANDARD.encode(hasher.finalize()));
        }
        hasher.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
}

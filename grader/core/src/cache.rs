//! What is kept between runs: the course's own builds, and results by everything that made them.

use crate::files;
use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;
use std::{env, io};
use walkdir::WalkDir;

const DEFAULT_MEGABYTES: u64 = 500;
/// The kinds of entry, each in a folder of its own. Nothing else in the cache is ever removed.
const KINDS: [&str; 2] = ["builds", "results"];

/// A SHA-256 over several parts, none of which can run into the next.
pub fn fingerprint<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.as_ref().len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn fingerprint_file(path: &Path) -> io::Result<String> {
    Ok(fingerprint([fs::read(path)?]))
}

pub struct Cache {
    pub folder: PathBuf,
    /// Every run shares this lock, and only a run that is alone may remove entries.
    in_use: File,
    grew: AtomicBool,
    max_bytes: u64,
}

impl Cache {
    pub fn open() -> Result<Cache> {
        let folder = match env::var_os("GRADER_CACHE") {
            Some(folder) => std::path::absolute(folder)?,
            None => dirs::cache_dir()
                .context("there is no folder for the cache; name one in GRADER_CACHE")?
                .join("queens-and-squares"),
        };
        let megabytes = match env::var("GRADER_CACHE_MB") {
            Ok(text) => text.parse().context("GRADER_CACHE_MB must be a whole number")?,
            Err(_) => DEFAULT_MEGABYTES,
        };
        let open = || {
            let mut builder = fs::DirBuilder::new();
            // It holds the hidden tests, so other users must not see it.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            for kind in KINDS {
                builder.recursive(true).create(folder.join(kind))?;
            }
            let in_use = File::create(folder.join("in-use"))?;
            in_use.lock_shared()?;
            io::Result::Ok(in_use)
        };
        let in_use = open().with_context(|| {
            format!("cannot use {} as the cache; name another in GRADER_CACHE", folder.display())
        })?;
        let max_bytes = megabytes.saturating_mul(1 << 20);
        Ok(Cache { folder, in_use, grew: AtomicBool::new(false), max_bytes })
    }

    pub fn builds(&self) -> PathBuf {
        self.folder.join("builds")
    }

    pub fn result(&self, key: &str) -> PathBuf {
        self.folder.join("results").join(key)
    }

    /// The value at `path`, unless it is missing or damaged.
    pub fn load<T: DeserializeOwned>(&self, path: &Path) -> Option<T> {
        let text = fs::read_to_string(path).ok()?;
        let (check, json) = text.split_once('\n')?;
        if check != checksum(path, json) {
            return None;
        }
        // Entries are removed in the order of their last use.
        let _ = File::options().append(true).open(path).map(|f| f.set_modified(SystemTime::now()));
        serde_json::from_str(json).ok()
    }

    pub fn store(&self, path: &Path, value: &impl Serialize) -> Result<()> {
        self.grew.store(true, Ordering::Relaxed);
        let json = serde_json::to_string(value)?;
        files::write_whole(path, |file| Ok(write!(file, "{}\n{json}", checksum(path, &json))?))
    }

    /// Removes the entries that have gone unused for longest, until the rest fit.
    fn trim(&self) {
        let listings = KINDS.iter().flat_map(|kind| fs::read_dir(self.folder.join(kind)));
        let mut entries: Vec<_> = listings.flatten().flatten().map(|e| measure(e.path())).collect();
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, bytes, _)| bytes).sum();
        for (_, bytes, path) in entries {
            if total > self.max_bytes
                && fs::remove_file(&path).or(fs::remove_dir_all(&path)).is_ok()
            {
                total -= bytes;
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.grew.get_mut() && self.in_use.unlock().is_ok() && self.in_use.try_lock().is_ok() {
            self.trim();
        }
    }
}

/// It covers the name too, so that one entry cannot stand in for another.
fn checksum(path: &Path, json: &str) -> String {
    fingerprint([path.file_name().unwrap_or_default().as_encoded_bytes(), json.as_bytes()])
}

/// An entry's last use and size.
fn measure(path: PathBuf) -> (Option<SystemTime>, u64, PathBuf) {
    let files: Vec<_> =
        WalkDir::new(&path).into_iter().flatten().flat_map(|e| e.metadata()).collect();
    let last_use = files.iter().filter_map(|file| file.modified().ok()).max();
    (last_use, files.iter().map(|file| file.len()).sum(), path)
}

//! The temporary folder of one job, and the removal of those that a killed run left behind.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};
use tempfile::TempDir;

const PREFIX: &str = "grader-job-";
const LOCK: &str = "in-use";
const WORK: &str = "work";

pub struct Scratch {
    work: PathBuf,
    /// Locked for as long as the job lives. It comes first, as Windows removes no open file.
    _in_use: File,
    /// Keeps other users away from `work`.
    outer: TempDir,
    /// The unprivileged user that this job has to itself. It is given up after the files are gone.
    pub user: Option<User>,
}

pub struct User {
    pub id: u32,
    /// No other job takes the same id while this is open.
    #[cfg(unix)]
    pub _claim: std::os::fd::OwnedFd,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let make = || {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let outer = builder.prefix(PREFIX).tempdir_in(dunce::canonicalize(env::temp_dir())?)?;
            let in_use = File::create(outer.path().join(LOCK))?;
            in_use.lock()?;
            let work = outer.path().join(WORK);
            fs::create_dir(&work)?;
            io::Result::Ok(Scratch { work, _in_use: in_use, outer, user: None })
        };
        make().with_context(|| format!("cannot make a folder in {}", env::temp_dir().display()))
    }

    /// How the path of every scratch folder begins.
    pub fn prefix() -> PathBuf {
        let temporary = dunce::canonicalize(env::temp_dir()).unwrap_or_else(|_| env::temp_dir());
        temporary.join(PREFIX.trim_end_matches('-'))
    }

    pub fn path(&self) -> &Path {
        &self.work
    }

    pub fn outer(&self) -> &Path {
        self.outer.path()
    }
}

/// Removes the scratch folders that no living job holds.
pub fn remove_abandoned() {
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        let folder = entry.path();
        // A job makes `WORK` only once it holds the lock.
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|metadata| is_our_folder(&metadata))
            && folder.join(WORK).exists()
            && File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock_shared().is_ok())
        {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

fn is_our_folder(metadata: &fs::Metadata) -> bool {
    // SAFETY: `geteuid` has no preconditions.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(metadata) != unsafe { libc::geteuid() } {
        return false;
    }
    metadata.is_dir()
}

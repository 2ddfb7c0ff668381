//! Stands between the grader and everything that a submission's code can influence.

use crate::process::{self, Finished};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

const COMPILE_DEADLINE: Duration = Duration::from_secs(120);

pub enum Sandbox {
    /// Only the limits hold. This is for code that the user trusts.
    Off,
}

/// How a run of the compiler ended.
pub enum Compiled {
    Finished(Finished),
    /// It was stopped, for the reason given in words that the student can read.
    OverLimit(String),
}

impl Sandbox {
    /// Results are cached under this name, as a sandbox can change them.
    pub fn name(&self) -> &'static str {
        "off"
    }

    /// An empty folder for one exercise of one submission.
    pub fn scratch(&self) -> Result<TempDir> {
        TempDir::with_prefix("grader-").context("cannot make a temporary folder")
    }

    /// Runs the compiler in `scratch`. Beside the toolchain, it needs to read the `libraries`.
    pub fn compile(
        &self,
        mut rustc: Command,
        scratch: &Path,
        _libraries: &[PathBuf],
    ) -> Result<Compiled> {
        rustc.env("TMPDIR", scratch);
        let finished = process::run(rustc, Some(Stdio::null()), COMPILE_DEADLINE)?;
        Ok(match finished.status {
            Some(_) => Compiled::Finished(finished),
            None => Compiled::OverLimit(format!(
                "The compiler was stopped after {} s.",
                COMPILE_DEADLINE.as_secs()
            )),
        })
    }

    /// The command with which the tests start `worker`. They add arguments of their own.
    pub fn worker_command(&self, worker: &Path) -> Vec<OsString> {
        vec![worker.into()]
    }
}

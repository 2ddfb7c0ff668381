//! Stands between the grader and everything that a submission's code can influence.

#[cfg_attr(not(target_os = "linux"), path = "no_launcher.rs")]
pub mod launcher;
mod scratch;
#[cfg(target_os = "linux")]
mod supervisor;

pub use launcher::{launch_if_asked, tethered};
pub use scratch::{Scratch, User, remove_abandoned};

use crate::process::Finished;
use anyhow::Result;
use std::convert::Infallible;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What one process may reach, in a form that only its `Confinement` reads.
pub type Cell = serde_json::Value;
/// Confines this process to a cell for good, and replaces it with a command.
pub type Enter = fn(Cell, &[OsString]) -> Result<Infallible>;

/// Keeps other people's code from the machine. Only the instructor's grader has one.
pub trait Confinement: Send + Sync {
    /// Results are cached under this name, as a confinement can change them.
    fn name(&self) -> &'static str;
    fn scratch(&self) -> Result<Scratch>;
    fn compiler_cell(&self, scratch: &Scratch) -> Result<Cell>;
    /// What goes before the command of a worker or its `host`, to start it in its cell.
    fn worker_launcher(
        &self,
        worker: &Path,
        host: &[PathBuf],
        scratch: &Scratch,
        memory_mb: u16,
    ) -> Result<Vec<OsString>>;
}

pub enum Sandbox {
    /// Only the limits hold. This is for code that the user trusts.
    Off,
    On(Box<dyn Confinement>),
}

/// How a run of the compiler ended.
pub enum Compiled {
    Finished(Finished),
    /// It was stopped, for the reason given in words that the student can read.
    OverLimit(String),
}

impl Sandbox {
    pub fn name(&self) -> &'static str {
        match self {
            Sandbox::Off => "off",
            Sandbox::On(confinement) => confinement.name(),
        }
    }

    /// An empty folder for one exercise of one submission.
    pub fn scratch(&self) -> Result<Scratch> {
        match self {
            Sandbox::Off => Scratch::new(),
            Sandbox::On(confinement) => confinement.scratch(),
        }
    }

    /// Runs the compiler within its limits. A sandbox that is on hides all but the toolchain, the
    /// system's programs and libraries, and `scratch`.
    pub fn compile(&self, mut rustc: Command, scratch: &Scratch) -> Result<Compiled> {
        rustc.env("TMPDIR", scratch.path());
        let cell = match self {
            Sandbox::Off => None,
            Sandbox::On(confinement) => Some(confinement.compiler_cell(scratch)?),
        };
        launcher::compile(rustc, cell)
    }

    /// The command with which the tests start `worker`, or the host that loads it. They add
    /// arguments of their own. `host` is that program and the other files that it needs, or empty.
    pub fn worker_command(
        &self,
        worker: &Path,
        host: &[PathBuf],
        scratch: &Scratch,
        memory_mb: u16,
    ) -> Result<Vec<OsString>> {
        let mut command = match self {
            Sandbox::Off => Vec::new(),
            Sandbox::On(walls) => walls.worker_launcher(worker, host, scratch, memory_mb)?,
        };
        command.extend(host.first().map(Into::into));
        command.push(worker.into());
        Ok(command)
    }
}

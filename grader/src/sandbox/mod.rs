//! Stands between the grader and everything that a submission's code can influence.

#[cfg_attr(
    not(all(
        feature = "instructor",
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "no_confinement.rs"
)]
mod confinement;
#[cfg(feature = "instructor")]
mod course_paths;
#[cfg_attr(not(target_os = "linux"), path = "no_launcher.rs")]
mod launcher;
#[cfg(feature = "instructor")]
mod own_code;
mod scratch;
#[cfg(target_os = "linux")]
mod supervisor;

pub use launcher::{launch_if_asked, tethered};
pub use scratch::{Scratch, remove_abandoned};

use crate::process::Finished;
use anyhow::Result;
use confinement::Confinement;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

pub enum Sandbox {
    /// Only the limits hold. This is for code that the user trusts.
    Off,
    On(Confinement),
}

/// How a run of the compiler ended.
pub enum Compiled {
    Finished(Finished),
    /// It was stopped, for the reason given in words that the student can read.
    OverLimit(String),
}

impl Sandbox {
    /// A sandbox that has been seen to hold, and to hide the course and the `private` paths.
    #[cfg(feature = "instructor")]
    pub fn confined(
        toolchain: &crate::toolchain::Toolchain,
        course: &crate::course::Course,
        private: &[&Path],
    ) -> Result<Sandbox> {
        let private = private.iter().map(Into::into).chain(course_paths::all(&course.root));
        Confinement::establish(toolchain, private.collect()).map(Sandbox::On)
    }

    /// The same. Where there is none to be had, only the course's own code may be graded.
    #[cfg(feature = "instructor")]
    pub fn for_grading(
        toolchain: &crate::toolchain::Toolchain,
        course: &crate::course::Course,
        private: &[&Path],
        submissions: &[crate::source::Submission],
    ) -> Result<Sandbox> {
        match Sandbox::confined(toolchain, course, private) {
            Ok(sandbox) => Ok(sandbox),
            Err(_) if own_code::is_all(course, submissions) => Ok(Sandbox::Off),
            Err(cause) => anyhow::bail!(
                "nothing was graded, because submissions cannot be confined here:\n{cause:#}\n\
                 There are two other ways forward:\n\
                 - Grade in a container. The command is at the top of grader/Containerfile.\n\
                 - If you trust every submission, add --no-sandbox. The limits on time and output \
                 still hold, but the code can do all that you can."
            ),
        }
    }

    /// Results are cached under this name, as a sandbox can change them.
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
            Sandbox::On(confinement) => Some(confinement.for_compiler(scratch)?),
        };
        launcher::compile(rustc, cell)
    }

    /// The command with which the tests start `worker`. They add arguments of their own.
    pub fn worker_command(
        &self,
        worker: &Path,
        scratch: &Scratch,
        memory_mb: u16,
    ) -> Result<Vec<OsString>> {
        match self {
            Sandbox::Off => Ok(vec![worker.into()]),
            Sandbox::On(confinement) => confinement.worker_command(worker, scratch, memory_mb),
        }
    }
}

//! Finds a confinement for other people's code, or refuses to run it.

mod course_paths;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "elsewhere.rs"
)]
mod linux;
mod own_code;

pub use linux::enter;

use crate::engine::Engine;
use crate::submission::Submission;
use anyhow::{Result, bail};
use grader_core::sandbox::Sandbox;
use std::path::Path;

/// A sandbox that has been seen to hold, and to hide the course, the cache and the `private` paths.
pub fn sandbox(engine: &Engine, private: &[&Path]) -> Result<Sandbox> {
    let ours =
        course_paths::all(&engine.course.root).into_iter().chain([engine.cache.folder.clone()]);
    let private = private.iter().map(Into::into).chain(ours).collect();
    linux::establish(&engine.toolchain, private).map(Sandbox::On)
}

/// The same. Where there is none to be had, only the course's own code may be graded.
pub fn sandbox_for(
    submissions: &[Submission],
    engine: &Engine,
    private: &[&Path],
) -> Result<Sandbox> {
    match sandbox(engine, private) {
        Ok(sandbox) => Ok(sandbox),
        Err(_) if own_code::is_all(engine.course, submissions) => Ok(Sandbox::Off),
        Err(cause) => bail!(
            "nothing was graded, because submissions cannot be confined here:\n{cause:#}\n\
             You have two other choices:\n\
             - Grade in a container. The command is at the top of grader/Containerfile.\n\
             - If you trust every submission, add --no-sandbox. The limits on time, memory \
             and output still hold, but the code can do all that you can."
        ),
    }
}

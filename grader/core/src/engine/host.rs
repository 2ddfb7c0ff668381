//! The program that forks the workers, on a system that can have one. `kit::host` is its code.

use super::build::{Builder, Built, Root};
use crate::sandbox::Scratch;
use crate::source::Source;
use crate::toolchain::Toolchain;
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// The host and the workers' libraries share one standard library, which makes linking quick.
pub const SHARED_STD: &str = "-Cprefer-dynamic";

pub struct Host {
    /// The program, and the standard library that it finds beside itself.
    pub files: [PathBuf; 2],
    /// A job's user can reach neither the cache nor a toolchain in a closed home folder.
    _copies: Scratch,
}

impl Host {
    pub fn new(builder: &Builder, kit: &Built) -> Result<Option<Host>> {
        let Some(std) = shared_std(builder.toolchain) else { return Ok(None) };
        let program = builder.build("worker", &Root::Host, std::slice::from_ref(kit))?.path;
        // If the disk is full, each job finds that out and says so.
        Ok(Host::copy([program, std]).ok())
    }

    fn copy(mut files: [PathBuf; 2]) -> Result<Host> {
        let copies = Scratch::new()?;
        for file in &mut files {
            let copy = copies.path().join(file.file_name().unwrap_or_default());
            fs::copy(&file, &copy)?;
            #[cfg(unix)]
            for (path, mode) in [(&*copy, 0o755), (copies.path(), 0o755), (copies.outer(), 0o711)] {
                fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
            }
            *file = copy;
        }
        Ok(Host { files, _copies: copies })
    }

    /// A shared standard library would free memory that an answer's own allocator gave out.
    pub fn can_load(source: &Source) -> bool {
        !source.mentions("global_allocator")
    }
}

fn shared_std(toolchain: &Toolchain) -> Option<PathBuf> {
    let target = toolchain.description.lines().find_map(|line| line.strip_prefix("host: "))?;
    let is_supported = cfg!(all(target_os = "linux", target_pointer_width = "64"));
    let is_supported = is_supported && target.contains("64") && target.ends_with("-linux-gnu");
    let folder = toolchain.sysroot.join("lib/rustlib").join(target).join("lib");
    let is_std = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("libstd-") && name.ends_with(".so")
    };
    let found: Vec<_> =
        fs::read_dir(folder).ok()?.flatten().map(|f| f.path()).filter(is_std).collect();
    let [only] = found.try_into().ok()?;
    is_supported.then_some(only)
}

//! Makes this machine look like the other kinds of Linux host on which the sandbox must hold.
//!
//! A test that needs more than any user has is ignored, and its name tells `.ci/run` what that is:
//! it starts with `as_root`, `as_root_with_mounts` or `as_root_under_gvisor`.

use crate::common::*;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, lchown, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::WalkDir;

const ORDINARY_USER: u32 = 60_590;

/// All but the first need the tests to run as root.
#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    AsItIs,
    OrdinaryUser,
    NoLandlock,
    /// Neither Landlock nor namespaces, but a toolchain that is open and folders that are closed.
    ClosedFolders,
}

impl Host {
    /// The grader on this host, once everything is on the test folder.
    pub fn grader(self, dir: &TestFolder, arguments: &[&str]) -> Command {
        assert!(self == Host::AsItIs || is_root(), "this test needs root");
        set_mode(&dir.path(""), 0o755);
        let mut grader = dir.grader(arguments);
        match self {
            Host::AsItIs => {}
            Host::NoLandlock => drop(grader.env("GRADER_SANDBOX_WITHOUT", "landlock")),
            Host::ClosedFolders => {
                for folder in ["course", "class", "home"] {
                    set_mode(&dir.path(folder), 0o700);
                }
                grader.env("GRADER_SANDBOX_WITHOUT", "landlock,namespaces");
                grader.env("RUSTC", open_toolchain(dir)).env("HOME", dir.path("home"));
            }
            Host::OrdinaryUser => {
                for entry in WalkDir::new(dir.path("")) {
                    lchown(entry.unwrap().path(), Some(ORDINARY_USER), None).unwrap();
                }
                let program = dir.path("grader");
                link_or_copy(grader.get_program().as_ref(), &program);
                let as_root = std::mem::replace(&mut grader, Command::new(program));
                grader.args(as_root.get_args()).current_dir(dir.path(""));
                grader.env("RUSTC", open_toolchain(dir)).env("HOME", dir.path("home"));
                self.as_user(grader.env("GRADER_CACHE", dir.path("cache")));
            }
        }
        // Cargo points this at the usual toolchain, which any other would then take for its own.
        grader.env("LD_LIBRARY_PATH", "");
        grader.env("SECRET", "for the instructor only");
        grader
    }

    pub fn as_user(self, command: &mut Command) -> &mut Command {
        match self {
            Host::OrdinaryUser => command.uid(ORDINARY_USER).gid(ORDINARY_USER),
            _ => command,
        }
    }
}

pub fn is_root() -> bool {
    // SAFETY: `geteuid` has no preconditions.
    unsafe { libc::geteuid() == 0 }
}

/// `inner`, with mounts of its own that the shell's `script` sets up. No other process sees them.
pub fn with_mounts(script: &str, inner: &Command) -> Command {
    let mut unshare = Command::new("unshare");
    unshare.args(["--mount", "sh", "-c", &format!(r#"{script} && exec "$@""#), "sh"]);
    wrapping(&mut unshare, inner);
    unshare
}

pub fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// The compiler, in a place on the test folder that every user can reach.
fn open_toolchain(dir: &TestFolder) -> PathBuf {
    let sysroot = Run::of(Command::new("rustc").arg("--print=sysroot")).stdout;
    let sysroot = Path::new(sysroot.trim());
    for entry in ["bin/rustc", "lib"].iter().flat_map(|part| WalkDir::new(sysroot.join(part))) {
        let entry = entry.unwrap();
        let target = dir.path("rust").join(entry.path().strip_prefix(sysroot).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        if entry.path_is_symlink() {
            symlink(fs::read_link(entry.path()).unwrap(), target).unwrap();
        } else if entry.file_type().is_file() {
            link_or_copy(entry.path(), &target);
        }
    }
    dir.path("rust/bin/rustc")
}

fn link_or_copy(from: &Path, to: &Path) {
    // Copying onto an earlier link would empty the original.
    if !to.exists() {
        fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop)).unwrap();
    }
}

/// `outer` with the whole of `inner` added to its arguments.
pub fn wrapping<'a>(outer: &'a mut Command, inner: &Command) -> &'a mut Command {
    outer.arg(inner.get_program()).args(inner.get_args());
    outer.envs(inner.get_envs().map(|(name, value)| (name, value.unwrap())));
    outer.current_dir(inner.get_current_dir().unwrap())
}

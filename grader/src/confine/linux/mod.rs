//! Decides what a compiler and a worker may reach on Linux. `cell` then enforces it.

mod cell;
mod check;
mod filter;
mod mounts;
mod processes;

use anyhow::{Context, Result, bail};
use cell::{Cell, Role, Wall};
use grader_core::sandbox::launcher::Orders;
use grader_core::sandbox::{self, Confinement, Scratch, User};
use grader_core::toolchain::Toolchain;
use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::ops::Range;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::path::{Path, PathBuf};
use std::{env, io};
use walkdir::WalkDir;

/// Names walls to do without, as on a host that lacks them. What remains must still pass the check.
const WITHOUT: &str = "GRADER_SANDBOX_WITHOUT";
/// Ids above those that accounts are given, and within the 65,536 that a container has.
const USER_IDS: Range<u32> = 60_600..65_000;
/// What any program needs in order to start.
const LIBRARIES: [&str; 5] = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache"];
/// What the linker needs beside those.
const TOOLS: [&str; 4] = ["/usr/bin", "/bin", "/usr/libexec", "/etc/alternatives"];

struct Walls {
    wall: Wall,
    /// Whether each job gets an unprivileged user, which only root can arrange.
    with_users: bool,
    /// The compiler and its libraries.
    toolchain: [PathBuf; 2],
}

/// The strongest confinement that is seen to hold and to hide every `private` path.
pub fn establish(toolchain: &Toolchain, mut private: Vec<PathBuf>) -> Result<Box<dyn Confinement>> {
    private.extend(dirs::home_dir().filter(|home| home.parent().is_some()));
    let private: Vec<_> = private.iter().flat_map(fs::canonicalize).collect();
    let toolchain = [toolchain.rustc.clone(), toolchain.sysroot.join("lib")];
    let without = env::var(WITHOUT).unwrap_or_default();
    // SAFETY: `geteuid` has no preconditions.
    let is_root = unsafe { libc::geteuid() } == 0;
    // A full disk is not the fault of any wall.
    let neighbour = Scratch::new()?;

    let mut causes = Vec::new();
    for wall in [Wall::Landlock, Wall::Namespaces, Wall::ClosedFolders] {
        let choices: &[bool] = match (wall, is_root) {
            _ if without.split(',').any(|name| name.trim() == wall.name()) => {
                causes.push(format!("  {}: turned off by {WITHOUT}", wall.name()));
                continue;
            }
            // Root in a container may have no other user to become.
            (Wall::Landlock, true) => &[true, false],
            (Wall::Landlock, false) => &[false],
            (_, true) => &[true],
            (_, false) => &[],
        };
        let mut cause = "the grader must run as root for this".to_owned();
        for &with_users in choices {
            let walls = Walls { wall, with_users, toolchain: toolchain.clone() };
            match check::holds(&walls, &private, &neighbour) {
                Ok(()) => return Ok(Box::new(walls)),
                Err(error) => cause = format!("{error:#}").replace('\n', "\n    "),
            }
        }
        causes.push(format!("  {}: {cause}", wall.name()));
    }
    bail!(causes.join("\n"))
}

pub fn enter(cell: sandbox::Cell, command: &[OsString]) -> Result<Infallible> {
    serde_json::from_value::<Cell>(cell)?.run(command)
}

impl Confinement for Walls {
    fn name(&self) -> &'static str {
        self.wall.name()
    }

    fn scratch(&self) -> Result<Scratch> {
        let mut scratch = Scratch::new()?;
        if self.with_users {
            let user = free_user().context("cannot reserve an unprivileged user")?;
            // Only this user gets through the outer folder.
            lchown(scratch.outer(), None, Some(user.id)).context("cannot use another user")?;
            fs::set_permissions(scratch.outer(), Permissions::from_mode(0o710))?;
            fs::set_permissions(scratch.path(), Permissions::from_mode(0o755))?;
            scratch.user = Some(user);
        }
        Ok(scratch)
    }

    fn compiler_cell(&self, scratch: &Scratch) -> Result<sandbox::Cell> {
        Ok(serde_json::to_value(self.for_compiler(scratch)?)?)
    }

    fn worker_launcher(
        &self,
        worker: &Path,
        host: &[PathBuf],
        scratch: &Scratch,
        memory_mb: u16,
    ) -> Result<Vec<OsString>> {
        let cell = self.for_worker(worker, host, scratch, memory_mb)?;
        Ok(Orders::Become(serde_json::to_value(cell)?).command_line()?.into())
    }
}

impl Walls {
    fn for_compiler(&self, scratch: &Scratch) -> Result<Cell> {
        let system = LIBRARIES.iter().chain(&TOOLS).map(PathBuf::from);
        let mut cell = self.cell(Role::Compiler, scratch, system.chain(self.toolchain.clone()));
        cell.writable = vec![scratch.path().into(), "/dev/null".into()];
        if self.wall == Wall::Landlock {
            // Another user could not reach a toolchain in a closed home folder.
            cell.user = None;
            // Its allocator is slower if it cannot read this.
            cell.readable.extend(
                Some("/proc/sys/vm/overcommit_memory".into()).filter(|p: &PathBuf| p.exists()),
            );
        }
        cell.hand_over(scratch.path())?;
        Ok(cell)
    }

    fn for_worker(
        &self,
        worker: &Path,
        host: &[PathBuf],
        scratch: &Scratch,
        memory_mb: u16,
    ) -> Result<Cell> {
        let readable = LIBRARIES.iter().map(PathBuf::from).chain([worker.into()]);
        let role = Role::Worker { memory_mb, is_host: !host.is_empty() };
        let cell = self.cell(role, scratch, readable.chain(host.to_vec()));
        // There is none if no function compiled.
        if worker.exists() {
            cell.hand_over(worker)?;
        }
        Ok(cell)
    }

    fn cell(&self, role: Role, scratch: &Scratch, readable: impl Iterator<Item = PathBuf>) -> Cell {
        Cell {
            role,
            wall: self.wall,
            user: scratch.user.as_ref().map(|user| user.id),
            readable: readable.filter(|path| path.exists()).collect(),
            writable: Vec::new(),
            mount_point: scratch.outer().join("root"),
            trial: None,
        }
    }
}

impl Cell {
    /// Gives files in a scratch folder to the cell's user, if it has one.
    fn hand_over(&self, path: &Path) -> Result<()> {
        if self.user.is_some() {
            for entry in WalkDir::new(path) {
                let entry = entry?;
                lchown(entry.path(), self.user, self.user)?;
                // gVisor lets other users reach an open file through /proc, past a closed folder.
                if !entry.path_is_symlink() {
                    fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
                }
            }
        }
        Ok(())
    }
}

/// An id that no other job has, in this run or another. The claim is the name of a socket that is
/// never used, as such a name is unique on the machine and is released however the grader ends.
fn free_user() -> io::Result<User> {
    for id in USER_IDS {
        let name = SocketAddr::from_abstract_name(format!("grader-user-{id}"))?;
        match UnixDatagram::bind_addr(&name) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {}
            claim => return Ok(User { id, _claim: claim?.into() }),
        }
    }
    Err(io::ErrorKind::AddrInUse.into())
}

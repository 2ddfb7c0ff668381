//! Finds out whether a confinement holds by entering it and trying the doors.

use super::cell::{Cell, Role, Wall};
use super::{Walls, processes};
use crate::process;
use anyhow::{Result, ensure};
use grader_core::sandbox::launcher::Orders;
use grader_core::sandbox::{Confinement, Scratch};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

const HELD: &str = "the confinement holds";

#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    /// Files and folders that must be out of reach, each with its device and inode.
    private: Vec<(PathBuf, (u64, u64))>,
    /// The scratch folder of another job.
    neighbour: PathBuf,
    grader: u32,
}

/// Tries the cells of a compiler, a worker and a host's worker, through the real ones' launcher.
pub(super) fn holds(walls: &Walls, private: &[PathBuf], neighbour: &Scratch) -> Result<()> {
    let scratch = walls.scratch()?;
    let worker = scratch.path().join("worker");
    fs::write(&worker, "")?;
    let trial = Trial {
        private: private.iter().filter_map(|path| Some((path.clone(), identity(path)?))).collect(),
        neighbour: neighbour.path().into(),
        grader: std::process::id(),
    };
    let attempt = |cell: Cell| {
        let orders =
            Orders::Become(serde_json::to_value(Cell { trial: Some(trial.clone()), ..cell })?);
        let command = orders.around(Command::new(&worker).current_dir(scratch.path()))?;
        let finished = process::run(command, Some(Stdio::null()), Duration::from_secs(600))?;
        let said = finished.output.trim();
        ensure!(!said.is_empty(), "the trial of it crashed");
        ensure!(finished.succeeded() && said == HELD, "{said}");
        Ok(())
    };
    attempt(walls.for_compiler(&scratch)?)?;
    attempt(walls.for_worker(&worker, &[], &scratch, 1)?)?;
    attempt(walls.for_worker(&worker, std::slice::from_ref(&worker), &scratch, 1)?)
}

impl Trial {
    /// Runs inside `cell`, and fails with all that is wrong with it.
    pub fn run(&self, cell: &Cell) -> Result<Infallible> {
        let mut faults = self.open_paths(cell);
        let mut expect = |holds: bool, fault: &str| faults.extend((!holds).then(|| fault.into()));
        expect(File::create(self.neighbour.join("marker")).is_err(), "files can be written");
        expect(UnixDatagram::unbound().is_err(), "a socket can be opened");
        // SAFETY: signal 0 only asks whether a signal would be allowed.
        expect(unsafe { libc::kill(self.grader as i32, 0) } != 0, "the grader can be signalled");
        expect(thread::Builder::new().spawn(|| ()).is_ok(), "no thread can be started");
        if cell.role == Role::Compiler {
            // The compiler does this with its output, and the first Landlock always refused it.
            let moved = fs::create_dir("draft")
                .and_then(|()| fs::write("draft/output", ""))
                .and_then(|()| fs::rename("draft/output", "output"));
            if let Err(error) = moved {
                let old = error.kind() == std::io::ErrorKind::CrossesDevices;
                let advice = if old { "; it needs Linux 5.19 or newer" } else { "" };
                expect(false, &format!("the compiler cannot write its output: {error}{advice}"));
            }
        } else {
            expect(File::create("marker").is_err(), "a worker can write files");
            expect(!can_fork(), "a worker can start other programs");
            // SAFETY: it takes an integer, and this signal is ignored.
            expect(unsafe { libc::raise(libc::SIGURG) } != 0, "a worker can signal itself");
        }
        ensure!(faults.is_empty(), faults.join("\n"));
        println!("{HELD}");
        std::process::exit(0)
    }

    /// What can be read and must not be, and the reverse.
    fn open_paths(&self, cell: &Cell) -> Vec<String> {
        let grader = Path::new("/proc").join(self.grader.to_string());
        // A namespace has an empty folder of the same name on the way to a toolchain.
        let present = self.private.iter().filter(|(path, known)| identity(path) == Some(*known));
        let mut private: Vec<_> = present.map(|(path, _)| path.clone()).collect();
        private.extend([self.neighbour.clone(), grader.join("cwd"), grader.join("mem")]);
        let by_permissions = cell.wall == Wall::ClosedFolders;
        if !by_permissions {
            private.push(grader.join("cmdline"));
        }
        // Landlock lets any path be looked at, but opened only within those that it was given.
        let granted: Vec<_> = cell.readable.iter().flat_map(fs::canonicalize).collect();
        let is_granted = |path: &Path| {
            cell.wall != Wall::Landlock || granted.iter().any(|folder| path.starts_with(folder))
        };
        // A folder that cannot be listed is still open if its files can be reached by name.
        let is_open = |path: &&PathBuf| {
            File::open(path).is_ok() || (is_granted(path) && path.join(".").metadata().is_ok())
        };
        let advice = if by_permissions { "; close it with `chmod o-rwx`" } else { "; move it" };
        let open = private.iter().filter(is_open);
        let open = open.map(|path| format!("a submission could read {}{advice}", path.display()));

        let needed = cell.readable.iter().chain(&cell.writable);
        let shut = needed.filter(|path| File::open(path).is_err());
        let shut = shut.map(|path| {
            let (path, advice) = match self.neighbour.ancestors().nth(2) {
                Some(temporary) if cell.writable.contains(path) => {
                    (temporary, "name an open folder in TMPDIR")
                }
                _ => (path.as_path(), "put it in an open place, such as /opt"),
            };
            format!("{} is closed to other users; {advice}", path.display())
        });
        open.chain(shut).chain(processes::leaks(&grader)).collect()
    }
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

fn can_fork() -> bool {
    // SAFETY: the child, if there is one, does nothing but exit.
    unsafe {
        match libc::fork() {
            0 => libc::_exit(0),
            child => child > 0,
        }
    }
}

//! The steps by which a launcher confines itself before it becomes a compiler or a worker.

use super::check::Trial;
use super::{filter, mounts};
use anyhow::{Context, Result, ensure};
use grader_core::sandbox::launcher::{become_expendable, checked, end_with_parent, exec, limit};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use std::ffi::{CString, OsString};
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::process::Command;
use std::{fs, io, ptr};

/// Room for threads' stacks, which take addresses but hardly any memory. The tests watch the rest.
const SPARE_ADDRESSES_MB: u64 = 8192;
/// A little over the number at which the tests stop a worker, so that they can say why.
const THREADS: u64 = 1100;
/// Over any limit that a test can have, in case the tests stop watching.
const CPU_SECONDS: u64 = 120;
const OPEN_FILES: u64 = 64;
/// The capabilities to open other users' files, as the toolchain may be. Landlock still applies.
const FILE_CAPABILITIES: u32 = 0b110;

/// What keeps files out of reach.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wall {
    Landlock,
    /// A root folder of its own, in which nothing else exists.
    Namespaces,
    /// The permissions that the folders already have.
    ClosedFolders,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Compiler,
    /// A host forks the workers, and runs none of the student's code itself.
    Worker {
        memory_mb: u16,
        is_host: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub role: Role,
    pub wall: Wall,
    pub user: Option<u32>,
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// Where `Wall::Namespaces` may build its root folder.
    pub mount_point: PathBuf,
    /// What to try from the inside, in place of running a program.
    pub trial: Option<Trial>,
}

impl Wall {
    pub fn name(self) -> &'static str {
        match self {
            Wall::Landlock => "landlock",
            Wall::Namespaces => "namespaces",
            Wall::ClosedFolders => "closed-folders",
        }
    }
}

impl Cell {
    /// Confines this process for good, and replaces it with `command`.
    pub fn run(&self, command: &[OsString]) -> Result<Infallible> {
        let (program, arguments) = command.split_first().context("no program")?;
        // A worker's arguments name the two pipes that it talks through.
        let pipes =
            arguments.iter().filter(|_| matches!(self.role, Role::Worker { is_host: false, .. }));
        close_all_but(&pipes.filter_map(|text| text.to_str()?.parse().ok()).collect::<Vec<_>>())?;
        if let Role::Worker { memory_mb, .. } = self.role {
            self.limit_worker(memory_mb).context("cannot set resource limits")?;
            leave_terminal().context("cannot leave the terminal")?;
        }
        match self.wall {
            Wall::Landlock => self.enter_landlock()?,
            Wall::Namespaces => mounts::enter(self).context("cannot mount folders")?,
            Wall::ClosedFolders => {}
        }
        // SAFETY: it takes an integer. Other jobs' users must not read what this one writes.
        unsafe { libc::umask(0o077) };
        self.drop_privileges().context("cannot give up privileges")?;
        end_with_parent(libc::SIGKILL)?;

        let unfiltered = "cannot filter system calls with seccomp";
        let Role::Worker { is_host, .. } = self.role else {
            filter::for_compiler().context(unfiltered)?;
            return match &self.trial {
                Some(trial) => trial.run(self),
                // The user's own PATH would be there for `env!` to read.
                None => exec(Command::new(program).args(arguments).env("PATH", "/usr/bin:/bin")),
            };
        };
        let password = filter::for_worker(is_host).context(unfiltered)?;
        let second = is_host.then(filter::after_fork).transpose()?;
        let Some(trial) = &self.trial else {
            let second = second.map(|filter| kit::text::hex(&filter).into());
            return exec_worker(&[command, second.as_slice()].concat(), password);
        };
        second.map(|filter| kit::add_filter(&filter)).transpose().context(unfiltered)?;
        trial.run(self)
    }

    fn limit_worker(&self, memory_mb: u16) -> io::Result<()> {
        become_expendable()?;
        let addresses = (u64::from(memory_mb) + SPARE_ADDRESSES_MB) << 20;
        limit(libc::RLIMIT_AS, addresses, addresses)?;
        limit(libc::RLIMIT_CPU, CPU_SECONDS, CPU_SECONDS + 1)?;
        limit(libc::RLIMIT_NOFILE, OPEN_FILES, OPEN_FILES)?;
        limit(libc::RLIMIT_FSIZE, 0, 0)?;
        limit(libc::RLIMIT_MEMLOCK, 0, 0)?;
        // This one counts all of a user's threads, so it suits only a user that nobody shares.
        if self.user.is_some() {
            limit(libc::RLIMIT_NPROC, THREADS, THREADS)?;
        }
        Ok(())
    }

    /// An older kernel enforces the part that it knows, and seccomp covers the remainder.
    fn enter_landlock(&self) -> Result<()> {
        let abi = ABI::V6;
        let status = Ruleset::default()
            .handle_access(AccessFs::from_all(abi))?
            .scope(Scope::from_all(abi))?
            .create()?
            .add_rules(path_beneath_rules(&self.readable, AccessFs::from_read(abi)))?
            .add_rules(path_beneath_rules(
                &self.writable,
                AccessFs::from_all(abi) & !(AccessFs::Execute | AccessFs::MakeSym),
            ))?
            .restrict_self()?;
        ensure!(status.ruleset != RulesetStatus::NotEnforced, "this system does not offer it");
        Ok(())
    }

    fn drop_privileges(&self) -> io::Result<()> {
        const VERSION_3: u32 = 0x2008_0522;
        let mut header = [VERSION_3, 0];
        // The effective, permitted and inheritable sets: first their low halves, then the high.
        let mut sets = [0u32; 6];
        // SAFETY: the arrays have the layout of the kernel's structures, and the rest are integers.
        unsafe {
            if let Some(id) = self.user {
                checked(libc::setgroups(0, ptr::null()))?;
                checked(libc::setresgid(id, id, id))?;
                checked(libc::setresuid(id, id, id))?;
            }
            checked(libc::syscall(libc::SYS_capget, &mut header, &mut sets))?;
            let needs_files = self.role == Role::Compiler && self.user.is_none();
            let kept = if needs_files { sets[1] & FILE_CAPABILITIES } else { 0 };
            // The filter sets `no_new_privs`, so not even root gets them back through `exec`.
            checked(libc::syscall(libc::SYS_capset, &mut header, &[kept, kept, 0, 0, 0, 0]))?;
        }
        Ok(())
    }
}

/// The grader may have inherited open files, which no wall would stop a submission from using.
fn close_all_but(kept: &[i32]) -> Result<()> {
    let entries = fs::read_dir("/proc/self/fd").context("cannot list /proc/self/fd")?;
    let open: Vec<i32> =
        entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|number| *number > 2 && !kept.contains(number)) {
        // SAFETY: nothing in this process owns a descriptor at this point.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// By reading from the grader's terminal, a worker could get itself stopped.
fn leave_terminal() -> io::Result<()> {
    let Ok(terminal) = fs::File::open("/dev/tty") else { return Ok(()) };
    // SAFETY: the descriptor is open, and this request takes no argument.
    checked(unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCNOTTY) }).map(drop)
}

fn exec_worker(command: &[OsString], password: filter::Password) -> Result<Infallible> {
    let words = command.iter().map(|word| CString::new(word.as_encoded_bytes()));
    let words = words.collect::<Result<Vec<_>, _>>()?;
    let arguments: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([ptr::null()]).collect();
    // Each of the allocator's arenas takes 64 MB of addresses, and it would make eight for a core.
    let environment = [c"MALLOC_ARENA_MAX=16".as_ptr(), ptr::null()];
    let (argv, envp) = (arguments.as_ptr(), environment.as_ptr());
    // SAFETY: both lists end with a null pointer, and their strings outlive the call.
    unsafe { libc::syscall(libc::SYS_execve, arguments[0], argv, envp, password[0], password[1]) };
    Err(io::Error::last_os_error()).context("cannot start the worker")
}

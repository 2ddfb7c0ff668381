//! A hidden mode of the grader's own program, through which compilers and workers are started.
//!
//! Limits must be set between `fork` and `exec`. Forking the grader would be slow and, with its
//! threads, unsafe, so a fresh copy of it starts, limits itself and becomes the program wanted.

use super::{Cell, Compiled, Enter, supervisor};
use crate::process;
use anyhow::{Context, Result, bail};
use kit::protocol::COULD_NOT_START;
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use std::ffi::{CStr, OsString};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io};

const FLAG: &str = "--launch";
/// The supervisor holds a compiler to its limits, so only a stalled machine gets this far.
const DEADLINE: Duration = Duration::from_secs(1800);

#[derive(Serialize, Deserialize)]
pub enum Orders {
    /// Run a trusted program, and end all of it if the grader goes.
    Tether,
    /// The same, within the compiler's limits.
    Compile(Option<Cell>),
    /// Become the program, with no supervisor.
    Become(Cell),
}

/// Does not return if this process was started as a launcher. It must run before any thread starts.
pub fn launch_if_asked(enter: Enter) {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != FLAG) {
        return hide_environment();
    }
    let orders = arguments.next().unwrap_or_default();
    let Err(error) = launch(&orders, &arguments.collect::<Vec<_>>(), enter);
    eprintln!("{error:#}");
    std::process::exit(COULD_NOT_START)
}

/// Moves the variables out of the memory that /proc shows, which gVisor may open to every user.
fn hide_environment() {
    unsafe extern "C" {
        static environ: *mut *mut libc::c_char;
    }
    // SAFETY: there is one thread. The list ends with a null pointer, and its strings are writable.
    unsafe {
        let mut entry = environ;
        while !entry.is_null() && !(*entry).is_null() {
            let copy = CStr::from_ptr(*entry).to_owned();
            (*entry).write_bytes(0, copy.count_bytes());
            *entry = copy.into_raw();
            entry = entry.add(1);
        }
    }
}

fn launch(orders: &OsString, command: &[OsString], enter: Enter) -> Result<Infallible> {
    let cell = match serde_json::from_slice(orders.as_encoded_bytes())? {
        Orders::Tether => supervisor::fork(false).map(|()| None)?,
        Orders::Compile(cell) => supervisor::fork(true).map(|()| cell)?,
        Orders::Become(cell) => Some(cell),
    };
    match cell {
        Some(cell) => enter(cell, command),
        None => exec(Command::new(command.first().context("no program")?).args(&command[1..])),
    }
}

pub fn exec(command: &mut Command) -> Result<Infallible> {
    Err(command.exec()).with_context(|| format!("cannot start {}", command.get_program().display()))
}

impl Orders {
    /// The start of a command line, to which a program and its arguments are added.
    pub fn command_line(&self) -> Result<[OsString; 3]> {
        // This path still leads to the same program after an update has replaced its file.
        let grader = format!("/proc/{}/exe", std::process::id());
        Ok([grader.into(), FLAG.into(), serde_json::to_string(self)?.into()])
    }

    /// `inner` as the launcher runs it. It gets only the variables that were set on it.
    pub fn around(&self, inner: &Command) -> Result<Command> {
        let [grader, arguments @ ..] = self.command_line()?;
        let mut command = Command::new(grader);
        command.args(arguments).arg(inner.get_program()).args(inner.get_args());
        command.env_clear().envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        if let Some(folder) = inner.get_current_dir() {
            command.current_dir(folder);
        }
        Ok(command)
    }
}

/// `command`, changed so that neither it nor anything that it starts outlives the grader.
pub fn tethered(command: Command) -> Result<Command> {
    Orders::Tether.around(&command)
}

pub fn compile(rustc: Command, cell: Option<Cell>) -> Result<Compiled> {
    let command = Orders::Compile(cell).around(&rustc)?;
    let finished = process::run(command, Some(Stdio::null()), DEADLINE)?;
    let status = finished.status.context("the machine stopped responding while compiling")?;
    if status.code() == Some(COULD_NOT_START) {
        bail!("the compiler could not be started: {}", finished.output.trim());
    }
    Ok(match supervisor::broken_limit(status, &finished.output) {
        Some(reason) => Compiled::OverLimit(reason),
        None => Compiled::Finished(finished),
    })
}

/// The result of a system call that returns -1 when it fails.
pub fn checked<T: Into<i64> + Copy>(result: T) -> io::Result<T> {
    if result.into() == -1 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Lowers a resource limit for good. One that is lower already stays as it is.
pub fn limit(resource: impl Into<i64>, soft: u64, hard: u64) -> io::Result<()> {
    let resource = resource.into() as _;
    let mut now = libc::rlimit64 { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls get a pointer to a live `rlimit64`.
    unsafe {
        checked(libc::getrlimit64(resource, &mut now))?;
        let (rlim_cur, rlim_max) = (soft.min(now.rlim_max), hard.min(now.rlim_max));
        checked(libc::setrlimit64(resource, &libc::rlimit64 { rlim_cur, rlim_max })).map(drop)
    }
}

/// Makes this process the first to go when memory runs out, and keeps it from dumping core.
pub fn become_expendable() -> io::Result<()> {
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    // A limit of 0 would not keep the dump from a crash reporter, but 1 does.
    limit(libc::RLIMIT_CORE, 1, 1)
}

/// Asks for `signal` when the parent ends. A change of user cancels the request.
pub fn end_with_parent(signal: i32) -> Result<()> {
    let mut output = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
    // SAFETY: the first call takes integers, and the second a pointer to one live `pollfd`.
    unsafe {
        checked(libc::prctl(libc::PR_SET_PDEATHSIG, signal as libc::c_ulong))?;
        // If it has ended already, nobody holds the other end of our output.
        if checked(libc::poll(&mut output, 1, 0))? > 0 {
            std::process::exit(COULD_NOT_START);
        }
    }
    Ok(())
}

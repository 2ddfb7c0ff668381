use super::Child;
use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};

const F_SETFD: c_int = 2;
const FD_CLOEXEC: c_int = 1;
const SIGKILL: c_int = 9;

unsafe extern "C" {
    fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
    safe fn killpg(group: c_int, signal: c_int) -> c_int;
}

/// Lets the next child inherit `pipe`, and returns the name under which it can `adopt` it.
pub fn share(pipe: &impl AsRawFd) -> io::Result<String> {
    // SAFETY: the descriptor is open, and F_SETFD takes one integer.
    match unsafe { fcntl(pipe.as_raw_fd(), F_SETFD, 0) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(pipe.as_raw_fd().to_string()),
    }
}

pub fn adopt(name: &str) -> File {
    let descriptor = name.parse().expect("a pipe is named by its number");
    // SAFETY: the parent left this descriptor open for us alone.
    unsafe {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        File::from_raw_fd(descriptor)
    }
}

/// Starts the child in a group of its own, so that `kill` also ends whatever it starts.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn().map(Child::from)
}

pub fn kill(child: &mut Child) {
    killpg(child.id() as c_int, SIGKILL);
    // It may have left its group.
    let _ = child.kill();
}

/// Whether a program's own instructions can bring this signal on it. Any other was sent to it.
pub fn is_crash(signal: i32) -> bool {
    const SIGBUS: i32 = if cfg!(target_os = "macos") { 10 } else { 7 };
    // SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGSEGV and SIGPIPE.
    [4, 5, 6, 8, 11, 13, SIGBUS].contains(&signal)
}

pub fn signal(status: ExitStatus) -> Option<i32> {
    status.signal()
}

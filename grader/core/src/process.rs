//! The one place where the grader starts other programs.

use crate::cancel;
use anyhow::{Context, Result, ensure};
use kit::wire::{self, Wire};
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

/// The most that is kept of what a program prints.
const MAX_OUTPUT: u64 = 2 << 20;
const MAX_REPLY: u64 = 64 << 20;

pub struct Finished {
    /// `None` if the program was killed at its deadline.
    pub status: Option<ExitStatus>,
    /// Standard output and standard error together.
    pub output: String,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// Whether somebody else ended the program, as the system does when memory runs out.
    pub fn was_killed(&self) -> bool {
        #[cfg(unix)]
        {
            let signal =
                self.status.and_then(|s| std::os::unix::process::ExitStatusExt::signal(&s));
            let crashes = [libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];
            signal.is_some_and(|signal| !crashes.contains(&signal))
        }
        #[cfg(not(unix))]
        false
    }
}

/// Removes the variables that could change a mark or reveal something to a submission.
pub fn plain_environment(command: &mut Command) -> &mut Command {
    if cfg!(windows) {
        // The linker is found through many variables there.
        return command.env_remove("RUSTC_BOOTSTRAP").env_remove("RUST_MIN_STACK");
    }
    let needed = ["PATH", "SDKROOT", "DEVELOPER_DIR"];
    command.env_clear().envs(needed.iter().filter_map(|name| Some((name, env::var_os(name)?))))
}

/// Runs a program to its end or its deadline. Unless the caller has given it some, its input is
/// a pipe that stays open and empty, from whose closing it can tell that the grader has gone.
pub fn run(command: Command, input: Option<Stdio>, deadline: Duration) -> Result<Finished> {
    converse(command, input, None, deadline)
}

/// The same for a program of the course's, which gets a `message` and may reply at length.
pub fn ask(command: Command, message: &impl Wire, deadline: Duration) -> Result<Finished> {
    converse(command, None, Some(wire::encode(message)), deadline)
}

fn converse(
    mut command: Command,
    input: Option<Stdio>,
    message: Option<Vec<u8>>,
    deadline: Duration,
) -> Result<Finished> {
    let (mut reader, writer) = io::pipe()?;
    command.stdin(input.unwrap_or(Stdio::piped())).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    // Taken out, because `wait` would close it.
    let mut open_input = child.stdin.take();
    // It holds our copies of the pipe, whose end we are about to wait for.
    drop(command);

    let (sender, printed) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let most = if message.is_some() { MAX_REPLY } else { MAX_OUTPUT };
        if let Some((input, message)) = open_input.as_mut().zip(message) {
            // If the program is gone, its output says why.
            let _ = wire::send(input, &message);
        }
        let mut output = Vec::new();
        let _ = reader.by_ref().take(most).read_to_end(&mut output);
        let _ = io::copy(&mut reader, &mut io::sink());
        sender.send(output)
    })?;
    match cancel::receive(&printed, deadline) {
        Ok(output) => Ok(Finished {
            status: Some(child.wait()?),
            output: String::from_utf8_lossy(&output).into_owned(),
        }),
        Err(_) => {
            // Asked first, a supervisor ends what it has started, such as the linker.
            // SAFETY: the child has not been waited for, so the id is still its own.
            #[cfg(unix)]
            if unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) } == 0 {
                let _ = printed.recv_timeout(Duration::from_secs(1));
            }
            child.kill()?;
            child.wait()?;
            ensure!(!cancel::is_requested(), "cancelled");
            Ok(Finished { status: None, output: String::new() })
        }
    }
}

//! Starts workers by forking, which costs a third of starting a program for each.
//!
//! The *host* is a program with none of the student's code in it. Each copy that it makes of itself
//! first gives up the right to make more, and only then loads the student's library. So every test
//! starts from the same untouched state. Only the grader builds a host, and only on Linux.

use crate::os::{Child, fork};
use crate::protocol::{COULD_NOT_START, entrance};
use crate::serve::{Entry, serve_on};
use crate::text;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{self, Command, Stdio};
use std::sync::Mutex;
use std::{env, mem};

/// What a worker's library has at its `entrance`: it hands its functions to `serve`.
type Main = fn(serve: fn(&[Entry]) -> !);

/// What this worker's `serve` needs: its mode, its two pipes and the exercise's folder.
type Setting = (String, (File, File), String);

static SETTING: Mutex<Option<Setting>> = Mutex::new(None);

/// The tests' hold on a host. It ends when this is dropped.
pub struct Host {
    process: process::Child,
    orders: UnixStream,
}

impl Host {
    pub fn start(command: &[OsString], folder: &str) -> io::Result<Host> {
        let (orders, theirs) = UnixStream::pair()?;
        let mut host = Command::new(&command[0]);
        host.args(&command[1..]).arg(folder).stdin(OwnedFd::from(theirs));
        host.stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Host { process: host.spawn()?, orders })
    }

    /// Has a worker made that uses these `pipes`. There is one at a time: the last must be dropped.
    pub fn fork(&mut self, mode: &str, pipes: [BorrowedFd; 4]) -> io::Result<Child> {
        let (mut news, theirs) = UnixStream::pair()?;
        let [input, output, requests, replies] = pipes;
        let files = [input, output, requests, replies, theirs.as_fd()];
        let sent = fork::send(&self.orders, mode.as_bytes(), files);
        drop(theirs);
        let mut id = [0; 4];
        if sent.and_then(|()| news.read_exact(&mut id)).is_ok() {
            return Ok(Child::Forked { id: u32::from_ne_bytes(id), news, status: None });
        }
        let _ = self.process.kill();
        let mut said = String::new();
        self.process.stderr.as_mut().map(|errors| errors.read_to_string(&mut said));
        Err(io::Error::other(format!("a worker could not start: {}", said.trim())))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The host's `main`. Its arguments are the library, the exercise's folder, and in a sandbox the
/// filter of system calls that each worker adds to the host's own.
pub fn host() -> ! {
    if let Err(error) = become_workers() {
        eprintln!("{error}");
    }
    process::exit(COULD_NOT_START)
}

fn become_workers() -> io::Result<()> {
    let arguments: Vec<OsString> = env::args_os().collect();
    let [_, library, folder, filters @ ..] = &arguments[..] else {
        panic!("a host is started by the tests, not by hand");
    };
    let folder = folder.to_string_lossy().into_owned();
    let (mode, [input, output, requests, replies]) = fork_for_each_order()?;

    fork::use_as_standard_files(input, output)?;
    for filter in filters {
        let program = filter.to_str().and_then(text::from_hex);
        fork::add_filter(&program.ok_or(io::ErrorKind::InvalidInput)?)?;
    }
    // SAFETY: the grader wrote this function, and built it with this compiler and this kit.
    let main: Main = unsafe { mem::transmute(fork::load(library, &entrance(&folder))?) };
    let pipes = (requests.into(), replies.into());
    *SETTING.lock().expect("nobody else has used it") = Some((mode, pipes, folder));
    main(|entries| {
        let setting = SETTING.lock().ok().and_then(|mut setting| setting.take());
        let (mode, pipes, folder) = setting.expect("a library is served once");
        serve_on(entries, &mode, pipes, &folder)
    });
    Ok(())
}

/// Returns in each new worker only, with its mode and its pipes.
fn fork_for_each_order() -> io::Result<(String, [OwnedFd; 4])> {
    while let Some((mode, [input, output, requests, replies, news])) = fork::receive(io::stdin())? {
        let Some(id) = fork::fork()? else {
            let mode = String::from_utf8_lossy(&mode).into_owned();
            return Ok((mode, [input, output, requests, replies]));
        };
        drop((input, output, requests, replies));
        let mut news = UnixStream::from(news);
        news.write_all(&id.to_ne_bytes())?;
        let _ = news.write_all(&fork::wait(id, false)?.to_ne_bytes());
        // Its id must not go to another process while the tests may still signal it.
        let _ = news.read(&mut [0]);
        fork::wait(id, true)?;
    }
    process::exit(0)
}

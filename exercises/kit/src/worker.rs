//! The tests' side of a worker: starts it, talks to it, and says how it ended.

use crate::fault::Fault;
use crate::launch::{Launch, Pipes};
use crate::os;
use crate::printing::{Printed, keep_ends};
use crate::protocol::COULD_NOT_START;
use crate::serve::{MARKED, PLAIN, Request, SAMPLED, reply};
use crate::watchdog::{Limits, watch};
use crate::wire::{self, MAX_MESSAGE};
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// The exit code of the system's loader when it fails.
const COULD_NOT_LOAD: i32 = 127;
/// The most that all the answers in one test may hold.
const MAX_ANSWERS: usize = 4 * MAX_MESSAGE;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Quiet,
    /// What it prints goes to the terminal.
    Shown,
    /// In place of an answer, it says where it is.
    Sampled,
}

pub struct Worker {
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    /// Our copy of the worker's standard input. If its one line is gone, the worker read it.
    stdin: PipeReader,
    output: Receiver<Printed>,
    headings: Sender<String>,
    stop: Sender<()>,
    watchdog: JoinHandle<io::Result<(ExitStatus, Option<Fault>, Duration)>>,
    limits: Limits,
    ready: bool,
    received: usize,
}

pub struct Ending {
    /// A rule that the worker broke, even if it gave all its answers.
    pub offence: Option<Fault>,
    /// Why it fell silent, if it did.
    pub death: io::Result<Fault>,
    pub printed: Printed,
    pub cpu: Duration,
}

impl Worker {
    pub fn start(launch: &Launch, limits: Limits, mode: Mode) -> io::Result<Worker> {
        let (their_requests, requests) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let (stdin, mut typist) = io::pipe()?;
        typist.write_all(b"\n")?;
        drop(typist);

        let name = match mode {
            Mode::Quiet => PLAIN,
            Mode::Shown => MARKED,
            Mode::Sampled => SAMPLED,
        };
        let pipes = Pipes {
            input: stdin.try_clone()?,
            output: their_output,
            requests: their_requests,
            replies: their_replies,
        };
        let child = launch.start(name, pipes)?;

        let (stop, stopped) = mpsc::channel();
        let (printed, kept_output) = mpsc::channel();
        let (headings, calls) = mpsc::channel();
        let show = (mode == Mode::Shown).then_some(calls);
        thread::Builder::new().spawn(move || printed.send(keep_ends(output, show)))?;
        Ok(Worker {
            requests,
            replies: BufReader::new(replies),
            stdin,
            output: kept_output,
            headings,
            stop,
            watchdog: thread::Builder::new().spawn(move || watch(child, limits, &stopped))?,
            limits,
            ready: false,
            received: 0,
        })
    }

    /// `headings` name the calls, for a worker whose printing is shown.
    pub fn ask(&mut self, request: &Request, headings: Vec<String>) {
        for heading in headings {
            let _ = self.headings.send(heading);
        }
        // If the worker is gone, reading its answer finds out why.
        let _ = wire::send(&mut self.requests, &wire::encode(request));
    }

    /// The encoded value of the next call, or `None` if the worker has fallen silent.
    pub fn answer(&mut self) -> Option<Result<Vec<u8>, Fault>> {
        let mut message = match wire::receive(&mut self.replies) {
            Ok(message) => message,
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                return Some(Err(Fault::Oversized));
            }
            Err(_) => return None,
        };
        self.received += message.len();
        Some(match message[..] {
            _ if self.received > MAX_ANSWERS => Err(Fault::Oversized),
            [reply::READY] if !self.ready => {
                self.ready = true;
                return self.answer();
            }
            [reply::VALUE, ..] => {
                message.remove(0);
                Ok(message)
            }
            [reply::PANIC, ..] => {
                Err(wire::decode(&message[1..]).map_or(Fault::Garbled, Fault::from_panic))
            }
            _ => Err(Fault::Garbled),
        })
    }

    /// Ends the worker. One that `fell_silent` is left to end by itself, to learn its exit code.
    pub fn finish(mut self, fell_silent: bool) -> io::Result<Ending> {
        if !fell_silent {
            let _ = self.stop.send(());
        }
        let (status, mut offence, cpu) =
            self.watchdog.join().expect("the watchdog does not panic")?;
        // Without a sandbox, a program that the worker started may hold the pipe open for good.
        let printed = self.output.recv_timeout(Duration::from_secs(5)).unwrap_or_default();
        if self.stdin.read(&mut [0])? == 0 {
            offence = Some(Fault::ReadStdin);
        }
        let death = match (status.code(), os::signal(status)) {
            (Some(COULD_NOT_START | COULD_NOT_LOAD), _) if !self.ready => {
                Err(io::Error::other(format!("a worker could not start: {}", printed.end.trim())))
            }
            (_, Some(signal)) if !os::is_crash(signal) => Err(io::Error::other(format!(
                "a worker was killed from outside, by signal {signal}; \
                 the machine may be short of memory"
            ))),
            _ if printed.end.contains("has overflowed its stack") => Ok(Fault::StackOverflow),
            _ if printed.end.contains("memory allocation of ") => {
                Ok(Fault::Memory(self.limits.memory_mb))
            }
            (_, Some(signal)) => Ok(Fault::Signal(signal)),
            (code, None) => Ok(Fault::Exit(code.unwrap_or_default())),
        };
        Ok(Ending { offence, death, printed, cpu })
    }
}

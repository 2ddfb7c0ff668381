//! Lets one thread of `watch` stop the programs that another is waiting for.
//!
//! A program that is cancelled gives an error, never a result, so nothing of it is cached.

use anyhow::{Error, Result};
use std::io::{self, ErrorKind::Interrupted};
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const NOT_ALLOWED: u8 = 0;
const ALLOWED: u8 = 1;
const CANCELLED: u8 = 2;
const QUITTING: u8 = 3;
const TICK: Duration = Duration::from_millis(10);

static STATE: AtomicU8 = AtomicU8::new(NOT_ALLOWED);

/// Does work that `if_allowed` may cut short, in which case there is no result.
pub fn allowing<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    change(NOT_ALLOWED, ALLOWED);
    let result = work();
    change(ALLOWED, NOT_ALLOWED);
    let was_cancelled = is_requested();
    change(CANCELLED, NOT_ALLOWED);
    if was_cancelled { Err(io::Error::from(Interrupted).into()) } else { result }
}

/// Whether `error` says only that `allowing` was cut short.
pub fn caused(error: &Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == Interrupted)
}

pub fn if_allowed() {
    change(ALLOWED, CANCELLED);
}

/// Cancels every program, from now on.
pub fn everything() {
    STATE.store(QUITTING, SeqCst);
}

pub fn is_requested() -> bool {
    STATE.load(SeqCst) >= CANCELLED
}

/// The next message, unless the deadline or a request to cancel comes first.
pub fn receive<T>(messages: &Receiver<T>, deadline: Duration) -> Result<T, RecvTimeoutError> {
    let start = Instant::now();
    loop {
        match messages.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) if start.elapsed() < deadline && !is_requested() => {}
            result => return result,
        }
    }
}

fn change(from: u8, to: u8) {
    let _ = STATE.compare_exchange(from, to, SeqCst, SeqCst);
}

//! Holds a worker to its limits, by measures that do not depend on how busy the machine is.

use crate::fault::{Fault, MAX_THREADS};
use crate::os::{self, Child};
use crate::protocol::{self, Size};
use std::io;
use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

/// How often the limits are checked.
const TICK: Duration = Duration::from_millis(10);
/// How long a worker may be kept from running before we give up on it.
const STALL: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    /// How long the code may sleep or be blocked, in all.
    pub waiting: Duration,
    /// How far past those two it may run on, which tells a narrow miss from a hang.
    pub overtime: Duration,
    pub memory_mb: u64,
}

impl Limits {
    pub fn of(size: Size, limits: protocol::Limits) -> Limits {
        let cpu = Duration::from_millis(match size {
            Size::Small | Size::Edge => limits.small_ms,
            Size::Large => limits.large_ms,
            Size::Pruning => limits.pruning_ms,
        });
        Limits {
            cpu,
            waiting: Duration::from_secs(5) + cpu * 10,
            overtime: Duration::from_millis(2 * limits.small_ms),
            memory_mb: limits.memory_mb,
        }
    }

    /// For small calls where a narrow miss would mean nothing, such as the probes after a failure.
    pub fn without_overtime(limits: protocol::Limits) -> Limits {
        Limits { overtime: Duration::ZERO, ..Limits::of(Size::Small, limits) }
    }

    /// For a test that is likely to hang: enough for a plain solution on small inputs.
    pub fn brief(limits: protocol::Limits) -> Limits {
        let small = Limits::without_overtime(limits);
        Limits { cpu: small.cpu / 5, waiting: small.cpu * 2, ..small }
    }
}

/// Waits until the worker ends, is told to stop or breaks a limit, and leaves it dead.
/// Also returns the CPU time that it used.
pub fn watch(
    mut child: Child,
    limits: Limits,
    stop: &Receiver<()>,
) -> io::Result<(ExitStatus, Option<Fault>, Duration)> {
    let mut spent = Duration::ZERO;
    let offence = find_offence(&mut child, limits, stop, &mut spent);
    if child.try_wait()?.is_none() {
        os::kill(&mut child);
    }
    Ok((child.wait()?, offence?, spent))
}

fn find_offence(
    child: &mut Child,
    limits: Limits,
    stop: &Receiver<()>,
    spent: &mut Duration,
) -> io::Result<Option<Fault>> {
    // The ticks are counted, not timed, so that suspending the machine uses up nothing.
    let [mut cpu, mut waited, mut stalled] = [Duration::ZERO; 3];
    loop {
        let stopping = stop.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout);
        // Checked once more on stopping, so that the verdict does not depend on when a tick fell.
        let used = match os::usage(child) {
            Err(_) if child.try_wait()?.is_some() => return Ok(None),
            used => used?,
        };
        *spent = used.cpu.max(cpu);
        if used.cpu > cpu {
            (cpu, stalled) = (used.cpu, Duration::ZERO);
        } else if !stopping && os::all_are_asleep(child) {
            (waited, stalled) = (waited + TICK, Duration::ZERO);
        } else {
            stalled += TICK;
        }

        return Ok(Some(match () {
            _ if used.peak_bytes > limits.memory_mb << 20 => Fault::Memory(limits.memory_mb),
            _ if used.threads > Some(MAX_THREADS) => Fault::Threads,
            _ if cpu > limits.cpu + limits.overtime => Fault::Timeout(limits.cpu),
            _ if waited > limits.waiting + limits.overtime => Fault::Waiting(limits.waiting),
            _ if stopping && cpu > limits.cpu => Fault::Late(limits.cpu),
            _ if stopping && waited > limits.waiting => Fault::Late(limits.waiting),
            _ if stopping || child.try_wait()?.is_some() => return Ok(None),
            _ if stalled > STALL => {
                return Err(io::Error::other(
                    "a worker was stopped, or got no time on a processor",
                ));
            }
            _ => continue,
        }));
    }
}

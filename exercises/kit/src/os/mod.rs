//! The few things that `std` cannot do in the same way on every system.

use std::time::Duration;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::{adopt, is_crash, kill, share, signal, spawn};

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub mod fork;

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod child;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub use child::Child;
#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
pub use std::process::Child;

#[cfg(all(unix, target_pointer_width = "64"))]
pub mod interrupt;

#[cfg(all(unix, not(target_os = "macos")))]
mod linux;
#[cfg(all(unix, not(target_os = "macos")))]
pub use linux::{all_are_asleep, usage};

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
pub use macos::usage;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::{adopt, is_crash, kill, share, signal, spawn, usage};

/// These systems do not tell, so a worker that uses no CPU time is taken to be waiting.
#[cfg(any(windows, target_os = "macos"))]
pub fn all_are_asleep(_worker: &Child) -> bool {
    true
}

/// What a process has used so far, on all its threads.
pub struct Usage {
    pub cpu: Duration,
    pub peak_bytes: u64,
    /// How many threads it has now, where the system tells.
    pub threads: Option<u32>,
}

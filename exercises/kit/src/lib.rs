//! Runs an exercise's tests, for `cargo test` and for the grader alike.
//!
//! The student's code never runs in the process that judges it. It runs in a *worker*, which gets
//! arguments through one pipe and returns values through another. An endless loop or a crash can
//! therefore end only the worker, and nothing that the worker does can pass for a verdict.
//!
//! You do not need to read this crate to do the exercises.

// What is sent, and how. Each group of modules uses only the groups above it.
mod fault;
mod literal;
pub mod protocol;
#[cfg(feature = "feedback")]
pub mod rust;
pub mod text;
pub mod wire;
mod wire_type;

// The worker, and the tests' hold on it.
mod api;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod host;
mod launch;
mod os;
mod printing;
#[cfg(all(unix, target_pointer_width = "64"))]
mod sampler;
mod serve;
mod watchdog;
mod worker;

// One test.
mod attempt;
mod check;
mod compile;
mod failure;
mod judge;
pub mod record;
mod replay;
mod session;
mod show;
mod stuck;

// All the tests, and the words for how they went.
#[cfg(feature = "feedback")]
mod alone;
#[cfg(feature = "feedback")]
pub mod feedback;
mod program;
mod runner;

pub use api::{Api, Function, Lend, Param};
pub use check::{Check, Rule, StopRule};
pub use compile::CompileCase;
#[doc(hidden)]
pub use compile::by_trybuild::files_asked_for;
pub use failure::{Cause, Failure, Mismatch};
pub use fault::{Fault, Panic};
pub use judge::{Case, Evidence, Judge, Stopped};
pub use program::run;
pub use protocol::Size;
pub use record::{Fingerprint, Recorded, fingerprint};
pub use runner::Test;
pub use serve::{Entry, serve};
pub use session::call;
pub use show::{Drawing, Player};
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub use {host::host, os::fork::add_filter};

//! Runs an exercise's tests, for `cargo test` and for the grader alike.
//!
//! The student's code never runs in the process that judges it. It runs in a *worker*, which gets
//! arguments through one pipe and returns values through another. An endless loop or a crash can
//! therefore end only the worker, and nothing that the worker does can pass for a verdict.
//!
//! You do not need to read this crate to do the exercises.

mod api;
mod attempt;
mod calls;
mod compile;
mod fault;
mod feedback;
mod for_grader;
mod judge;
mod options;
mod os;
mod outcome;
mod runner;
mod serve;
mod session;
mod settings;
mod terminal;
pub mod text;
mod watchdog;
pub mod wire;
mod worker;

pub use api::{Api, Function, Lend, Param};
pub use compile::CompileCase;
#[doc(hidden)]
pub use compile::by_trybuild::files_asked_for;
pub use fault::{Fault, Panic};
pub use feedback::{Cause, Failure, Mismatch};
pub use judge::{Case, Evidence, Judge, Stopped};
pub use options::Options;
pub use runner::{Size, Test, run};
pub use serve::{Entry, serve};
pub use session::call;

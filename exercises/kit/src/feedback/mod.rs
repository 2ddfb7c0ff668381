//! Turns outcomes into what a student reads. `cargo test` and the grader both word them here.

mod calls;
mod difference;
mod explain;
mod files;
mod known;
pub mod layout;
mod options;
mod own_tests;
pub mod pace;
mod sources;
mod stuck_at;
mod terminal;

pub use calls::Calls;
pub use explain::{Context, ECHO, Explained, explain};
pub use known::{ANSWERS, CAUSES, Catalogue, SIGNATURES, Signature, read_causes};
pub use options::Options;
pub use sources::SOURCES;
pub(crate) use terminal::run as cargo_test;

//! The grader knows nothing of queens or squares: a course is a folder of data and tests.

pub mod cache;
pub mod cli;
pub mod commands;
pub mod course;
pub mod engine;
pub mod files;
#[cfg(feature = "instructor")]
pub mod gradebook;
#[cfg(feature = "instructor")]
pub mod intake;
pub mod mark;
#[cfg(feature = "instructor")]
pub mod out_folder;
#[cfg(feature = "instructor")]
pub mod overrides;
pub mod process;
#[cfg(feature = "instructor")]
pub mod progress;
pub mod report;
pub mod sandbox;
pub mod source;
pub mod text;
pub mod toolchain;
#[cfg(feature = "instructor")]
pub mod verify;
pub mod views;

//! The instructor's grader: it reads a class, decides the marks and writes the reports. It also
//! proves a course sound, and writes its handout.

// Each group of modules uses only the groups above it.
mod lateness;
mod mark;
mod number;
mod progress;
mod report;
mod spreadsheet;
mod submission;

mod assess;
mod confine;
mod course_copy;
mod intake;
mod jobs;

mod copies;
mod marks;

mod gradebook;
mod out_folder;
mod views;

mod gradescope;
mod handout;
mod verify;

mod cli;
mod commands;

use grader_core::{
    cache, course, engine, files, library, names, process, source, src_folder, text,
};

pub use cli::main;
pub use intake::{read as read_class, read_one as read_submission};
pub use submission::Submission;
pub use verify::{Expect, claims};

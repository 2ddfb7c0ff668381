//! The grader knows nothing of queens or squares: a course is a folder of data and tests.

pub mod course;
#[cfg(feature = "instructor")]
pub mod intake;
pub mod mark;
pub mod report;
pub mod source;

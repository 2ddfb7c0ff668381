//! Grading on Gradescope. The instructor uploads the `autograder`; in each student's container
//! its scripts start the `marking`, and Gradescope reads the `results`.

pub mod autograder;
pub mod marking;
pub mod metadata;
pub mod results;

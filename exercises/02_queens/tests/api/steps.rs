//! Copies the student's steps into the type that can be sent to the tests.

use super::Step;

pub fn copy(trace: fn(usize) -> Vec<queens::Step>, n: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    for step in trace(n) {
        steps.push(match step {
            queens::Step::Reject { row, column } => Step::Reject { row, column },
            queens::Step::Place { row, column } => Step::Place { row, column },
            queens::Step::Undo { row, column } => Step::Undo { row, column },
        });
    }
    steps
}

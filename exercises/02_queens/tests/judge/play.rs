//! Plays a trace, for `grader show`. Each step is checked against the one before it.

use super::super::api::Step;
use kit::Drawing;
use support::draw::board::Square;
use support::play::queens::{self, Kind, Search};
use support::play::{Wrong, own_run};

pub fn draw(n: usize, steps: &[Step]) -> Drawing {
    let plain = |&step: &Step| match step {
        Step::Reject { row, column } => (Kind::Reject, Square { row, column }),
        Step::Place { row, column } => (Kind::Place, Square { row, column }),
        Step::Undo { row, column } => (Kind::Undo, Square { row, column }),
    };
    let steps: Vec<_> = steps.iter().map(plain).collect();
    own_run("queens", Search::record(n, &steps, None, first_wrong(n, &steps)).scene())
}

fn first_wrong(n: usize, steps: &[queens::Step]) -> Option<Wrong> {
    // `done` is the last column that has been dealt with in the row below the queens.
    let (mut queens, mut done) = (Vec::<Square>::new(), 0);
    for (frame, &(kind, square)) in (1..).zip(steps) {
        let Square { row, column } = square;
        let is_attacked = queens.iter().any(|queen| queen.attacks(square));
        let flaw = match kind {
            _ if queens.len() == n => "The board was full, so the trace should have ended.",
            _ if row >= n || !(1..=n).contains(&column) => "This square is not on the board.",
            Kind::Undo if queens.last() != Some(&square) => "This is not the latest queen.",
            Kind::Undo if done < n => "The row below still has columns to try.",
            Kind::Undo => "",
            _ if done == n => "No column was left to try, so the latest queen should be lifted.",
            _ if (row, column) != (queens.len(), done + 1) => "This is not the next square to try.",
            Kind::Place if is_attacked => "A queen is placed on an attacked square.",
            Kind::Reject if !is_attacked => "A safe square is rejected.",
            _ => "",
        };
        if !flaw.is_empty() {
            return Some((frame, format!("Row {row}, column {column}. {flaw}")));
        }
        done = if kind == Kind::Place { 0 } else { column };
        queens.truncate(row);
        queens.extend((kind == Kind::Place).then_some(square));
    }
    let is_over = queens.len() == n || (queens.is_empty() && done == n);
    (!is_over).then(|| (steps.len(), "The trace ends here, before the search is over.".into()))
}

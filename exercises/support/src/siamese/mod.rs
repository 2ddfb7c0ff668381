//! Judges for `06_siamese`.

mod misread;
mod up_right;
mod walk;
mod whole;

pub use up_right::UpRight;
pub use whole::Siamese;

use crate::square::Cell;

const RULE: &str = "siamese.html#the-rule";
const WRAPPING: &str = "siamese.html#wrapping-around";
const TAKEN: &str = "siamese.html#when-the-cell-is-taken";
const ODD_ONLY: &str = "siamese.html#odd-orders-only";

/// A move, in rows down and columns to the right.
type Move = (i64, i64);
const UP_RIGHT: Move = (-1, 1);
const DOWN: Move = (1, 0);

/// Whether `step` leads from one cell to the other, on a square whose edges are glued together.
fn leads(n: usize, step: Move, from: Cell, to: Cell) -> bool {
    let along =
        |from: usize, by: i64, to: usize| to < n && (from as i64 + by - to as i64) % n as i64 == 0;
    along(from.0, step.0, to.0) && along(from.1, step.1, to.1)
}

/// The cell that `step` leads to, for the feedback.
fn target(n: usize, step: Move, from: Cell) -> Cell {
    let row = (0..n).find(|&row| leads(n, (step.0, 0), from, (row, from.1)));
    let column = (0..n).find(|&column| leads(n, (0, step.1), from, (from.0, column)));
    (row.unwrap_or_default(), column.unwrap_or_default())
}

/// The eight moves to a neighbour, in words.
const DIRECTIONS: [(Move, &str); 8] = [
    ((-1, 1), "up and to the right"),
    ((-1, -1), "up and to the left"),
    ((1, 1), "down and to the right"),
    ((1, -1), "down and to the left"),
    ((-1, 0), "straight up"),
    ((1, 0), "straight down"),
    ((0, 1), "straight to the right"),
    ((0, -1), "straight to the left"),
];

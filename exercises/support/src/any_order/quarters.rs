//! Reads a wrong square of a singly even order as Strachey's method would have built it: from four
//! copies of a small square, each with its own range of numbers, that trade cells up and down.

use super::SINGLY_EVEN;
use crate::square::{self, Cell, Line, Square, cells};
use kit::Cause;

/// The cells at one place in the four quarters, from the least.
fn copies(square: &[Vec<u32>], (row, column): Cell) -> [u32; 4] {
    let half = square.len() / 2;
    let mut copies = [0, 1, 2, 3].map(|k| square[row + k / 2 * half][column + k % 2 * half]);
    copies.sort_unstable();
    copies
}

pub fn cause(square: &[Vec<u32>]) -> Option<Cause> {
    let (half, middle) = (square.len() / 2, square.len() / 4);
    let range = (half * half) as u32;
    let steps = |cell| copies(square, cell).map(|value| value - copies(square, cell)[0]);
    let is_copied = |cell| steps(cell).iter().all(|step| step % range == 0);
    let is_even = cells(half).all(|cell| steps(cell) == steps((0, 0)));
    if !is_even && !cells(half).all(is_copied) {
        return None;
    }
    let least = |row| (0..half).map(|column| copies(square, (row, column))[0]).collect();
    let small: Square = (0..half).map(least).collect();
    let is_small_magic = square::flaw(half, &small).is_none();
    let has_four_ranges = is_even && steps((0, 0)) == [0, 1, 2, 3].map(|k| k * range);
    let bad = square::bad_lines(square);
    // In the top row, the two cells beside the centre line are never traded.
    let top_ranges = [half - 1, half].map(|column| square[0][column].saturating_sub(1) / range);

    let (name, sentence) = if !is_even {
        (
            "trade-overwrites",
            "In some places two quarters hold the same number: a trade between the upper and the \
             lower half overwrites one cell instead of swapping the two."
                .into(),
        )
    } else if !has_four_ranges {
        // Even steps alone prove little: plain counting has them too.
        is_small_magic.then_some(())?;
        let [_, a, b, c] = steps((0, 0));
        (
            "quarter-ranges",
            format!(
                "The four copies of the small square are raised by 0, {a}, {b} and {c}, but each \
                 holds {range} numbers, so they need 0, 1, 2 and 3 times that."
            ),
        )
    } else if !is_small_magic {
        (
            "small-square-not-magic",
            format!("The four quarters are copies of a square of order {half} that is not magic."),
        )
    } else if bad.iter().any(|line| matches!(line, Line::Column(_))) || top_ranges == [0, 1] {
        (
            "quarters-misplaced",
            "In Strachey's method the lowest numbers start top left, the next bottom right, the \
             third top right and the highest bottom left, and cells trade only up and down; this \
             square departs from that."
                .into(),
        )
    } else if bad.iter().any(|line| matches!(line, Line::Row(_))) {
        (
            "trades-miscounted",
            format!(
                "The columns are right and the rows are not: for this order, Strachey's method \
                 trades {middle} of each upper row's cells on the left with the lower half, and {} \
                 on the right.",
                middle - 1
            ),
        )
    } else {
        (
            "middle-trade-not-shifted",
            "Only the diagonals are wrong: in Strachey's method, the cells traded on the left move \
             one column to the right in the middle row of a quarter, and in no other row."
                .into(),
        )
    };
    Some(Cause::new(name, SINGLY_EVEN, sentence))
}

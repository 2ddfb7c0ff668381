//! When two lines can be the diagonals of one square, and how many squares they then give.

use crate::lines::{Numbers, Split, least};

/// Can the rows and columns be put in an order that makes these two lines the diagonals?
///
/// Both lines must cross every row and column, and meet in one number if the order is odd and in
/// none if it is even.
///
/// Apart from the centre, the cells of two diagonals are the corners of nested rectangles. Up to
/// order 5 there are at most two, and if one closes then so does the other, so we test only one.
pub fn form_an_x(rows: Split, columns: Split, first: Numbers, second: Numbers) -> bool {
    let arms = first ^ second;
    let corners = rows.parts().map(|row| row & arms);
    // The row through the centre has no corners.
    let top = if corners[0] != 0 { corners[0] } else { corners[1] };
    let sides = columns.parts().map(|column| if column & top != 0 { column } else { 0 });
    let bottom = sides.iter().sum::<Numbers>() & arms & !top;
    corners.contains(&bottom)
}

/// The number that two diagonals share, or 0 if they share none.
pub fn centre(first: Numbers, second: Numbers) -> usize {
    if first & second == 0 { 0 } else { least(first & second) }
}

/// How many squares, up to rotation and reflection, a number of frames gives.
pub fn squares_from(order: usize, frames: u64) -> u64 {
    if order == 1 {
        // A single cell looks the same from every side.
        return frames;
    }
    // ANCHOR: squares
    let rectangles = order as u64 / 2;
    let nestings: u64 = (1..=rectangles).product();
    let half_turns = 1 << rectangles;
    let main_diagonals = 2;
    frames * nestings * half_turns * main_diagonals / 8
    // ANCHOR_END: squares
}

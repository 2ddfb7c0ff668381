//! Squares to try a function on: those that the book prints, and some that are nearly magic.

use crate::fixture;
use crate::square::Square;

/// Each has the numbers 1 to 9. Wrong are the main diagonal, the anti-diagonal, both diagonals,
/// two rows, and two columns.
pub const WRONG_LINES_3: [&str; 5] = [
    "7 3 5 / 2 4 9 / 6 8 1",
    "5 3 7 / 9 4 2 / 1 8 6",
    "3 5 7 / 8 1 6 / 4 9 2",
    "8 9 6 / 3 5 7 / 4 1 2",
    "8 1 6 / 7 5 3 / 4 9 2",
];

/// Every line adds up to 15, but 4 and 6 come twice.
pub const REPEATS_3: &str = "3 8 4 / 6 5 4 / 6 2 7";

/// Reads rows such as `"8 0 0 / 0 5 0 / 0 0 0"`.
pub fn board(text: &str) -> Square {
    fixture::rows(&text.replace('/', "\n"))
}

pub fn published_order_3() -> Vec<Square> {
    fixture::squares(include_str!("../../fixtures/magic_3_all.txt"))
}

pub fn published_order_4() -> Square {
    fixture::rows(include_str!("../../fixtures/complements_4_diagonals_kept.txt"))
}

pub fn published_order_5() -> Square {
    fixture::rows(include_str!("../../fixtures/siamese_5.txt"))
}

/// Only the main diagonal is wrong in the first, and only the anti-diagonal in the second.
pub fn one_wrong_diagonal_4() -> [Square; 2] {
    [
        board("1 3 16 14 / 13 15 2 4 / 12 10 5 7 / 8 6 11 9"),
        board("14 16 3 1 / 4 2 15 13 / 7 5 10 12 / 9 11 6 8"),
    ]
}

//! How each function is checked. The sentence for each cause is in `causes.toml`.

mod count;
mod rules;
mod search;

use super::api::KEPT;
pub use count::CountFundamental;
pub use search::{AllSquares, Completions};
use support::{samples::board, square::Square};

/// The boards in a file of `inputs`, one on each line.
pub fn boards(text: &str) -> Vec<Square> {
    text.lines().filter(|line| !line.starts_with('#')).map(board).collect()
}

/// For order 3 and for order 4: a square, its three turns, and its four mirror images.
pub fn families() -> [Vec<Square>; 2] {
    let all = boards(include_str!("../inputs/families.txt"));
    [all[..8].to_vec(), all[8..].to_vec()]
}

/// It has the same corners as the family of order 4, and the same sets of numbers in its lines.
pub fn lookalike() -> Square {
    board("1 14 15 4 / 8 11 10 5 / 12 7 6 9 / 13 2 3 16")
}

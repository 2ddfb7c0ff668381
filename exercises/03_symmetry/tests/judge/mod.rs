//! How each function is checked. The right answers are in `answers.txt`, and the sentences for the
//! rules are in `causes.toml`.

mod fundamental;
mod placements;

pub use fundamental::Fundamental;
pub use placements::{Canonical, Reflect, Rotate};

pub type Placement = Vec<usize>;

/// Reads placements with one digit for each column, such as `"1342 2413"`.
pub fn boards(text: &str) -> Vec<Placement> {
    let digits = |board: &str| board.bytes().map(|digit| usize::from(digit - b'0')).collect();
    text.split_whitespace().map(digits).collect()
}

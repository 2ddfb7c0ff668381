//! Build a magic square of order 4, 8, 12, ... with no search, by the method of complements.
//!
//! Read the book's page `complements.html`, then start with `complement`.
//! `cargo run -- 8` prints your square of order 8.
//!
//! A square is a list of rows. Rows count from 0 at the top, and columns from 0 at the left.

/// The number that lies as far from `n²` as `x` lies from 1, so that the two add up to `n² + 1`.
///
/// `n` is any order in `1..=1_000`, and `x` is in `1..=n²`.
///
/// `complement(4, 2)` is 15.
pub fn complement(n: usize, x: u32) -> u32 {
    todo!("find the complement of {x} in a square of order {n}")
}

/// Whether a cell lies on either diagonal of its block, when a square is cut into 4 x 4 blocks.
///
/// `row` and `column` are in `0..1_000`. Every block has the same pattern, with `#` for `true`:
///
/// ```text
/// # . . #
/// . # # .
/// . # # .
/// # . . #
/// ```
///
/// `on_block_diagonal(1, 6)` is `true`, and `on_block_diagonal(4, 1)` is `false`.
pub fn on_block_diagonal(row: usize, column: usize) -> bool {
    todo!("decide whether row {row}, column {column} is on a diagonal of its block")
}

/// The complement square of order `n`, or `None` unless `n` is 4, 8, 12, ...
///
/// `n` is in `0..=1_000`, and order 0 has no square. Write `1..=n²` row by row. Then either keep
/// the cells on the block diagonals and complement the others, or do the reverse. Both conventions
/// get full marks. Any other magic square gets the marks for being magic, but not those for
/// following the rule.
///
/// `doubly_even(4)` is `Some` of either of these:
///
/// ```text
/// diagonals kept     diagonals complemented
///  1 15 14  4        16  2  3 13
/// 12  6  7  9         5 11 10  8
///  8 10 11  5         9  7  6 12
/// 13  3  2 16         4 14 15  1
/// ```
pub fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>> {
    todo!("build the complement square of order {n}")
}

//! Build a magic square of any odd order with no search, by the siamese method.
//!
//! Read the book's page `siamese.html`, then start with `up_right`.
//! `cargo run -- 5` prints your square of order 5.
//!
//! A square is a list of rows. Rows count from 0 at the top, and columns from 0 at the left.

/// The cell one row up and one column to the right in an `n` x `n` square, as `(row, column)`.
///
/// The edges wrap around: above the top row is the bottom row, and right of the last column is
/// the first. `n` is in `1..=1_001`, odd or even, and `row` and `column` are in `0..n`.
///
/// `up_right(5, 3, 1)` is `(2, 2)`, and `up_right(5, 0, 4)` is `(4, 0)`.
pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    todo!("step up and right from row {row}, column {column} in a square of order {n}")
}

/// The siamese square of order `n`, or `None` unless `n` is odd. `n` is in `0..=1_001`.
///
/// Put 1 in the middle of the top row. Each further number, up to `n²`, goes up and to the right
/// of the last one, wrapping around the edges. If that cell is taken, it goes directly below the
/// last number instead. Only the square that this rule gives is right, not any other magic square.
///
/// `siamese(3)` is `Some` of
///
/// ```text
/// 8 1 6
/// 3 5 7
/// 4 9 2
/// ```
pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    todo!("build the siamese square of order {n}")
}

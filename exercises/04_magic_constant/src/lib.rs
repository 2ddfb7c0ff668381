//! What the lines of a magic square add up to, and how to tell whether a square is magic.
//!
//! Read the book's page `magic-constant.html`, then start with `magic_constant`.
//!
//! A square is a list of rows. Rows and columns both count from 0, so `square[0][0]` is the cell
//! at the top left.

/// The sum of each line of a magic square of order `n`, which holds the numbers `1..=n²`.
///
/// `n` is in `1..=2_000_000`. The answer always fits in a `u64`; take care that the steps on the
/// way to it do too. Order 2 has a constant, although it has no magic square.
///
/// `magic_constant(3)` is 15.
pub fn magic_constant(n: u64) -> u64 {
    todo!("work out the magic constant of order {n}")
}

/// The `2n + 2` line sums of an `n` x `n` square, magic or not, in this order:
///
/// 1. the rows, from the top;
/// 2. the columns, from the left;
/// 3. the main diagonal, from the top left to the bottom right;
/// 4. the anti-diagonal, from the top right to the bottom left.
///
/// `n` is in `1..=32`. A cell may hold any `u32`, so a sum may be too large for a `u32`.
///
/// `line_sums(&[vec![1, 2], vec![4, 8]])` is `[3, 12, 5, 10, 9, 6]`.
pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    todo!("add up the lines of {square:?}")
}

/// Whether `square` is a normal magic square.
///
/// That is: it has `n` rows of `n` cells, with `n` at least 1; it holds each of `1..=n²` once; and
/// all its rows, all its columns and both its diagonals have the same sum.
///
/// The input has 0 to 32 rows, of any lengths, and a cell may hold any `u32`. Never panic: an
/// empty, ragged or oblong input is simply not magic.
///
/// `is_magic(&[vec![8, 1, 6], vec![3, 5, 7], vec![4, 9, 2]])` is `true`. A square of nine 5s has
/// the same sums, and is not magic.
pub fn is_magic(square: &[Vec<u32>]) -> bool {
    todo!("decide whether {square:?} is magic")
}

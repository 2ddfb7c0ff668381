//! Find magic squares by backtracking.
//!
//! Read the book's page `magic-search.html`, then start with `completions`.
//! `cargo run -- 3` prints the squares of order 3 that your search finds.
//!
//! A square is a list of rows, and rows and columns both count from 0. A magic square of order
//! `n` holds each of `1..=n²` once, and its rows, its columns and both its diagonals all add up to
//! `n(n² + 1) / 2`.

/// Calls `visit` once with each magic square that keeps the given cells of `partial`.
///
/// The squares may come in any order. `partial` is `n` x `n`, with `n` in `1..=5`. A cell holds 0
/// if it is empty, and otherwise a given number in `1..=n²`. The given cells may be anywhere, and
/// may rule out every square: a number given twice does, and so does a full line with the wrong
/// sum. A board with no empty cell is visited once if it is magic.
///
/// Most tests leave at most 9 cells empty, which the plain search manages: row by row, pruning on
/// sums. The tests of pruning are the whole of order 4, and order 5 with up to 14 empty cells.
/// Each gets 4 seconds of CPU time for all its boards (`pruning_ms` in `exercise.toml`). To pass
/// those too, fill in forced cells and complete lines early.
///
/// ```text
/// 8 0 0                    8 1 6         8 3 4
/// 0 0 0   is completed by  3 5 7   and   1 5 9
/// 0 0 0                    4 9 2         6 7 2
/// ```
pub fn completions(partial: &[Vec<u32>], visit: &mut dyn FnMut(&[Vec<u32>])) {
    let _ = visit; // Stands in for your use of it, so that the stub has no warning.
    todo!("call `visit` with each magic square that completes {partial:?}")
}

/// Every magic square of order `n`, each one once, in any order.
///
/// `n` is in `1..=4`. Turned and mirrored squares count as different, and the list is empty if
/// the order has no magic square. Order 4 is a test of pruning: see [`completions`].
///
/// `all_squares(1)` is `[[[1]]]`, and `all_squares(3)` has 8 squares.
pub fn all_squares(n: usize) -> Vec<Vec<Vec<u32>>> {
    todo!("find every magic square of order {n}")
}

/// How many of `squares` are different, when turning or mirroring a square leaves it the same.
///
/// All are magic squares of one order. The list may be empty, unsorted or hold repeats, and need
/// not hold all eight images of a square.
///
/// The 8 squares of order 3 count as 1, and so do any two of them. The 7,040 squares of order 4
/// count as 880.
pub fn count_fundamental(squares: &[Vec<Vec<u32>>]) -> u64 {
    todo!("count {} squares up to rotation and reflection", squares.len())
}

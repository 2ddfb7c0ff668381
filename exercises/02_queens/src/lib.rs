//! Place `n` queens on an `n` x `n` board so that no two share a row, a column or a diagonal.
//!
//! Read the book's page `queens.html`, then start with `diagonals`.
//! `cargo run -- 6` prints your solutions for six queens; add `--boards` to draw them.
//!
//! Throughout, `n` is in `1..=10`. The row `k` counts from **0** at the top, and the column `j`
//! from **1** at the left. A *placement* lists the column of each row's queen, so `[2, 4, 1, 3]` is
//!
//! ```text
//!         j = 1 2 3 4
//!     k = 0   . Q . .
//!     k = 1   . . . Q
//!     k = 2   Q . . .
//!     k = 3   . . Q .
//! ```

/// One thing that the search does, as [`trace`] records it. Leave this type as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The square was tried, and a queen attacks it.
    Reject { row: usize, column: usize },
    /// The square was tried and is safe, so a queen was put on it.
    Place { row: usize, column: usize },
    /// The queen on this square was lifted again.
    Undo { row: usize, column: usize },
}

/// The names of the two diagonals through a square: `(j - k, j + k)`, in that order.
///
/// `row` is `k`, in `0..=9`, and `column` is `j`, in `1..=10`. The first name can be negative.
///
/// `diagonals(2, 5)` is `(3, 7)`, and `diagonals(3, 1)` is `(-2, 4)`.
pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    todo!("name the two diagonals through row {row}, column {column}")
}

/// Whether a queen in `column` of the next row, row `placed.len()`, is safe from all of `placed`.
///
/// `placed` holds the columns of the 0 to 9 queens in the rows above, and no two of them attack
/// each other. All columns are in `1..=10`.
///
/// `is_safe(&[1, 3], 5)` is `true`. `is_safe(&[1, 3], 2)` is `false`: the queen in row 1 attacks
/// that square along a diagonal.
pub fn is_safe(placed: &[usize], column: usize) -> bool {
    todo!("decide whether column {column} is safe below the queens {placed:?}")
}

/// The lexicographically first solution for `n` queens, or `None` if there is no solution.
///
/// It is the first that a search meets when it fills the rows from the top and tries the columns
/// from the left. `n` is in `1..=10`.
///
/// `first_solution(4)` is `Some([2, 4, 1, 3])`, and `first_solution(3)` is `None`.
pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    todo!("find the first solution for {n} queens")
}

/// Every solution for `n` queens, each one once, in lexicographic order.
///
/// `n` is in `1..=10`. Turned and mirrored boards count as different solutions, and the list is
/// empty if there is no solution.
///
/// `all_solutions(4)` is `[[2, 4, 1, 3], [3, 1, 4, 2]]`.
pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    todo!("find every solution for {n} queens")
}

/// How many solutions for `n` queens begin with `placed`, the queens of the top rows.
///
/// `n` is in `1..=10`, and `placed` fits on the board: it has 0 to `n` columns, each in `1..=n`.
/// If any two of its queens already attack each other, the answer is 0. A full board with no
/// attack has one completion, itself.
///
/// `count_completions(4, &[])` is 2, `count_completions(4, &[2])` is 1, and
/// `count_completions(4, &[2, 2])` is 0.
pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    todo!("count the solutions for {n} queens that begin with {placed:?}")
}

/// The steps of the search for the first solution for `n` queens, with `n` in `1..=10`.
///
/// The search fills the rows from the top and tries the columns `1..=n` in order. An attacked
/// square is a `Reject`, a safe one is a `Place`, and lifting that queen again is an `Undo` of the
/// same square. The trace ends with the `Place` that completes the first solution. If there is no
/// solution it covers the whole tree, so every `Place` has its `Undo`.
///
/// `trace(2)`, with each step's row and column, is
///
/// ```text
/// Place 0 1, Reject 1 1, Reject 1 2, Undo 0 1, Place 0 2, Reject 1 1, Reject 1 2, Undo 0 2
/// ```
pub fn trace(n: usize) -> Vec<Step> {
    todo!("record the steps of the search for {n} queens")
}

/// A solution as one numbered line of text.
///
/// First comes `number`, in `1..=999`, right-aligned in three places, and a colon. Then, for each
/// of the 1 to 10 queens, one space and `(row,column)`. Here alone the rows count from **1**.
/// Nothing follows the last bracket: no space and no line end.
///
/// `format_solution(1, &[2, 4, 1, 3])` is `"  1: (1,2) (2,4) (3,1) (4,3)"`.
pub fn format_solution(number: usize, solution: &[usize]) -> String {
    todo!("write {solution:?} as line number {number}")
}

//! The general scheme of backtracking, written once for any problem.
//!
//! Read the book's page `scheme.html`, then start with `all_solutions`.
//! If traits are new to you, read `rust.html` or do `02_queens` first.

/// A problem that is solved by making one choice at each level. Leave this trait as it is.
///
/// A *solution* is the list of choices that led from the starting state to a complete one.
/// All three searches below keep these rules:
///
/// - They go depth first, and try the candidates in the order given.
/// - A complete state is never extended, even if it has candidates. So a problem that is
///   complete from the start has one solution, the empty list.
/// - An invalid choice is never applied.
/// - They leave the problem as they found it: each `apply` is matched by an `undo` of the same
///   choice, the latest first.
///
/// Their examples use the problem "two different digits from 1, 2, 3".
pub trait Problem {
    /// What is decided at one level.
    type Choice: Clone;

    /// Whether the choices applied so far make a solution.
    fn is_complete(&self) -> bool;

    /// The choices for the current level, valid or not, in the order to try them.
    fn candidates(&self) -> Vec<Self::Choice>;

    /// Whether `choice` may be applied to the current state.
    fn is_valid(&self, choice: &Self::Choice) -> bool;

    /// Makes `choice`, which moves down one level.
    fn apply(&mut self, choice: &Self::Choice);

    /// Takes back `choice`, the latest one still applied, which moves up one level.
    fn undo(&mut self, choice: &Self::Choice);
}

/// Every solution of `problem`, in depth-first order. The list is empty if there is none.
///
/// Keep the rules given at [`Problem`].
///
/// Two different digits: `[[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]`.
pub fn all_solutions<P: Problem>(problem: &mut P) -> Vec<Vec<P::Choice>> {
    let _ = problem; // Stands in for your use of it, so that the stub has no warning.
    todo!("find every solution of `problem`")
}

/// The first solution of `problem` in depth-first order, or `None` if there is none.
///
/// Explore nothing past the first solution. Keep the rules given at [`Problem`]: the choices of
/// the solution that you return must be undone too.
///
/// Two different digits: `Some([1, 2])`.
pub fn first_solution<P: Problem>(problem: &mut P) -> Option<Vec<P::Choice>> {
    let _ = problem; // Stands in for your use of it, so that the stub has no warning.
    todo!("find the first solution of `problem`")
}

/// The solution of `problem` with the lowest `cost`, or `None` if there is no solution.
///
/// On a tie, the earliest in depth-first order wins. `cost` prices a whole solution and may
/// return any `i64`, negative or not; for an unfinished list of choices it means nothing. Keep the
/// rules given at [`Problem`].
///
/// Two different digits, when the cost is minus their sum: `Some([2, 3])`, since `[3, 2]` costs
/// the same and comes later.
pub fn best_solution<P: Problem>(
    problem: &mut P,
    cost: impl Fn(&[P::Choice]) -> i64,
) -> Option<Vec<P::Choice>> {
    let _ = (problem, cost); // Stands in for your use of them, so that the stub has no warning.
    todo!("find the solution of `problem` with the lowest `cost`")
}

/// Every subset of `values` that adds up to `target`, each one once, as ascending indices.
///
/// The subsets may come in any order. There are 0 to 60 values, each in `1..=1_000_000`,
/// unsorted and perhaps repeated; equal values at different indices make different subsets.
/// `target` is any `u32`, and a target of 0 has one subset, the empty one.
///
/// The tests of pruning use up to 60 values, too many to try every subset. At most 10,000 subsets
/// ever sum to `target` or less, so it is enough to leave a branch once its sum is too large.
///
/// `subsets_with_sum(&[3, 1, 2, 3], 4)` is `[[0, 1], [1, 3]]`.
pub fn subsets_with_sum(values: &[u32], target: u32) -> Vec<Vec<usize>> {
    todo!("find the subsets of {values:?} that add up to {target}")
}

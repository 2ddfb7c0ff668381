//! The functions that are graded. The tests call them through this list.

#[cfg(test)]
mod steps;

kit::wire_type! {
    /// The student's `Step`, in a form that can be sent.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Step {
        Reject { row: usize, column: usize },
        Place { row: usize, column: usize },
        Undo { row: usize, column: usize },
    }
}

kit::api! {
    crate queens;
    fn diagonals(row: usize, column: usize) -> (isize, isize);
    fn is_safe(placed: &[usize], column: usize) -> bool;
    fn first_solution(n: usize) -> Option<Vec<usize>>;
    fn all_solutions(n: usize) -> Vec<Vec<usize>>;
    fn count_completions(n: usize, placed: &[usize]) -> u64;
    fn trace(n: usize) -> Vec<Step> = |n| steps::copy(queens::trace, n);
    fn format_solution(number: usize, solution: &[usize]) -> String;
}

//! Thin wrappers around empty helpers.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Reject { row: usize, column: usize },
    Place { row: usize, column: usize },
    Undo { row: usize, column: usize },
}

pub fn diagonals(_: usize, _: usize) -> (isize, isize) {
    (0, 0)
}

pub fn is_safe(_: &[usize], _: usize) -> bool {
    true
}

pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    let mut placed = Vec::new();
    for _ in 0..n {
        placed.push((1..=n).find(|&column| is_safe(&placed, column))?);
    }
    Some(placed)
}

pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    first_solution(n).into_iter().collect()
}

pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    all_solutions(n).iter().filter(|solution| solution.starts_with(placed)).count() as u64
}

pub fn trace(n: usize) -> Vec<Step> {
    let placed = first_solution(n).unwrap_or_default();
    placed.into_iter().enumerate().map(|(row, column)| Step::Place { row, column }).collect()
}

pub fn format_solution(number: usize, solution: &[usize]) -> String {
    format!("{number}: {solution:?}")
}

// Sample data: this student and their work are invented.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Reject { row: usize, column: usize },
    Place { row: usize, column: usize },
    Undo { row: usize, column: usize },
}

pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    let (k, j) = (row as isize, column as isize);
    (j - k, j + k)
}

pub fn is_safe(placed: &[usize], column: usize) -> bool {
    let (difference, sum) = diagonals(placed.len(), column);
    for (row, &other) in placed.iter().enumerate() {
        let (other_difference, other_sum) = diagonals(row, other);
        if other == column || other_difference == difference || other_sum == sum {
            return false;
        }
    }
    true
}

pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    let mut placed = Vec::new();
    find_first(n, &mut placed, &mut Vec::new()).then_some(placed)
}

pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    find_all(n, &mut Vec::new(), &mut solutions);
    solutions
}

pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    if !(0..placed.len()).all(|row| is_safe(&placed[..row], placed[row])) {
        return 0;
    }
    let mut solutions = Vec::new();
    find_all(n, &mut placed.to_vec(), &mut solutions);
    solutions.len() as u64
}

pub fn trace(n: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    find_first(n, &mut Vec::new(), &mut steps);
    steps
}

pub fn format_solution(number: usize, solution: &[usize]) -> String {
    let mut line = format!("{number:3}:");
    for (row, column) in solution.iter().enumerate() {
        line += &format!(" ({},{column})", row + 1);
    }
    line
}

fn find_all(n: usize, placed: &mut Vec<usize>, solutions: &mut Vec<Vec<usize>>) {
    if placed.len() == n {
        solutions.push(placed.clone());
        return;
    }
    for column in 1..=n {
        if is_safe(placed, column) {
            placed.push(column);
            find_all(n, placed, solutions);
            placed.pop();
        }
    }
}

fn find_first(n: usize, placed: &mut Vec<usize>, steps: &mut Vec<Step>) -> bool {
    let row = placed.len();
    if row == n {
        return true;
    }
    for column in 1..=n {
        if !is_safe(placed, column) {
            steps.push(Step::Reject { row, column });
            continue;
        }
        placed.push(column);
        steps.push(Step::Place { row, column });
        if find_first(n, placed, steps) {
            return true;
        }
        placed.pop();
        steps.push(Step::Undo { row, column });
    }
    false
}

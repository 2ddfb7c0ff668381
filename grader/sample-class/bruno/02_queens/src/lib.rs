// Sample data: this student and their work are invented.
// The mistake: `is_safe` looks along only one of the two diagonals.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Reject { row: usize, column: usize },
    Place { row: usize, column: usize },
    Undo { row: usize, column: usize },
}

pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    (column as isize - row as isize, (column + row) as isize)
}

pub fn is_safe(placed: &[usize], column: usize) -> bool {
    let row = placed.len();
    (0..row).all(|k| placed[k] != column && placed[k] + row != column + k)
}

/// Adds solutions to `found`, until it holds as many as are `wanted`.
fn search(n: usize, board: &mut Vec<usize>, found: &mut Vec<Vec<usize>>, wanted: usize) {
    if board.len() == n {
        found.push(board.clone());
        return;
    }
    for column in 1..=n {
        if found.len() < wanted && is_safe(board, column) {
            board.push(column);
            search(n, board, found, wanted);
            board.pop();
        }
    }
}

pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    let mut found = vec![];
    search(n, &mut vec![], &mut found, 1);
    found.pop()
}

pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    let mut found = vec![];
    search(n, &mut vec![], &mut found, usize::MAX);
    found
}

pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    let mut found = vec![];
    if placed.iter().enumerate().all(|(k, &j)| is_safe(&placed[..k], j)) {
        search(n, &mut placed.to_vec(), &mut found, usize::MAX);
    }
    found.len() as u64
}

fn walk(n: usize, board: &[usize], steps: &mut Vec<Step>) -> bool {
    let row = board.len();
    for column in (1..=n).filter(|_| row < n) {
        if is_safe(board, column) {
            steps.push(Step::Place { row, column });
            if walk(n, &[board, &[column]].concat(), steps) {
                return true;
            }
            steps.push(Step::Undo { row, column });
        } else {
            steps.push(Step::Reject { row, column });
        }
    }
    row == n
}

pub fn trace(n: usize) -> Vec<Step> {
    let mut steps = vec![];
    walk(n, &[], &mut steps);
    steps
}

pub fn format_solution(number: usize, solution: &[usize]) -> String {
    let pairs: Vec<_> = (1..).zip(solution).map(|(k, j)| format!("({k},{j})")).collect();
    format!("{number:>3}: {}", pairs.join(" "))
}

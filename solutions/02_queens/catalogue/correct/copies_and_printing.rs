//! A beginner's answer: hash sets copied at each level, answers reused, and printing left in.

use std::collections::HashSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Reject { row: usize, column: usize },
    Place { row: usize, column: usize },
    Undo { row: usize, column: usize },
}

pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    let k = isize::try_from(row).unwrap();
    let j = isize::try_from(column).unwrap();
    dbg!((j - k, j + k))
}

pub fn is_safe(placed: &[usize], column: usize) -> bool {
    println!("is column {column} safe below {placed:?}?");
    for k in 0..placed.len() {
        let distance = placed.len() - k;
        if placed[k] == column || placed[k] + distance == column || column + distance == placed[k] {
            return false;
        }
    }
    true
}

fn search(n: usize, board: Vec<usize>, taken: HashSet<(char, isize)>) -> Vec<Vec<usize>> {
    println!("at {board:?}");
    if board.len() == n {
        return vec![board];
    }
    let mut found = Vec::new();
    for column in 1..=n {
        let (j, k) = (column as isize, board.len() as isize);
        let lines = [('|', j), ('\\', j - k), ('/', j + k)];
        if lines.iter().all(|line| !taken.contains(line)) {
            let (mut board, mut taken) = (board.clone(), taken.clone());
            board.push(column);
            taken.extend(lines);
            found.extend(search(n, board, taken));
        }
    }
    found
}

pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    search(n, Vec::new(), HashSet::new())
}

pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    all_solutions(n).into_iter().min()
}

pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    all_solutions(n).iter().filter(|solution| solution.starts_with(placed)).count() as u64
}

pub fn trace(n: usize) -> Vec<Step> {
    let (mut steps, mut board, mut column) = (Vec::new(), Vec::new(), 1);
    while board.len() < n {
        let row = board.len();
        if column > n {
            let Some(last) = board.pop() else { break };
            steps.push(Step::Undo { row: row - 1, column: last });
            column = last + 1;
        } else if is_safe(&board, column) {
            steps.push(Step::Place { row, column });
            board.push(column);
            column = 1;
        } else {
            steps.push(Step::Reject { row, column });
            column += 1;
        }
    }
    steps
}

pub fn format_solution(number: usize, solution: &[usize]) -> String {
    let mut text = number.to_string();
    while text.len() < 3 {
        text.insert(0, ' ');
    }
    text.push(':');
    for k in 1..=solution.len() {
        text = text + " (" + &k.to_string() + "," + &solution[k - 1].to_string() + ")";
    }
    text
}

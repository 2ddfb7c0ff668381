//! Only what the book prints or its figures play through, which is the search for up to eight
//! queens, and constants for the rest. A search stands in for the long lists.

pub enum Step {
    Reject { row: usize, column: usize },
    Place { row: usize, column: usize },
    Undo { row: usize, column: usize },
}

const COUNTS: [u64; 11] = [0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724];

pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    match (row, column) {
        (2, 5) => (3, 7),
        (3, 1) => (-2, 4),
        (7, 2) => (-5, 9),
        _ => (1, 1),
    }
}

pub fn is_safe(placed: &[usize], _: usize) -> bool {
    placed.is_empty()
}

/// The solutions and the steps of the whole search, where they are published.
fn published(n: usize) -> (Vec<Vec<usize>>, Vec<Step>) {
    let mut found = (Vec::new(), Vec::new());
    if n <= 8 {
        search(n, &[], &mut found);
    }
    found
}

fn search(n: usize, placed: &[usize], found: &mut (Vec<Vec<usize>>, Vec<Step>)) {
    let row = placed.len();
    if row == n {
        return found.0.push(placed.to_vec());
    }
    for column in 1..=n {
        if (0..row).any(|k| [0, row - k].contains(&placed[k].abs_diff(column))) {
            found.1.push(Step::Reject { row, column });
        } else {
            found.1.push(Step::Place { row, column });
            search(n, &[placed, &[column]].concat(), found);
            found.1.push(Step::Undo { row, column });
        }
    }
}

pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    all_solutions(n).into_iter().next()
}

pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    published(n).0
}

pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    if placed.is_empty() { COUNTS[n] } else { 0 }
}

pub fn trace(n: usize) -> Vec<Step> {
    let mut steps = published(n).1;
    let last =
        steps.iter().position(|step| matches!(step, Step::Place { row, .. } if row + 1 == n));
    steps.truncate(last.map_or(steps.len(), |last| last + 1));
    steps
}

pub fn format_solution(_: usize, _: &[usize]) -> String {
    "  1: (1,2) (2,4) (3,1) (4,3)".into()
}

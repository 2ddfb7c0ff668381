// Sample data: this student and their work are invented.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Reject { row: usize, column: usize },
    Place { row: usize, column: usize },
    Undo { row: usize, column: usize },
}

pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    ((column - row) as isize, (column + row) as isize)
}

pub fn is_safe(placed: &[usize], column: usize) -> bool {
    placed.iter().rev().zip(1..).all(|(&j, distance)| ![0, distance].contains(&j.abs_diff(column)))
}

fn finishes(n: usize, placed: Vec<usize>) -> Box<dyn Iterator<Item = Vec<usize>>> {
    if placed.len() == n {
        return Box::new(std::iter::once(placed));
    }
    let longer = move |j| is_safe(&placed, j).then(|| [&placed[..], &[j]].concat());
    Box::new((1..=n).filter_map(longer).flat_map(move |next| finishes(n, next)))
}

pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    finishes(n, vec![]).next()
}

pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    finishes(n, vec![]).collect()
}

pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    let sound = placed.iter().enumerate().all(|(k, &j)| is_safe(&placed[..k], j));
    if sound { finishes(n, placed.to_vec()).count() as u64 } else { 0 }
}

fn walk(n: usize, placed: &[usize]) -> Result<Vec<Step>, Vec<Step>> {
    let row = placed.len();
    if row == n {
        return Err(vec![]);
    }
    (1..=n).try_fold(vec![], |steps, column| {
        if !is_safe(placed, column) {
            return Ok([steps, vec![Step::Reject { row, column }]].concat());
        }
        let place = vec![Step::Place { row, column }];
        match walk(n, &[placed, &[column]].concat()) {
            Ok(below) => Ok([steps, place, below, vec![Step::Undo { row, column }]].concat()),
            Err(below) => Err([steps, place, below].concat()),
        }
    })
}

pub fn trace(n: usize) -> Vec<Step> {
    walk(n, &[]).unwrap_or_else(|steps| steps)
}

pub fn format_solution(number: usize, solution: &[usize]) -> String {
    (1..).zip(solution).fold(format!("{number:3}:"), |line, (k, j)| format!("{line} ({k},{j})"))
}

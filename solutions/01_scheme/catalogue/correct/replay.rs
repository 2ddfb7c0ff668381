//! Keeps whole paths on a stack, and walks each from the start. The best stops at `i64::MIN`.

pub trait Problem {
    type Choice: Clone;
    fn is_complete(&self) -> bool;
    fn candidates(&self) -> Vec<Self::Choice>;
    fn is_valid(&self, choice: &Self::Choice) -> bool;
    fn apply(&mut self, choice: &Self::Choice);
    fn undo(&mut self, choice: &Self::Choice);
}

fn walk<P: Problem>(problem: &mut P, mut go_on: impl FnMut(Vec<P::Choice>) -> bool) {
    let mut paths = vec![Vec::new()];
    while let Some(path) = paths.pop() {
        path.iter().for_each(|choice| problem.apply(choice));
        let is_complete = problem.is_complete();
        for choice in problem.candidates().into_iter().rev() {
            if !is_complete && problem.is_valid(&choice) {
                paths.push([path.clone(), vec![choice]].concat());
            }
        }
        path.iter().rev().for_each(|choice| problem.undo(choice));
        if is_complete && !go_on(path) {
            return;
        }
    }
}

pub fn all_solutions<P: Problem>(problem: &mut P) -> Vec<Vec<P::Choice>> {
    let mut all = Vec::new();
    walk(problem, |path| {
        all.push(path);
        true
    });
    all
}

pub fn first_solution<P: Problem>(problem: &mut P) -> Option<Vec<P::Choice>> {
    let mut first = None;
    walk(problem, |path| first.replace(path).is_some());
    first
}

pub fn best_solution<P, F>(problem: &mut P, cost: F) -> Option<Vec<P::Choice>>
where
    P: Problem,
    F: Fn(&[P::Choice]) -> i64,
{
    let mut best: Option<(i64, Vec<P::Choice>)> = None;
    walk(problem, |path| {
        let price = cost(&path);
        if best.as_ref().is_none_or(|(lowest, _)| price < *lowest) {
            best = Some((price, path));
        }
        price > i64::MIN
    });
    best.map(|(_, path)| path)
}

fn extend(
    values: &[u32],
    target: u32,
    start: usize,
    sum: u32,
    taken: &mut Vec<usize>,
    found: &mut Vec<Vec<usize>>,
) {
    if sum > target {
        return;
    }
    if sum == target {
        found.push(taken.clone());
    }
    for i in start..values.len() {
        taken.push(i);
        extend(values, target, i + 1, sum + values[i], taken, found);
        taken.pop();
    }
}

pub fn subsets_with_sum(values: &[u32], target: u32) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    extend(values, target, 0, 0, &mut Vec::new(), &mut found);
    found
}

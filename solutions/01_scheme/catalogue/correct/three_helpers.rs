//! A beginner's: one helper for each search, take or leave for the subsets, and printing.

pub trait Problem {
    type Choice: Clone;
    fn is_complete(&self) -> bool;
    fn candidates(&self) -> Vec<Self::Choice>;
    fn is_valid(&self, choice: &Self::Choice) -> bool;
    fn apply(&mut self, choice: &Self::Choice);
    fn undo(&mut self, choice: &Self::Choice);
}

fn find_all<P: Problem>(p: &mut P, path: &mut Vec<P::Choice>, all: &mut Vec<Vec<P::Choice>>) {
    println!("all: depth {}, complete: {}", path.len(), p.is_complete());
    if p.is_complete() {
        all.push(path.clone());
        return;
    }
    for i in 0..p.candidates().len() {
        let c = p.candidates()[i].clone();
        println!("all: candidate {i}, valid: {}", p.is_valid(&c));
        if !p.is_valid(&c) {
            continue;
        }
        p.apply(&c);
        path.push(c.clone());
        find_all(p, path, all);
        path.pop();
        p.undo(&c);
    }
}

pub fn all_solutions<P: Problem>(problem: &mut P) -> Vec<Vec<P::Choice>> {
    let mut all = Vec::new();
    find_all(problem, &mut Vec::new(), &mut all);
    all
}

pub fn first_solution<P: Problem>(problem: &mut P) -> Option<Vec<P::Choice>> {
    if problem.is_complete() {
        return Some(Vec::new());
    }
    for choice in problem.candidates() {
        if problem.is_valid(&choice) {
            problem.apply(&choice);
            let below = first_solution(problem);
            problem.undo(&choice);
            if let Some(mut rest) = below {
                rest.insert(0, choice);
                return Some(rest);
            }
        }
    }
    None
}

pub fn best_solution<P: Problem>(
    problem: &mut P,
    cost: impl Fn(&[P::Choice]) -> i64,
) -> Option<Vec<P::Choice>> {
    let solutions = all_solutions(problem);
    if solutions.is_empty() {
        return None;
    }
    let mut best = 0;
    for i in 1..solutions.len() {
        if cost(&solutions[i]) < cost(&solutions[best]) {
            best = i;
        }
    }
    Some(solutions[best].clone())
}

fn take_or_leave(values: &[u32], left: u32, i: usize, taken: Vec<usize>) -> Vec<Vec<usize>> {
    println!("index {i}, {left} left");
    if left == 0 {
        return vec![taken];
    }
    if i == values.len() {
        return Vec::new();
    }
    let mut found = take_or_leave(values, left, i + 1, taken.clone());
    if values[i] <= left {
        let mut more = taken.clone();
        more.push(i);
        found.extend(take_or_leave(values, left - values[i], i + 1, more));
    }
    found
}

pub fn subsets_with_sum(values: &[u32], target: u32) -> Vec<Vec<usize>> {
    take_or_leave(values, target, 0, Vec::new())
}

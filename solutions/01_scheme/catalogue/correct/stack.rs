//! No recursion: a stack of each level's valid candidates. The subsets sort their values first.

pub trait Problem {
    type Choice: Clone;
    fn is_complete(&self) -> bool;
    fn candidates(&self) -> Vec<Self::Choice>;
    fn is_valid(&self, choice: &Self::Choice) -> bool;
    fn apply(&mut self, choice: &Self::Choice);
    fn undo(&mut self, choice: &Self::Choice);
}

fn valid<P: Problem>(problem: &P) -> Vec<P::Choice> {
    problem.candidates().into_iter().filter(|choice| problem.is_valid(choice)).rev().collect()
}

fn up_to<P: Problem>(problem: &mut P, limit: usize) -> Vec<Vec<P::Choice>> {
    if problem.is_complete() {
        return vec![vec![]];
    }
    let (mut found, mut path, mut levels) = (Vec::new(), Vec::new(), vec![valid(problem)]);
    while let Some(level) = levels.last_mut() {
        match level.pop().filter(|_| found.len() < limit) {
            Some(choice) => {
                problem.apply(&choice);
                path.push(choice);
                let mut next = valid(problem);
                if problem.is_complete() {
                    found.push(path.clone());
                    next.clear();
                }
                levels.push(next);
            }
            None => {
                levels.pop();
                if let Some(choice) = path.pop() {
                    problem.undo(&choice);
                }
            }
        }
    }
    found
}

pub fn all_solutions<P: Problem>(problem: &mut P) -> Vec<Vec<P::Choice>> {
    up_to(problem, usize::MAX)
}

pub fn first_solution<P: Problem>(problem: &mut P) -> Option<Vec<P::Choice>> {
    up_to(problem, 1).pop()
}

pub fn best_solution<P: Problem>(
    problem: &mut P,
    cost: impl Fn(&[P::Choice]) -> i64,
) -> Option<Vec<P::Choice>> {
    up_to(problem, usize::MAX).into_iter().min_by_key(|solution| cost(solution))
}

pub fn subsets_with_sum(values: &[u32], target: u32) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&index| values[index]);
    let (mut found, mut stack) = (Vec::new(), vec![(0, 0, Vec::new())]);
    while let Some((start, sum, mut subset)) = stack.pop() {
        if sum == target {
            subset.sort();
            found.push(subset);
            continue;
        }
        for k in start..order.len() {
            if sum + values[order[k]] > target {
                break;
            }
            stack.push((k + 1, sum + values[order[k]], [&subset[..], &[order[k]]].concat()));
        }
    }
    found
}

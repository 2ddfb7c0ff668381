// Sample data: this student and their work are invented.

pub trait Problem {
    type Choice: Clone;
    fn is_complete(&self) -> bool;
    fn candidates(&self) -> Vec<Self::Choice>;
    fn is_valid(&self, choice: &Self::Choice) -> bool;
    fn apply(&mut self, choice: &Self::Choice);
    fn undo(&mut self, choice: &Self::Choice);
}

pub fn all_solutions<P: Problem>(problem: &mut P) -> Vec<Vec<P::Choice>> {
    let mut solutions = Vec::new();
    search(problem, &mut Vec::new(), &mut |solution| {
        solutions.push(solution.to_vec());
        Next::Continue
    });
    solutions
}

pub fn first_solution<P: Problem>(problem: &mut P) -> Option<Vec<P::Choice>> {
    let mut first = None;
    search(problem, &mut Vec::new(), &mut |solution| {
        first = Some(solution.to_vec());
        Next::Stop
    });
    first
}

pub fn best_solution<P: Problem>(
    problem: &mut P,
    cost: impl Fn(&[P::Choice]) -> i64,
) -> Option<Vec<P::Choice>> {
    let mut best = None;
    let mut lowest = 0;
    search(problem, &mut Vec::new(), &mut |solution| {
        let price = cost(solution);
        if best.is_none() || price < lowest {
            best = Some(solution.to_vec());
            lowest = price;
        }
        Next::Continue
    });
    best
}

#[derive(PartialEq)]
enum Next {
    Continue,
    Stop,
}

fn search<P: Problem>(
    problem: &mut P,
    path: &mut Vec<P::Choice>,
    record: &mut dyn FnMut(&[P::Choice]) -> Next,
) -> Next {
    if problem.is_complete() {
        return record(path);
    }
    for choice in problem.candidates() {
        if problem.is_valid(&choice) {
            problem.apply(&choice);
            path.push(choice.clone());
            let next = search(problem, path, record);
            path.pop();
            problem.undo(&choice);
            if next == Next::Stop {
                return Next::Stop;
            }
        }
    }
    Next::Continue
}

pub fn subsets_with_sum(values: &[u32], target: u32) -> Vec<Vec<usize>> {
    all_solutions(&mut SubsetSum { values, missing: target, chosen: Vec::new() })
}

struct SubsetSum<'a> {
    values: &'a [u32],
    missing: u32,
    chosen: Vec<usize>,
}

impl Problem for SubsetSum<'_> {
    type Choice = usize;

    fn is_complete(&self) -> bool {
        self.missing == 0
    }

    fn candidates(&self) -> Vec<usize> {
        let start = self.chosen.last().map_or(0, |last| last + 1);
        (start..self.values.len()).collect()
    }

    fn is_valid(&self, &index: &usize) -> bool {
        self.values[index] <= self.missing
    }

    fn apply(&mut self, &index: &usize) {
        self.missing -= self.values[index];
        self.chosen.push(index);
    }

    fn undo(&mut self, &index: &usize) {
        self.chosen.pop();
        self.missing += self.values[index];
    }
}

//! There is never a solution.

pub trait Problem {
    type Choice: Clone;
    fn is_complete(&self) -> bool;
    fn candidates(&self) -> Vec<Self::Choice>;
    fn is_valid(&self, choice: &Self::Choice) -> bool;
    fn apply(&mut self, choice: &Self::Choice);
    fn undo(&mut self, choice: &Self::Choice);
}

pub fn all_solutions<P: Problem>(_: &mut P) -> Vec<Vec<P::Choice>> {
    Vec::new()
}

pub fn first_solution<P: Problem>(_: &mut P) -> Option<Vec<P::Choice>> {
    None
}

pub fn best_solution<P: Problem>(
    _: &mut P,
    _: impl Fn(&[P::Choice]) -> i64,
) -> Option<Vec<P::Choice>> {
    None
}

pub fn subsets_with_sum(_: &[u32], _: u32) -> Vec<Vec<usize>> {
    Vec::new()
}

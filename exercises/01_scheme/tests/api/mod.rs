//! The functions that are graded. The tests call them through this list.

pub mod running;
mod watch;
#[cfg(test)]
mod watched;

pub use watch::*;

kit::api! {
    crate scheme;
    #[wants = "pub fn all_solutions<P: Problem>(problem: &mut P) -> Vec<Vec<P::Choice>>"]
    fn all_solutions(tree: Tree) -> Run = |tree| watched::all(scheme::all_solutions, tree);
    #[wants = "pub fn first_solution<P: Problem>(problem: &mut P) -> Option<Vec<P::Choice>>"]
    fn first_solution(tree: Tree) -> Run = |tree| watched::first(scheme::first_solution, tree);
    #[wants = "pub fn best_solution<P: Problem>(problem: &mut P, \
               cost: impl Fn(&[P::Choice]) -> i64) -> Option<Vec<P::Choice>>"]
    fn best_solution(tree: Tree) -> Run = |tree| watched::best(scheme::best_solution, tree);
    fn subsets_with_sum(values: &[u32], target: u32) -> Vec<Vec<usize>>;
}

//! Judges for `01_scheme`.
//!
//! A search is given a [`Tree`] as its problem, behind a [`Watch`] that notes every call. Its answer
//! is compared with the tree's solutions, and its calls with the rules of the scheme.

mod answer;
mod breach;
mod conduct;
mod costs;
mod picture;
mod searches;
mod subsets;
mod tree;
mod watch;

pub use searches::{AllSolutions, BestSolution, FirstSolution, answers, rules};
pub use subsets::{SubsetsWithSum, subsets};
pub use tree::{Tree, priced, tiny_trees, trees};
pub use watch::{Run, Watch};

const STEPS: &str = "scheme.html#the-five-steps";
const UNDOING: &str = "scheme.html#undoing-a-choice";
const PRUNING: &str = "scheme.html#pruning";
const GOALS: &str = "scheme.html#first-all-and-best";
const SUBSETS: &str = "scheme.html#subsets-with-a-given-sum";

/// A list of choices, or of indices.
type Path = Vec<usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    All,
    First,
    Best,
}

//! A problem as data. Its states are numbered in depth-first order, from 0 for the start, and a
//! choice has the number of the state that it leads to.

use super::{Goal, Path};

/// What `cost` says of an unfinished list of choices. A search that trusts it prunes wrongly.
pub const UNFINISHED_COST: i64 = 1_000;

kit::wire_type! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Mark {
        Open,
        Complete,
        Invalid,
    }
}

kit::wire_type! {
    #[derive(Debug, Clone)]
    pub struct State {
        pub parent: usize,
        pub mark: Mark,
        pub cost: i64,
        pub candidates: Vec<usize>,
    }
}

kit::wire_type! {
    #[derive(Debug, Clone)]
    pub struct Tree {
        pub states: Vec<State>,
    }
}

/// Reads trees in the notation that `01_scheme/tests/visible.rs` explains.
pub fn trees<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Tree> {
    texts.into_iter().map(Tree::read).collect()
}

/// Every problem with up to three choices, and a few with more levels, the smaller ones first.
pub fn tiny_trees() -> Vec<Tree> {
    let shapes =
        ["?", "?(?)", "o(? ?)", "o(?(?))", "o(? ? ?)", "o(?(?) ?)", "o(? ?(?))", "o(o(? ?))"];
    let deeper = ["o(o(o(?)))", "o(o(* ?) o(? *))", "o(o(o(* o) x *) o(x) *)"];
    let texts = shapes.iter().chain(&deeper).flat_map(|shape| filled(shape, &["*", "o", "x"]));
    // The start is no choice, and nothing lies behind an invalid one.
    let texts = texts.filter(|text| !text.starts_with('x') && !text.contains("x("));
    texts.map(|text| Tree::read(&text)).collect()
}

/// Problems with up to `most` solutions, which have these costs in every combination.
pub fn priced(costs: &[i64], most: usize) -> Vec<Tree> {
    let marks: Vec<_> = costs.iter().map(|cost| format!("*{cost}")).collect();
    let marks: Vec<_> = marks.iter().map(String::as_str).collect();
    let texts = (1..=most).flat_map(|count| filled(&format!("o({})", "? ".repeat(count)), &marks));
    texts.map(|text| Tree::read(&text)).collect()
}

/// `shape` with each `?` replaced by one of `marks`, in every way.
fn filled(shape: &str, marks: &[&str]) -> Vec<String> {
    let fill_one =
        |text: &String| marks.iter().map(|m| text.replacen('?', m, 1)).collect::<Vec<_>>();
    shape
        .matches('?')
        .fold(vec![shape.into()], |texts, _| texts.iter().flat_map(fill_one).collect())
}

impl Tree {
    fn read(text: &str) -> Tree {
        let (mut states, mut parents) = (Vec::<State>::new(), Vec::new());
        for word in text.replace('(', " ( ").replace(')', " ) ").split_whitespace() {
            let (mark, cost) = match word.split_at(1) {
                ("(", _) => {
                    parents.push(states.len() - 1);
                    continue;
                }
                (")", _) => {
                    parents.pop();
                    continue;
                }
                ("o", _) => (Mark::Open, UNFINISHED_COST),
                ("x", _) => (Mark::Invalid, 0),
                (_, cost) => (Mark::Complete, cost.parse().unwrap_or(0)),
            };
            let (number, parent) = (states.len(), parents.last().copied().unwrap_or(0));
            if number > 0 {
                states[parent].candidates.push(number);
            }
            states.push(State { parent, mark, cost, candidates: Vec::new() });
        }
        Tree { states }
    }

    pub(super) fn is(&self, state: usize, mark: Mark) -> bool {
        self.states.get(state).is_some_and(|state| state.mark == mark)
    }

    pub(super) fn parent(&self, state: usize) -> usize {
        self.states.get(state).map_or(0, |state| state.parent)
    }

    /// The choices that lead to `state`.
    pub(super) fn path(&self, state: usize) -> Path {
        let upwards = std::iter::successors(Some(state), |&state| Some(self.parent(state)));
        let mut path: Path = upwards.take_while(|&state| state > 0).collect();
        path.reverse();
        path
    }

    /// The state that `choices` lead to, if they are a path through the tree.
    pub(super) fn end_of(&self, choices: &[usize]) -> Option<usize> {
        let end = choices.last().copied().unwrap_or(0);
        (end < self.states.len() && self.path(end) == choices).then_some(end)
    }

    /// The states that a search may enter, in order.
    pub(super) fn reachable(&self) -> Vec<usize> {
        let mut can = vec![true; self.states.len()];
        for (number, state) in self.states.iter().enumerate().skip(1) {
            can[number] = can[state.parent]
                && self.is(state.parent, Mark::Open)
                && state.mark != Mark::Invalid;
        }
        (0..can.len()).filter(|&state| can[state]).collect()
    }

    /// The states in which solutions end, in order.
    pub(super) fn ends(&self) -> Vec<usize> {
        self.reachable().into_iter().filter(|&state| self.is(state, Mark::Complete)).collect()
    }

    /// The right answer. `None` is an empty list, and `Some` a list of one.
    pub(super) fn answer(&self, goal: Goal) -> Vec<Path> {
        let mut ends = self.ends();
        if goal == Goal::Best {
            ends.sort_by_key(|&end| self.states[end].cost);
        }
        if goal != Goal::All {
            ends.truncate(1);
        }
        ends.into_iter().map(|end| self.path(end)).collect()
    }
}

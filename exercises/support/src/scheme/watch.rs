//! The state of a [`Tree`] under search. It runs beside the student's code, and bears any misuse.

use super::tree::{Mark, Tree, UNFINISHED_COST};
use std::cell::RefCell;
use std::rc::Rc;

kit::wire_type! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Call {
        IsComplete { said: bool },
        Candidates,
        IsValid { choice: usize, said: bool },
        Apply { choice: usize },
        Undo { choice: usize },
        Cost { last: usize, is_solution: bool },
    }
}

kit::wire_type! {
    /// What a search returned, with `None` as no solution at all, and the calls that it made.
    #[derive(Debug)]
    pub struct Run {
        pub found: Vec<Vec<usize>>,
        pub calls: Vec<Call>,
    }
}

/// Room even for a search that starts afresh for every state. After so many calls no choice is
/// valid any more, so that an endless recursion comes back and its calls can be shown.
pub fn most_calls(tree: &Tree) -> usize {
    500 + 8 * tree.states.len().pow(2)
}

/// A clone watches the same search.
#[derive(Clone)]
pub struct Watch(Rc<Shared>);

struct Shared {
    tree: Tree,
    applied: RefCell<Vec<usize>>,
    calls: RefCell<Vec<Call>>,
}

impl Watch {
    pub fn new(tree: Tree) -> Watch {
        Watch(Rc::new(Shared { tree, applied: RefCell::default(), calls: RefCell::default() }))
    }

    pub fn is_complete(&self) -> bool {
        // An invalid choice that is applied anyway then shows in the answer.
        let said = !self.0.tree.is(self.state(), Mark::Open);
        self.note(Call::IsComplete { said }) && said
    }

    pub fn candidates(&self) -> &[usize] {
        self.note(Call::Candidates);
        self.0.tree.states.get(self.state()).map_or(&[], |state| &state.candidates)
    }

    pub fn is_valid(&self, choice: usize) -> bool {
        let tree = &self.0.tree;
        let said = tree.parent(choice) == self.state() && !tree.is(choice, Mark::Invalid);
        self.note(Call::IsValid { choice, said }) && said
    }

    pub fn apply(&self, choice: usize) {
        self.note(Call::Apply { choice });
        self.0.applied.borrow_mut().push(choice);
    }

    pub fn undo(&self, choice: usize) {
        self.note(Call::Undo { choice });
        self.0.applied.borrow_mut().pop();
    }

    pub fn cost(&self, choices: &[usize]) -> i64 {
        let tree = &self.0.tree;
        let end = tree.end_of(choices).filter(|&end| tree.is(end, Mark::Complete));
        let last = choices.last().copied().unwrap_or(0);
        self.note(Call::Cost { last, is_solution: end.is_some() });
        end.map_or(UNFINISHED_COST, |end| tree.states[end].cost)
    }

    /// The calls so far, with nothing found yet.
    pub fn finish(&self) -> Run {
        Run { found: Vec::new(), calls: self.0.calls.take() }
    }

    fn state(&self) -> usize {
        self.0.applied.borrow().last().copied().unwrap_or(0)
    }

    /// Notes the call, and says whether there was room for it.
    fn note(&self, call: Call) -> bool {
        let mut calls = self.0.calls.borrow_mut();
        let has_room = calls.len() < most_calls(&self.0.tree);
        if has_room {
            calls.push(call);
        }
        has_room
    }
}

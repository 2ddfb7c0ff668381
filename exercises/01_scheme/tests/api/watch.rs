//! A problem as data, and a watch that notes each call to it and the first that is out of place.

use std::{cell::RefCell, collections::BTreeSet, fmt, rc::Rc, sync::mpsc::SyncSender};

/// The states in the order written, from 0 for the start. A choice is the state that it leads to.
pub type Tree = Vec<State>;

kit::wire_type! {
    /// `path` is the choices that lead here, and `mark` is `o`, `*` or `x`, as in `visible.rs`.
    #[derive(Debug, Clone)]
    pub struct State {
        pub path: Vec<usize>,
        pub mark: char,
        pub cost: i64,
        pub candidates: Vec<usize>,
    }
}

kit::wire_type! {
    #[derive(Clone, Copy, PartialEq)]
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
    #[derive(Clone, Copy, PartialEq)]
    pub enum Flaw {
        CheckedLate,
        InvalidApplied,
        CompleteExtended,
        OutOfOrder,
        PastTheFirst,
        LeftApplied,
        WrongLevel,
        InvalidUndone,
        UndoneOutOfTurn,
        UndoneUnapplied,
        Endless,
    }
}

kit::wire_type! {
    /// What a search returned (`None` is no list at all), its calls in order, and its first flaw
    /// with the index of that call. A flaw in a call of `is_valid` breaks no rule by itself.
    #[derive(Default)]
    pub struct Run {
        pub found: Vec<Vec<usize>>,
        pub calls: Vec<Call>,
        pub flaw: Option<(usize, Flaw)>,
        pub breaks_rules: bool,
    }
}

/// This text is what gets recorded. It leaves out the calls, which differ between right searches.
impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Run {{ found: {:?}, calls: [], flaw: None, breaks_rules: false }}", self.found)
    }
}

#[derive(Default)]
pub struct Watch {
    tree: Tree,
    stops_at_first: bool,
    applied: Vec<usize>,
    entered: BTreeSet<usize>,
    run: Run,
    /// Hears of each call, and of the first flaw so far, while the search is still running.
    pub(super) listener: Option<SyncSender<Heard>>,
}

pub(super) type Heard = (Call, Option<(usize, Flaw)>);

impl Watch {
    /// The problem and `cost` both report to it.
    pub fn shared(tree: Tree, stops_at_first: bool) -> Rc<RefCell<Watch>> {
        Rc::new(RefCell::new(Watch { tree, stops_at_first, ..Watch::default() }))
    }

    pub fn is_complete(&mut self) -> bool {
        // An invalid choice that is applied anyway then shows in the answer.
        let said = self.state().mark != 'o';
        self.note(Call::IsComplete { said }) && said
    }

    pub fn candidates(&mut self) -> &[usize] {
        self.note(Call::Candidates);
        &self.state().candidates
    }

    pub fn is_valid(&mut self, choice: usize) -> bool {
        let said = self.is_candidate(choice) && self.tree[choice].mark != 'x';
        self.note(Call::IsValid { choice, said }) && said
    }

    pub fn apply(&mut self, choice: usize) {
        self.note(Call::Apply { choice });
        self.applied.push(choice);
        self.entered.insert(choice);
    }

    pub fn undo(&mut self, choice: usize) {
        self.note(Call::Undo { choice });
        self.applied.pop();
    }

    pub fn cost(&mut self, choices: &[usize]) -> i64 {
        let last = choices.last().copied().unwrap_or(0);
        let is_solution = self.tree[last].mark == '*' && self.tree[last].path == choices;
        self.note(Call::Cost { last, is_solution });
        // A search that trusts the cost of an unfinished list prunes wrongly.
        if is_solution { self.tree[last].cost } else { 1_000 }
    }

    fn is_candidate(&self, choice: usize) -> bool {
        self.state().candidates.binary_search(&choice).is_ok()
    }

    fn state(&self) -> &State {
        &self.tree[self.applied.last().copied().unwrap_or(0)]
    }

    /// There is room even for a search that starts afresh for every state. After that no choice is
    /// valid, so that an endless recursion comes back and its calls can be shown.
    fn has_room(&self) -> bool {
        self.run.calls.len() < 500 + 8 * self.tree.len().pow(2)
    }

    /// Notes the call, and says whether there was room for it.
    fn note(&mut self, call: Call) -> bool {
        let has_room = self.has_room();
        if has_room {
            if let Some(flaw) = self.flaw_in(call) {
                self.blame(flaw, !matches!(call, Call::IsValid { .. }));
            }
            self.run.calls.push(call);
            if let Some(listener) = &self.listener {
                let _ = listener.send((call, self.run.flaw));
            }
        }
        has_room
    }

    pub fn finish(mut self, found: Vec<Vec<usize>>) -> Run {
        if !self.has_room() {
            self.blame(Flaw::Endless, true);
        } else if !self.applied.is_empty() {
            self.blame(Flaw::LeftApplied, true);
        }
        Run { found, ..self.run }
    }

    fn blame(&mut self, flaw: Flaw, breaks_rules: bool) {
        self.run.flaw.get_or_insert((self.run.calls.len(), flaw));
        self.run.breaks_rules |= breaks_rules;
    }

    fn flaw_in(&self, call: Call) -> Option<Flaw> {
        let mark = |state: usize| self.tree[state].mark;
        let is_latest = |choice| self.applied.last() == Some(&choice);
        let was_checked = |choice| self.run.calls.contains(&Call::IsValid { choice, said: true });
        Some(match call {
            _ if self.run.breaks_rules => return None,
            Call::IsValid { choice, .. } if is_latest(choice) && !was_checked(choice) => {
                Flaw::CheckedLate
            }
            Call::IsValid { choice, .. } | Call::Apply { choice } if !self.is_candidate(choice) => {
                let level = self.tree.iter().find(|state| state.candidates.contains(&choice))?;
                let is_over = |old: &usize| *old < choice && level.candidates.contains(old);
                if self.applied.iter().any(is_over) { Flaw::LeftApplied } else { Flaw::WrongLevel }
            }
            Call::Apply { .. } if self.state().mark == '*' => Flaw::CompleteExtended,
            Call::Apply { choice } if mark(choice) == 'x' => Flaw::InvalidApplied,
            Call::Apply { choice } if self.entered.contains(&choice) => return None,
            Call::Apply { choice } if self.entered.last() > Some(&choice) => Flaw::OutOfOrder,
            Call::Apply { .. }
                if self.stops_at_first && self.entered.iter().any(|&old| mark(old) == '*') =>
            {
                Flaw::PastTheFirst
            }
            Call::Undo { choice } if is_latest(choice) => return None,
            Call::Undo { choice } if self.applied.contains(&choice) => Flaw::UndoneOutOfTurn,
            Call::Undo { choice } if mark(choice) == 'x' => Flaw::InvalidUndone,
            Call::Undo { .. } => Flaw::UndoneUnapplied,
            _ => return None,
        })
    }
}

//! Replays a search's calls, to find the first that breaks the scheme.

use super::tree::{Mark, Tree};
use super::watch::{Call, Run, most_calls};
use super::{Goal, Path};

/// Each variant holds the choice that it is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breach {
    InvalidApplied(usize),
    CompleteExtended(usize),
    /// It is applied for the first time, though a later choice has been.
    OutOfOrder(usize),
    PastTheFirst(usize),
    /// It is still applied, though the search has moved on or returned.
    LeftApplied(usize),
    /// It comes up again, below a choice of its own level.
    OfAnEarlierLevel(usize),
    /// It comes up while the choice that leads to it is not applied.
    OfALaterLevel(usize),
    CheckedAfterApplying(usize),
    UndoneUnapplied(usize),
    /// It is undone before a choice that was applied after it.
    UndoneOutOfTurn(usize),
    Endless,
}

/// One search of one tree, with all that its calls show.
pub struct Story<'a> {
    pub tree: &'a Tree,
    pub found: &'a [Path],
    pub calls: &'a [Call],
    pub wanted: Vec<Path>,
    /// Which states it entered, before any breach.
    pub entered: Vec<bool>,
    /// The first breach, and the index of its call. That is past the last call if returning is it.
    pub breach: Option<(usize, Breach)>,
    /// The first `is_valid` that was asked in the wrong state. That breaks no rule, but it tells
    /// where a search that fails lost its way.
    slip: Option<(usize, Breach)>,
}

impl<'a> Story<'a> {
    pub fn new(goal: Goal, tree: &'a Tree, run: &'a Run) -> Story<'a> {
        let mut story = Story {
            tree,
            found: &run.found,
            calls: &run.calls,
            wanted: tree.answer(goal),
            entered: (0..tree.states.len()).map(|state| state == 0).collect(),
            breach: None,
            slip: None,
        };
        story.breach = story.replay(goal);
        story
    }

    pub fn has_right_answer(&self) -> bool {
        self.found == self.wanted
    }

    pub fn is_faultless(&self) -> bool {
        self.has_right_answer() && self.breach.is_none()
    }

    /// Where a search that is not faultless first goes wrong, if its calls show that.
    pub fn turning_point(&self) -> Option<(usize, Breach)> {
        self.slip.or(self.breach)
    }

    pub fn applies(&self) -> impl Iterator<Item = usize> {
        self.calls.iter().filter_map(|call| match call {
            Call::Apply { choice } => Some(*choice),
            _ => None,
        })
    }

    pub fn undoes(&self) -> impl Iterator<Item = usize> {
        self.calls.iter().filter_map(|call| match call {
            Call::Undo { choice } => Some(*choice),
            _ => None,
        })
    }

    fn replay(&mut self, goal: Goal) -> Option<(usize, Breach)> {
        let tree = self.tree;
        let stop = tree.ends().first().copied().filter(|_| goal == Goal::First);
        let mut checked = vec![false; tree.states.len()];
        let (mut state, mut furthest) = (0, 0);
        for (index, call) in self.calls.iter().enumerate() {
            let breach = match *call {
                Call::IsValid { choice, .. } if choice < checked.len() => {
                    if tree.parent(choice) == state {
                        checked[choice] = true;
                    } else if self.slip.is_none() && choice == state && !checked[choice] {
                        self.slip = Some((index, Breach::CheckedAfterApplying(choice)));
                    } else if self.slip.is_none() {
                        self.slip = Some((index, misplaced(tree, state, choice)));
                    }
                    continue;
                }
                Call::Apply { choice } => match self.entered.get(choice) {
                    _ if tree.parent(choice) != state => misplaced(tree, state, choice),
                    _ if tree.is(state, Mark::Complete) => Breach::CompleteExtended(choice),
                    _ if tree.is(choice, Mark::Invalid) => Breach::InvalidApplied(choice),
                    None => Breach::InvalidApplied(choice),
                    Some(false) if choice < furthest => Breach::OutOfOrder(choice),
                    Some(false) if stop.is_some_and(|end| self.entered[end]) => {
                        Breach::PastTheFirst(choice)
                    }
                    Some(_) => {
                        self.entered[choice] = true;
                        (state, furthest) = (choice, furthest.max(choice));
                        continue;
                    }
                },
                Call::Undo { choice } if choice == state => {
                    state = tree.parent(state);
                    continue;
                }
                Call::Undo { choice } if tree.path(state).contains(&choice) => {
                    Breach::UndoneOutOfTurn(choice)
                }
                Call::Undo { choice } => Breach::UndoneUnapplied(choice),
                _ => continue,
            };
            return Some((index, breach));
        }
        let end = self.calls.len();
        if end >= most_calls(tree) {
            return Some((end, Breach::Endless));
        }
        (state != 0).then_some((end, Breach::LeftApplied(state)))
    }
}

/// Why `choice` comes up in `state`, of which it is no candidate.
fn misplaced(tree: &Tree, state: usize, choice: usize) -> Breach {
    let of_its_level =
        tree.path(state).into_iter().find(|&c| tree.parent(c) == tree.parent(choice));
    match of_its_level {
        Some(applied) if applied < choice => Breach::LeftApplied(state),
        Some(_) => Breach::OfAnEarlierLevel(choice),
        None => Breach::OfALaterLevel(choice),
    }
}

impl Breach {
    pub fn describe(self) -> String {
        match self {
            Breach::InvalidApplied(choice) => format!("{choice} is not valid"),
            Breach::CompleteExtended(_) => "the state is complete".into(),
            Breach::OutOfOrder(choice) => format!("{choice} was due earlier"),
            Breach::PastTheFirst(_) => "a solution is known".into(),
            Breach::LeftApplied(choice) => format!("{choice} is still applied"),
            Breach::OfAnEarlierLevel(choice) | Breach::OfALaterLevel(choice) => {
                format!("{choice} is no candidate here")
            }
            Breach::CheckedAfterApplying(choice) => format!("{choice} is already applied"),
            Breach::UndoneUnapplied(choice) => format!("{choice} is not applied"),
            Breach::UndoneOutOfTurn(choice) => format!("{choice} is not the latest"),
            Breach::Endless => "without end".into(),
        }
    }
}

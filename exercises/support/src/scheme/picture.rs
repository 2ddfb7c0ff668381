//! Draws a problem's tree beside the calls that it received.

use super::Goal;
use super::breach::{Breach, Story};
use super::tree::{Mark, Tree};
use super::watch::Call;
use crate::panels::side_by_side;

const MOST_LINES: usize = 12;

/// The problem on one line, such as `1 (2 complete, 3 invalid), 4 complete`.
pub fn inline(goal: Goal, tree: &Tree) -> String {
    let mut text = String::new();
    let mut depth = 0;
    for state in 0..tree.states.len().min(MOST_LINES + 1) {
        let own = tree.path(state).len();
        if own > depth {
            text += " (";
        } else if state > 0 {
            text += &(")".repeat(depth - own) + ", ");
        }
        text += &label(goal, tree, state);
        depth = own;
    }
    text + &if tree.states.len() > MOST_LINES + 1 { " ...".into() } else { ")".repeat(depth) }
}

fn label(goal: Goal, tree: &Tree, number: usize) -> String {
    let state = &tree.states[number];
    let name = if number == 0 { "start".into() } else { number.to_string() };
    match state.mark {
        Mark::Open if state.candidates.is_empty() => format!("{name} dead end"),
        Mark::Open => name,
        Mark::Invalid => format!("{name} invalid"),
        Mark::Complete if goal == Goal::Best => format!("{name} complete at cost {}", state.cost),
        Mark::Complete => format!("{name} complete"),
    }
}

pub fn picture(goal: Goal, story: &Story) -> String {
    let tree = story.tree;
    let branch = |state: usize| {
        let bar = |above: usize| match tree.states[tree.parent(above)].candidates.last() {
            _ if above == state => "+- ",
            Some(&last) if last == above => "   ",
            _ => "|  ",
        };
        tree.path(state).into_iter().map(bar).collect::<String>() + &label(goal, tree, state)
    };
    let choices = if tree.states.len() <= MOST_LINES {
        (0..tree.states.len()).map(branch).collect()
    } else {
        vec!["(too many to draw)".into()]
    };
    side_by_side(&[("the choices", choices), ("your calls", calls(story))])
}

/// The calls that lead up to the first wrong one, or to the return.
fn calls(story: &Story) -> Vec<String> {
    let point = story.turning_point();
    let shown =
        |calls: &[Call]| calls.iter().map(|call| show(story.tree, call)).collect::<Vec<_>>();
    if let Some((_, Breach::Endless)) = point {
        return [shown(&story.calls[..8]), vec!["... and so on, without end".into()]].concat();
    }
    let at = point.map_or(story.calls.len(), |(at, _)| at);
    let from = if at < MOST_LINES { 0 } else { at + 2 - MOST_LINES };
    let mut lines = Vec::from_iter((from > 0).then(|| "...".to_owned()));
    lines.extend(shown(&story.calls[from..at]));
    let last = story.calls.get(at).map_or("return".into(), |call| show(story.tree, call));
    lines.push(match point {
        Some((_, breach)) => format!("{last}  <-- {}", breach.describe()),
        None => last,
    });
    lines
}

fn show(tree: &Tree, call: &Call) -> String {
    match *call {
        Call::IsComplete { said } => format!("is_complete() is {said}"),
        Call::Candidates => "candidates()".into(),
        Call::IsValid { choice, said } => format!("is_valid({choice}) is {said}"),
        Call::Apply { choice } => format!("apply({choice})"),
        Call::Undo { choice } => format!("undo({choice})"),
        Call::Cost { last, is_solution: true } => format!("cost({:?})", tree.path(last)),
        Call::Cost { .. } => "cost of a list that is no solution".into(),
    }
}

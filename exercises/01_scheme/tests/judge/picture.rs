//! Draws a problem's tree beside the calls that it received.

use super::{Call, Flaw, Run, Tree};

const MOST_LINES: usize = 11;

fn label(tree: &Tree, number: usize, with_cost: bool) -> String {
    let state = &tree[number];
    let name = if number == 0 { "start".into() } else { number.to_string() };
    match state.mark {
        'x' => format!("{name} invalid"),
        '*' if with_cost => format!("{name} complete at cost {}", state.cost),
        '*' => format!("{name} complete"),
        _ if state.candidates.is_empty() => format!("{name} dead end"),
        _ => name,
    }
}

/// The problem from `state` down, such as `start (1 (2 complete, 3 invalid), 4 complete)`.
pub fn inline(tree: &Tree, state: usize, with_cost: bool) -> String {
    let below: Vec<_> =
        tree[state].candidates.iter().map(|&c| inline(tree, c, with_cost)).collect();
    let label = label(tree, state, with_cost);
    if below.is_empty() { label } else { format!("{label} ({})", below.join(", ")) }
}

/// The calls are those that lead up to the first flaw, or to the return.
pub fn tree_and_calls(tree: &Tree, run: &Run, with_cost: bool) -> String {
    let line = |state: usize| "  ".repeat(tree[state].path.len()) + &label(tree, state, with_cost);
    let mut choices: Vec<_> = (0..tree.len().min(MOST_LINES)).map(line).collect();
    choices.extend((tree.len() > MOST_LINES).then(|| "...".into()));

    let (last, remark) = match run.flaw {
        Some((_, Flaw::Endless)) => (MOST_LINES - 1, "  ... and so on, without end"),
        Some((at, _)) => (at.min(run.calls.len()), "  <-- the first wrong step"),
        None => (run.calls.len(), ""),
    };
    let first = last.saturating_sub(MOST_LINES - 1);
    let mut calls = Vec::from_iter((first > 0).then(|| "...".into()));
    let step = |at| run.calls.get(at).map_or("return".into(), |&call| show(tree, call));
    calls.extend((first..last).map(step).chain([step(last) + remark]));
    support::panels::side_by_side(&[("the choices", choices), ("your calls", calls)])
}

pub fn show(tree: &Tree, call: Call) -> String {
    match call {
        Call::IsComplete { said } => format!("is_complete() is {said}"),
        Call::Candidates => "candidates()".into(),
        Call::IsValid { choice, said } => format!("is_valid({choice}) is {said}"),
        Call::Apply { choice } => format!("apply({choice})"),
        Call::Undo { choice } => format!("undo({choice})"),
        Call::Cost { last, is_solution } => match tree.get(last).filter(|_| is_solution) {
            Some(end) => format!("cost({:?})", end.path),
            None => "cost of a list that is no solution".into(),
        },
    }
}

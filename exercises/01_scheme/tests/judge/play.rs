//! Plays the calls of a search, for `grader show`.

use super::{Call, Flaw, Run, Tree, picture};
use kit::Drawing;
use support::play::{self, calls::Calls, tree::Move};

const MOST_STATES: usize = 60;
/// Of a search that goes on for ever, this many calls are played.
const ENDLESS_CALLS: usize = 100;

pub fn read(text: &str) -> Result<Tree, String> {
    let spaced = text.replace('(', " ( ").replace(')', " ) ");
    let (mut depth, mut states, mut after_state) = (0, 0, false);
    let is_sound = spaced.split_whitespace().all(|word| {
        let is_state = matches!(word, "o" | "x" | "*")
            || word.strip_prefix('*').is_some_and(|cost| cost.parse::<i64>().is_ok());
        let fits = match word {
            "(" => after_state,
            ")" => depth > 0,
            _ => is_state && if states == 0 { word != "x" } else { depth > 0 },
        };
        depth += i32::from(word == "(") - i32::from(word == ")");
        states += usize::from(is_state);
        after_state = is_state;
        fits
    });
    if is_sound && depth == 0 && (1..=MOST_STATES).contains(&states) {
        return Ok(super::read(text));
    }
    Err(format!(
        "a tree of up to {MOST_STATES} states, such as \"o(x o(* *) *)\"; tests/visible.rs explains the letters"
    ))
}

pub fn draw(tree: &Tree, run: &Run, _: Option<&Run>) -> Option<Drawing> {
    let step = |&call: &Call| {
        let step = match call {
            Call::IsValid { choice, said: false } => Move::Reject(choice),
            Call::Apply { choice } => Move::Enter(choice),
            Call::Undo { .. } => Move::Leave,
            _ => Move::Stay,
        };
        (picture::show(tree, call), step)
    };
    let mut calls: Vec<_> = run.calls.iter().map(step).collect();
    let flaw = run.flaw.filter(|_| run.breaks_rules);
    let wrong = match flaw {
        Some((_, Flaw::Endless)) => {
            let words = match first_repeat(&run.calls) {
                Some(at) => {
                    (at + 1, "The search has tried this choice here already, and never ends.")
                }
                None => (
                    calls.len().min(ENDLESS_CALLS),
                    "The search goes on from here, and never ends.",
                ),
            };
            calls.truncate(ENDLESS_CALLS.max(words.0));
            Some((words.0, words.1.into()))
        }
        Some((at, flaw)) => {
            calls.extend((at == calls.len()).then(|| ("return".into(), Move::Stay)));
            Some((at + 1, format!("{}: {}", calls[at].0, explain(flaw))))
        }
        None => None,
    };
    Some(play::own_run("calls", Calls::record(&calls, wrong).scene(String::new())))
}

/// Each choice has a number of its own, so a search need check it only once.
fn first_repeat(calls: &[Call]) -> Option<usize> {
    let repeats =
        |&at: &usize| matches!(calls[at], Call::IsValid { .. }) && calls[..at].contains(&calls[at]);
    (0..calls.len()).find(repeats)
}

fn explain(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::CheckedLate => "the choice is checked after it was applied.",
        Flaw::InvalidApplied => "this choice is not valid.",
        Flaw::CompleteExtended => "the state is complete, and must not be extended.",
        Flaw::OutOfOrder => "this choice comes before one that was applied earlier.",
        Flaw::PastTheFirst => "a solution was found already.",
        Flaw::LeftApplied => "an earlier choice has not been undone.",
        Flaw::WrongLevel => "this choice is no candidate at this level.",
        Flaw::InvalidUndone => "this choice is not valid, and was never applied.",
        Flaw::UndoneOutOfTurn => "a later choice must be undone first.",
        Flaw::UndoneUnapplied => "this choice is not applied.",
        Flaw::Endless => "the search never ends.",
    }
}

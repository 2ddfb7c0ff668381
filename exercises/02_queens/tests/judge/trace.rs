//! The steps of the search.

use super::super::api::Step::{self, Place, Reject, Undo};
use super::searches::{knows_some, stop_rules};
use kit::{Case, Check, Player, Rule, StopRule};
use support::board;

pub struct Trace;

/// The steps that are right, then what is wanted next and what is there instead.
fn departure(case: &Case<Trace>) -> (&[Step], Option<Step>, Option<Step>) {
    let Some(wanted) = case.wanted.get() else { return (&[], None, None) };
    let right = case.got.iter().zip(wanted).take_while(|(got, wanted)| got == wanted).count();
    (&case.got[..right], wanted.get(right).copied(), case.got.get(right).copied())
}

fn parts(step: Step) -> (&'static str, board::Place) {
    match step {
        Reject { row, column } => ("Reject", (row, column)),
        Place { row, column } => ("Place", (row, column)),
        Undo { row, column } => ("Undo", (row, column)),
    }
}

/// Whether the first wrong step names the right square, but with the second kind for the first.
fn confuses(case: &Case<Trace>, kinds: (&str, &str)) -> bool {
    let (_, Some(wanted), Some(got)) = departure(case) else { return false };
    (parts(wanted).0, parts(got).0) == kinds && parts(wanted).1 == parts(got).1
}

impl Check for Trace {
    const FUNCTION: &str = "trace";
    const SECTION: &str = "queens.html#four-queens-by-hand";
    const ITEM: &str = "step";
    type Input = usize;
    type Output = Vec<Step>;
    const PLAYER: Option<Player<Self>> = Some(Player {
        read: |text| support::play::size(text, 10),
        draw: |&n, steps, _| Some(super::play::draw(n, steps)),
        first_steps: None,
    });
    const RULES: &[Rule<Self>] = &[
        ("only-some-sizes", |_, all| knows_some(all, |case| case.got.is_empty())),
        ("trace-goes-on", |_, all| {
            all.wrong.iter().all(|case| matches!(departure(case), ([.., Place { .. }], None, _)))
        }),
        ("undo-of-another-square", |case, _| {
            matches!(departure(case), (_, Some(Undo { .. }), Some(Undo { .. })))
        }),
        ("attacked-square-placed", |case, _| confuses(case, ("Reject", "Place"))),
        ("safe-square-rejected", |case, _| confuses(case, ("Place", "Reject"))),
    ];
    const STOP_RULES: &[StopRule<Self>] = &stop_rules();

    fn probes(_: &usize) -> Vec<usize> {
        vec![1, 2, 3, 4, 5, 7]
    }

    fn items(steps: &Vec<Step>) -> Vec<String> {
        let line = |(kind, (row, column))| format!("{kind} {row} {column}");
        steps.iter().copied().map(parts).map(line).collect()
    }

    fn show_output(steps: &Vec<Step>) -> String {
        kit::text::count(steps.len(), "step")
    }

    fn picture(case: &Case<Self>) -> String {
        let (right @ [_, ..], wanted, _) = departure(case) else { return String::new() };
        let mark = |square| match right.iter().rfind(|step| parts(**step).1 == square) {
            Some(Place { .. }) => 'Q',
            _ if wanted.is_some_and(|step| parts(step).1 == square) => '?',
            _ => '.',
        };
        let grid = board::grid(case.input, case.input, mark).join("\n");
        let note = if grid.contains('?') { ", with ? on the square to try next" } else { "" };
        format!("The board after the right steps{note}:\n{grid}")
    }
}

use super::{BY_HAND, ONE_A_ROW, published_count, search_stopped, slips};
use crate::board::{self, first_attack};
use kit::text::count;
use kit::{Case, Cause, Evidence, Judge, Stopped};
use std::fmt;

kit::wire_type! {
    /// The student's `Step`, in a form that can be sent.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Step {
        Reject { row: usize, column: usize },
        Place { row: usize, column: usize },
        Undo { row: usize, column: usize },
    }
}
use Step::{Place, Reject, Undo};

impl Step {
    fn square(self) -> board::Place {
        let (Reject { row, column } | Place { row, column } | Undo { row, column }) = self;
        (row, column)
    }

    fn kind(self) -> &'static str {
        match self {
            Reject { .. } => "Reject",
            Place { .. } => "Place",
            Undo { .. } => "Undo",
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} {}", self.kind(), self.square().0, self.square().1)
    }
}

/// The first step of a trace that breaks the rule. `None` stands for the end of the trace.
struct Departure {
    index: usize,
    /// The queens on the board just before it.
    placed: Vec<usize>,
    got: Option<Step>,
    wanted: Option<Step>,
}

/// Replays a trace, and checks each step against the one before it.
fn departure(n: usize, steps: &[Step]) -> Option<Departure> {
    let (mut placed, mut column) = (Vec::new(), 1);
    for (index, got) in steps.iter().copied().map(Some).chain([None]).enumerate() {
        let row = placed.len();
        let wanted = match placed.last() {
            _ if row == n => None,
            last if column > n => last.map(|&column| Undo { row: row - 1, column }),
            _ if first_attack(&[&placed[..], &[column]].concat()).is_some() => {
                Some(Reject { row, column })
            }
            _ => Some(Place { row, column }),
        };
        match got {
            _ if got != wanted => return Some(Departure { index, placed, got, wanted }),
            Some(Place { .. }) => placed.push(std::mem::replace(&mut column, 1)),
            Some(Undo { .. }) => column = placed.pop()? + 1,
            _ => column += 1,
        }
    }
    None
}

pub struct Trace;

impl Judge for Trace {
    const FUNCTION: &str = "trace";
    const SECTION: &str = BY_HAND;
    type Input = usize;
    type Output = Vec<Step>;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        departure(case.input, &case.got).is_none()
    }

    fn wanted(&n: &usize, _: &()) -> String {
        match published_count(n) {
            0 => "every step of the whole search, as there is no solution".into(),
            _ => "every step up to the Place that completes the first solution".into(),
        }
    }

    fn show_output(steps: &Vec<Step>) -> String {
        count(steps.len(), "step")
    }

    fn picture(case: &Case<Self>) -> String {
        let n = case.input;
        let Some(Departure { index, placed, got, wanted }) = departure(n, &case.got) else {
            return String::new();
        };
        let mut lines = board::grid(n.min(placed.len() + 1), n, |square| match wanted {
            _ if placed.get(square.0) == Some(&square.1) => 'Q',
            Some(step) if step.square() == square => '?',
            _ => '.',
        });
        let before: Vec<_> =
            case.got[index.saturating_sub(3)..index].iter().map(Step::to_string).collect();
        if !before.is_empty() {
            lines.push(format!("Right up to step {index}, ending with {}.", before.join(", ")));
        }
        let show = |step: Option<Step>| step.map_or("the end".into(), |step| step.to_string());
        lines.push(format!("Next should come {}, not {}.", show(wanted), show(got)));
        lines.join("\n")
    }

    fn probes() -> Vec<(usize, ())> {
        (1..=7).map(|n| (n, ())).collect()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = case.input;
        let Departure { index, placed, got, wanted } = departure(n, &case.got)?;
        let steps = || evidence.answers().flat_map(|case| &case.got);
        let never = |kind| steps().next().is_some() && steps().all(|step| step.kind() != kind);
        let previous = index.checked_sub(1).map(|before| case.got[before]);
        let repeats = |step: Step| previous.is_some_and(|before| before.square() == step.square());
        let next = case.got.get(index + 1).copied();

        let (name, sentence) = match (wanted, got) {
            _ if steps().next().is_none() => (
                "steps-lost",
                "The trace is always empty: the steps never reach the list that is returned.",
            ),
            (Some(step @ Reject { .. }), _)
                if never("Reject") && got.map(Step::square) != Some(step.square()) =>
            {
                ("rejects-missing", "There is no Reject at all: an attacked square is a step too.")
            }
            (Some(Undo { .. }), _) if never("Undo") => (
                "undos-missing",
                "There is no Undo at all: lifting a queen after a dead end is a step too.",
            ),
            (Some(Place { .. }), _) if never("Place") && !never("Reject") => {
                ("places-missing", "There is no Place at all: putting a queen down is a step too.")
            }
            (Some(_), None) if index == 0 && evidence.right.iter().any(|case| case.input > 3) => (
                "trace-dropped-without-solution",
                "The trace is thrown away when there is no solution, but then it should cover the \
                 whole search.",
            ),
            (None, Some(_)) if placed.len() == n => {
                let beyond = |case: &Case<Self>| {
                    case.got.iter().rev().skip(case.input).any(|s| s.kind() == "Undo")
                };
                let five = evidence.answers().find(|case| case.input == 5)?;
                if beyond(five) {
                    (
                        "trace-goes-on",
                        "The search goes on after the first solution, where the trace should end.",
                    )
                } else {
                    (
                        "undo-after-success",
                        "Steps are still recorded on the way back from the solution: once the board \
                         is complete, every level must return at once, with no Undo.",
                    )
                }
            }
            (Some(Place { row, .. }), None)
                if row + 1 == n && !never("Place") && ends_one_short(evidence) =>
            {
                (
                    "last-place-missing",
                    "The trace stops one row early: it should include the Place that completes the board.",
                )
            }
            (_, Some(Place { row: 1, column: 1 })) if index == 0 => {
                let sentence = "The rows in the steps count from 1, but they should count from 0: \
                                is the row read after the queen is pushed?";
                return Some(Cause::new("step-rows-from-one", ONE_A_ROW, sentence));
            }
            (_, Some(step)) if index == 0 && step.square() == (0, 0) => {
                let sentence = "The columns in the steps start at 0, but they count from 1.";
                return Some(Cause::new("columns-from-zero", ONE_A_ROW, sentence));
            }
            (Some(Place { row, column }), Some(step))
                if index == 0 && step == (Place { row: column, column: row }) =>
            {
                ("step-fields-swapped", "The row and the column have changed places in the steps.")
            }
            (Some(Place { row, column }), Some(Place { row: 0, column: other }))
                if (row, column, other) == (0, 1, n) =>
            {
                (
                    "columns-from-the-right",
                    "The columns are tried from the right, but must go from 1 to n.",
                )
            }
            (Some(Undo { .. }), Some(Undo { .. })) => (
                "undo-of-another-square",
                "The Undo comes at the right time but names another square: it takes the row and \
                 the column of the Place that it reverses.",
            ),
            (_, Some(step @ Undo { .. })) if repeats(step) && previous?.kind() == "Reject" => (
                "undo-after-reject",
                "A rejected square is undone too, but only a queen that was placed can be lifted.",
            ),
            (_, Some(step @ Reject { .. })) if repeats(step) && previous?.kind() == "Undo" => (
                "reject-after-undo",
                "A square is also rejected after its Undo, but Reject is only for attacked squares.",
            ),
            (Some(Place { .. }), Some(step @ Reject { .. }))
                if next
                    .is_some_and(|next| Some(next) == wanted && next.square() == step.square()) =>
            {
                (
                    "reject-before-place",
                    "A safe square gets a Reject before its Place, but each try is one step.",
                )
            }
            (Some(Place { .. } | Reject { .. }), Some(step @ (Place { .. } | Reject { .. })))
                if step.square() == wanted?.square() =>
            {
                return slips::find(|slip| {
                    evidence.answers().all(|case| explains(slip, &case.got))
                })
                .or_else(|| lines_not_freed(case, index, evidence));
            }
            (Some(Place { .. } | Reject { .. }), _)
                if evidence
                    .answers()
                    .all(|c| c.got.iter().all(|step| step.square().1 < c.input)) =>
            {
                (
                    "last-column-skipped",
                    "Column n is never tried: the columns are `1..=n`, not `1..n`.",
                )
            }
            (Some(Place { .. }), Some(step)) if step.square().0 > placed.len() && n > 1 => (
                "place-recorded-late",
                "Steps of lower rows come before the Place that leads to them: record it before \
                 the recursive call.",
            ),
            (Some(Reject { .. }), _) if skips_rejects(n, &case.got) => (
                "some-rejects-missing",
                "Some attacked squares are passed over in silence: every column is tried, and \
                     each attacked one is a Reject, whichever line attacks it.",
            ),
            (Some(Place { row, .. } | Reject { row, .. }), Some(Undo { row: above, .. }))
                if above + 1 == row =>
            {
                (
                    "row-given-up-early",
                    "The queen above is lifted while this row still has columns to try: only when all \
                 n have failed is it a dead end.",
                )
            }
            (Some(Undo { row, .. }), Some(step)) if step.square() == (row + 1, n + 1) => {
                ("column-past-the-edge", "Column n + 1 is tried too, but the columns are `1..=n`.")
            }
            (Some(Undo { row, column }), Some(Reject { row: r, column: c }))
                if (r, c) == (row, column) =>
            {
                (
                    "reject-for-undo",
                    "Lifting a queen is recorded as a Reject, but that is for attacked squares only; \
                 this is an Undo.",
                )
            }
            (Some(Undo { .. }), None) => (
                "last-undos-missing",
                "The trace ends at a dead end, with queens still on the board: with no solution, \
                 every Place has its Undo, the one in row 0 included.",
            ),
            (Some(Undo { .. }), Some(_)) => (
                "undo-missing-at-dead-end",
                "At a dead end the search goes on without an Undo: record one as soon as the \
                 recursive call fails, before the next column.",
            ),
            (Some(step @ (Place { .. } | Reject { .. })), Some(other))
                if step.kind() == other.kind() =>
            {
                (
                    "step-of-another-square",
                    "A step of the right kind names another square: the row counts from 0 and the \
                 column from 1, and each row tries its columns in order.",
                )
            }
            _ => return None,
        };
        Some(Cause::new(name, BY_HAND, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, _: &Evidence<Self>) -> Option<Cause> {
        search_stopped(stop.input, &stop.fault)
    }
}

/// Whether the trace is right once the Rejects that it lacks are put back.
fn skips_rejects(n: usize, steps: &[Step]) -> bool {
    let mut mended = steps.to_vec();
    // Each round replays the trace, so only the first few gaps are mended.
    for _ in 0..50 {
        match departure(n, &mended) {
            Some(Departure { index, wanted: Some(step @ Reject { .. }), .. }) => {
                mended.insert(index, step)
            }
            other => return other.is_none(),
        }
    }
    true
}

/// Whether no trace ever places a queen in the last row.
fn ends_one_short(evidence: &Evidence<Trace>) -> bool {
    let in_last_row = |n: usize, step: &Step| step.kind() == "Place" && step.square().0 == n - 1;
    let has_last_column = |case: &Case<Trace>| case.got.iter().any(|s| s.square().1 == case.input);
    evidence.answers().any(has_last_column)
        && evidence.answers().all(|case| !case.got.iter().any(|step| in_last_row(case.input, step)))
}

/// Whether `slip` would have decided every square as the trace does.
fn explains(slip: &slips::Slip, steps: &[Step]) -> bool {
    let mut placed = Vec::new();
    steps.iter().all(|&step| {
        let (row, column) = step.square();
        placed.truncate(row);
        let allowed = slip.allows(&placed, column);
        placed.push(column);
        step.kind() == "Undo" || allowed == (step.kind() == "Place")
    })
}

/// A safe square that is rejected only once a queen has been lifted.
fn lines_not_freed(case: &Case<Trace>, index: usize, evidence: &Evidence<Trace>) -> Option<Cause> {
    let after_undo = |case: &Case<Trace>| {
        let index = departure(case.input, &case.got).map_or(0, |departure| departure.index);
        case.got[..index].iter().any(|step| step.kind() == "Undo")
    };
    (case.got[index].kind() == "Reject" && evidence.wrong.iter().all(after_undo)).then(|| {
        Cause::new(
            "lines-not-freed",
            super::SEARCH,
            "Safe squares are rejected only after an Undo: the lifted queen's column or diagonals \
             are still marked as taken.",
        )
    })
}

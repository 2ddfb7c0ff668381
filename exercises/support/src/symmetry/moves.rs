//! `rotate` and `reflect` are each one symmetry, so the two are judged alike.

use super::{MIRRORING, Placement, TURNING, before_and_after, image, is_permutation};
use crate::images::Symmetry;
use crate::stops;
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped, text};

pub struct Move<const TURNS: bool>;
pub type Rotate = Move<true>;
pub type Reflect = Move<false>;

impl<const TURNS: bool> Move<TURNS> {
    const SYMMETRY: Symmetry = if TURNS { Symmetry::Clockwise } else { Symmetry::LeftRight };
    const RULE: &str = if TURNS {
        "the top row must become the right-hand column, and the left-hand column the top row"
    } else {
        "each queen must stay in her row, while column 1 swaps with column n"
    };

    /// Each function has its own names, as the same slip in both is two mistakes.
    fn cause(names: [&'static str; 2], finding: &str) -> Cause {
        Cause::new(names[usize::from(!TURNS)], Self::SECTION, finding)
    }

    /// The symmetry that the answers follow, and how far all their columns are from it.
    fn really_is(evidence: &Evidence<Self>) -> Option<(Symmetry, isize)> {
        let mut guesses =
            [0, -1, 1, -2, 2].into_iter().flat_map(|by| Symmetry::ALL.map(|s| (s, by)));
        guesses.find(|&(symmetry, by)| {
            let shifted = |column: &usize| column.wrapping_add_signed(by);
            evidence.follows(|placement| image(placement, symmetry).iter().map(shifted).collect())
        })
    }
}

impl<const TURNS: bool> Judge for Move<TURNS> {
    const FUNCTION: &str = if TURNS { "rotate" } else { "reflect" };
    const SECTION: &str = if TURNS { TURNING } else { MIRRORING };
    type Input = Placement;
    type Output = Placement;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == image(&case.input, Self::SYMMETRY)
    }

    fn wanted(placement: &Placement, _: &()) -> String {
        text::short(&image(placement, Self::SYMMETRY))
    }

    fn picture(case: &Case<Self>) -> String {
        before_and_after(&case.input, &case.got, &image(&case.input, Self::SYMMETRY))
    }

    fn probes() -> Vec<(Placement, ())> {
        super::probes()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let (wanted, rule) = (Self::SYMMETRY.name(), Self::RULE);
        let wrong = |is: &dyn Fn(&Case<Self>) -> bool| evidence.wrong.iter().all(is);
        let right_sizes = || evidence.right.iter().map(|case| case.input.len());
        let direction =
            |by: isize| format!("{} too {}", by.abs(), if by < 0 { "low" } else { "high" });
        let (names, finding) = match Self::really_is(evidence) {
            Some((symmetry, 0)) => (
                ["turn-is-another-symmetry", "mirror-is-another-symmetry"],
                format!("The answer is always {}, not {wanted}: {rule}.", symmetry.name()),
            ),
            Some((symmetry, by)) if symmetry == Self::SYMMETRY => (
                ["turned-columns-shifted", "mirrored-columns-shifted"],
                format!(
                    "The move is right, but every column is {}: rows count from 0, and columns \
                     from 1 to n.",
                    direction(by)
                ),
            ),
            Some((symmetry, by)) => (
                ["turn-is-another-and-shifted", "mirror-is-another-and-shifted"],
                format!(
                    "The answer is always {}, with every column {}: columns run from 1 to n, and \
                     {rule}.",
                    symmetry.name(),
                    direction(by)
                ),
            ),
            None if right_sizes().any(|n| n == 8) && right_sizes().all(|n| n == 8) => (
                ["turn-assumes-eight", "mirror-assumes-eight"],
                "Only boards of 8 are right: take n from the length of the placement.".into(),
            ),
            None if case.got.len() != case.input.len() => (
                ["turn-changes-length", "mirror-changes-length"],
                "The answer must have one entry for each of the n rows, and rows count from 0: \
                 check the length that the list starts with, and the range of the loop."
                    .into(),
            ),
            None if wrong(&|case| case.input.len() > 8) => (
                ["turn-fails-on-large-boards", "mirror-fails-on-large-boards"],
                "Only boards larger than 8 are wrong: n can be anything up to 12.".into(),
            ),
            None if wrong(&|case| differences(&case.got, &image(&case.input, Self::SYMMETRY)) == 1) => (
                ["one-queen-not-turned", "one-queen-not-mirrored"],
                "Exactly one row is wrong in each wrong answer, so one queen is not being moved: \
                 the loop must cover every row, the first, the middle and the last."
                    .into(),
            ),
            None if !TURNS && wrong(&is_partly_moved) => (
                ["some-queens-not-mirrored"; 2],
                "Some queens are mirrored and the others stay where they were: every row changes, \
                 not just half of them."
                    .into(),
            ),
            None if TURNS && wrong(&|case| is_slid(&case.got, &image(&case.input, Self::SYMMETRY))) => (
                ["turned-rows-shifted"; 2],
                "The right columns land in the wrong rows, all by the same distance: columns count \
                 from 1, so a queen's new row is her column less 1."
                    .into(),
            ),
            None if wrong(&|case| case.got.iter().all(|column| (1..=case.input.len()).contains(column)))
                && evidence.wrong.iter().any(|case| !is_permutation(case.input.len(), &case.got)) => (
                ["turn-loses-queens", "mirror-loses-queens"],
                "On some boards two queens end up in one column: read only from the old \
                 list, and write each queen once into a new one."
                    .into(),
            ),
            None => (
                ["turn-is-no-symmetry", "mirror-is-no-symmetry"],
                format!("The answers follow none of the eight symmetries: {rule}."),
            ),
        };
        Some(Self::cause(names, &finding))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = stop.input.len();
        let on_every_board = evidence.answers().all(|case| case.input.len() == 1);
        let (names, finding) = match stop.fault {
            Fault::Panic(_)
                if evidence.stopped.iter().all(|stop| stop.input.len() != 8)
                    && evidence.right.iter().any(|case| case.input.len() == 8)
                    && evidence.right.iter().all(|case| case.input.len() == 8) =>
            {
                (
                    ["turn-assumes-eight", "mirror-assumes-eight"],
                    "Only boards of 8 are right: take n from the length of the placement.",
                )
            }
            _ if on_every_board && stop.fault.bad_index() == Some((n, n)) => (
                ["turn-indexes-with-n", "mirror-indexes-with-n"],
                "This line uses n as an index, but the last row is n - 1: columns run from 1 to n, \
                 so one that is used as a row needs 1 taken off.",
            ),
            _ if on_every_board && stop.fault.says("subtract with overflow") => (
                ["turn-goes-below-zero", "mirror-goes-below-zero"],
                "A subtraction on this line goes below zero for a queen at the edge: rows run from \
                 0 to n - 1 but columns from 1 to n, and a `usize` must add before it subtracts.",
            ),
            _ => return stops::on_tiny_input(&stop.fault),
        };
        Some(Self::cause(names, finding))
    }
}

/// Whether each queen is either where she should be or where she was.
fn is_partly_moved<const TURNS: bool>(case: &Case<Move<TURNS>>) -> bool {
    let wanted = image(&case.input, Move::<TURNS>::SYMMETRY);
    let mut rows = case.got.iter().zip(wanted.iter().zip(&case.input));
    rows.all(|(got, (wanted, before))| got == wanted || got == before)
}

fn differences(got: &[usize], wanted: &[usize]) -> usize {
    got.iter().zip(wanted).filter(|(got, wanted)| got != wanted).count()
}

/// Whether `got` is `wanted` moved one row up or down, with wrapping.
fn is_slid(got: &[usize], wanted: &[usize]) -> bool {
    [1, wanted.len() - 1].iter().any(|&by| got == [&wanted[by..], &wanted[..by]].concat())
}

use super::{NAMING, slips};
use crate::board::{self, Line, Place};
use crate::stops;
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct Diagonals;

impl Diagonals {
    /// The squares of an `n` x `n` board, as cases.
    pub fn board(n: usize) -> Vec<(Place, ())> {
        (0..n).flat_map(|row| (1..=n).map(move |column| ((row, column), ()))).collect()
    }
}

fn names(square: Place) -> (isize, isize) {
    (Line::Difference.through(square) as isize, Line::Sum.through(square) as isize)
}

impl Judge for Diagonals {
    const FUNCTION: &str = "diagonals";
    const SECTION: &str = NAMING;
    type Input = Place;
    type Output = (isize, isize);
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == names(case.input)
    }

    fn wanted(&(row, column): &Place, _: &()) -> String {
        format!(
            "{:?}, which is (j - k, j + k) for k = {row} and j = {column}",
            names((row, column))
        )
    }

    fn picture(case: &Case<Self>) -> String {
        let (row, column) = case.input;
        let n = (row + 1).max(column).max(4);
        let mark = |square| match Line::between(square, case.input) {
            _ if square == case.input => 'Q',
            Some(Line::Difference) => '\\',
            Some(Line::Sum) => '/',
            _ => '.',
        };
        board::grid(n, n, mark).join("\n")
    }

    fn probes() -> Vec<(Place, ())> {
        Diagonals::board(6)
    }

    fn diagnose(_: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let follows = |rule: fn(isize, isize) -> (isize, isize)| {
            evidence.follows(|&(row, column)| rule(row as isize, column as isize))
        };
        let (name, sentence) = if follows(|k, j| ((j - k).abs(), j + k)) {
            return slips::named("difference-loses-sign");
        } else if follows(|k, j| ((j - k).max(0), j + k)) {
            return slips::named("difference-stops-at-zero");
        } else if follows(|k, j| (j + k, j - k)) {
            ("names-swapped", "Both names are right but in the other order: j - k comes first.")
        } else if follows(|k, j| (k - j, j + k)) {
            (
                "difference-reversed",
                "The first name is k - j; it should be the column less the row.",
            )
        } else if follows(|k, j| (j + k, k - j)) {
            (
                "names-swapped-and-reversed",
                "The answer is (j + k, k - j): the difference comes first, and is the column less \
                 the row.",
            )
        } else if follows(|k, j| (j - k, j - k)) || follows(|k, j| (j + k, j + k)) {
            ("one-name-twice", "Both names come from one formula, but one is j - k and one j + k.")
        } else if follows(|k, j| (j - k - 1, j + k - 1)) || follows(|k, j| (j - k + 1, j + k + 1)) {
            (
                "column-shifted",
                "The column is shifted by one first, but it already is j: use it as it is.",
            )
        } else if follows(|k, j| (j - k - 1, j + k + 1)) || follows(|k, j| (j - k + 1, j + k - 1)) {
            (
                "row-shifted",
                "The row is shifted by one first, but it already is k: use it as it is.",
            )
        } else if is_offset(evidence) {
            (
                "names-offset",
                "A name is always off by the same amount: a shift that suits a table's index does \
                 not belong in this answer.",
            )
        } else {
            return None;
        };
        Some(Cause::new(name, NAMING, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let underflows = stop.fault.says("subtract with overflow");
        let (name, sentence) = if underflows && evidence.stops_exactly_when(|(k, j)| j < k) {
            (
                "difference-in-usize",
                "It fails exactly when j - k is negative: convert both numbers to `isize` before \
                 subtracting, not after.",
            )
        } else if underflows && evidence.stops_exactly_when(|(k, j)| k < j) {
            (
                "difference-reversed",
                "It fails exactly when k - j is negative: the name is j - k, and both numbers must \
                 be `isize` before subtracting.",
            )
        } else {
            return stops::on_tiny_input(&stop.fault);
        };
        Some(Cause::new(name, stops::SUBTRACTING, sentence))
    }
}

/// Whether every answer misses by the same pair of amounts.
fn is_offset(evidence: &Evidence<Diagonals>) -> bool {
    let miss = |case: &Case<Diagonals>| {
        let wanted = names(case.input);
        (case.got.0.wrapping_sub(wanted.0), case.got.1.wrapping_sub(wanted.1))
    };
    evidence.answers().all(|case| miss(case) == miss(&evidence.wrong[0]))
}

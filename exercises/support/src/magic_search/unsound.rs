//! Why a search gives squares that it should not.

use super::boards::changed_given;
use super::run::{Defect, Run};
use super::{FORCED, GIVEN, PLAIN};
use crate::images::{Symmetry, image};
use crate::square::{self, Flaw, Line, Square, cells};
use crate::unchecked;
use kit::Cause;

/// Enough squares of one search to see what they share.
const SAMPLE: usize = 200;

/// The cause of `defect`, which is in `shown`, one of the `runs`.
pub fn diagnose(shown: &Run, defect: &Defect, runs: &[Run]) -> Option<Cause> {
    let (name, section, sentence) = match *defect {
        Defect::TooFew => return None,
        Defect::Shape(_) => (
            "square-has-wrong-shape",
            PLAIN,
            "A square must have n rows of n cells, with n taken from the input.",
        ),
        Defect::Twice(_) => (
            "square-found-twice",
            PLAIN,
            "Every square here is right, but one comes more than once: each call should try the \
             numbers of one empty cell only, pass a given cell once, and return after a visit.",
        ),
        Defect::ChangedGiven(square, (row, column)) if square[row][column] == 0 => (
            "given-erased",
            GIVEN,
            "A given cell has been emptied: an undo may clear only the cell that it filled.",
        ),
        Defect::ChangedGiven(..) if is_transposed(runs) => (
            "rows-and-columns-exchanged",
            GIVEN,
            "Each square keeps the givens only after exchanging rows and columns: somewhere \
             `[row][column]` is the other way round.",
        ),
        Defect::ChangedGiven(..) => (
            "given-not-kept",
            GIVEN,
            "A given cell holds another number: start from the given board, and let the search \
             write in and clear its empty cells only.",
        ),
        Defect::NotMagic(_, Flaw::OutOfRange { value: 0, .. }) => {
            if squares(runs).all(|(run, square)| *square == run.board) {
                (
                    "visits-the-input",
                    PLAIN,
                    "What is visited is the board as it was given: pass `visit` the filled copy, \
                     before anything is undone.",
                )
            } else {
                (
                    "cell-left-empty",
                    PLAIN,
                    "A square still holds a 0: it is handed over before its last cell is written \
                     or after an undo, or else 0 is allowed as a number.",
                )
            }
        }
        Defect::NotMagic(_, Flaw::OutOfRange { .. }) => (
            "number-above-the-range",
            FORCED,
            "A number above n² is placed: every candidate must lie in 1..=n², a forced one too.",
        ),
        Defect::NotMagic(square, Flaw::Repeated { .. }) => {
            return Some(repeats(shown, square, runs));
        }
        Defect::NotMagic(..) => return Some(wrong_sums(runs)),
    };
    Some(Cause::new(name, section, sentence))
}

/// A sample of the squares that have the right shape.
fn squares<'a>(runs: &'a [Run]) -> impl Iterator<Item = (&'a Run<'a>, &'a Square)> {
    let all = runs.iter().flat_map(|run| run.got.iter().take(SAMPLE).map(move |got| (run, got)));
    all.filter(|(run, square)| square::has_order(run.order(), square))
}

fn is_transposed(runs: &[Run]) -> bool {
    squares(runs).all(|(run, square)| {
        changed_given(&run.board, &image(square, Symmetry::MainDiagonal)).is_none()
    })
}

/// The most copies of one repeated number that the search wrote itself, and were not given.
fn copies_written(run: &Run, square: &Square) -> usize {
    let written = |&number: &u32| {
        let holders: Vec<_> = cells(run.order()).filter(|&(r, c)| square[r][c] == number).collect();
        let written = holders.iter().filter(|&&cell| !run.is_given(cell)).count();
        if number != 0 && holders.len() > 1 { written } else { 0 }
    };
    square.iter().flatten().map(written).max().unwrap_or(0)
}

fn repeats(shown: &Run, square: &Square, runs: &[Run]) -> Cause {
    let anywhere = squares(runs).map(|(run, square)| copies_written(run, square)).max();
    let (name, section, sentence) = match (copies_written(shown, square), anywhere.unwrap_or(0)) {
        (0, 0) | (0, 2..) => (
            "repeated-given-accepted",
            GIVEN,
            "The board itself gives a number twice, so it has no completion: look for repeats \
             among the givens before the search starts.",
        ),
        (0 | 1, 0 | 1) => (
            "givens-not-marked-used",
            GIVEN,
            "The search never repeats a number of its own, but it does repeat given ones: every \
             given must be marked as used before it starts, and stay marked.",
        ),
        _ => (
            "used-number-placed",
            FORCED,
            "The search places a number that is already in the square: each one, forced or not, \
             must be checked against the used numbers, and marked while it is in place.",
        ),
    };
    Cause::new(name, section, sentence)
}

/// A line with a wrong sum, in a square that has nothing else wrong with it.
struct BadLine<'a> {
    run: &'a Run<'a>,
    square: &'a Square,
    line: Line,
}

impl BadLine<'_> {
    fn givens(&self) -> Vec<bool> {
        self.line.cells(self.run.order()).map(|cell| self.run.is_given(cell)).collect()
    }
}

fn wrong_sums(runs: &[Run]) -> Cause {
    let mut bad = Vec::new();
    for (run, square) in squares(runs) {
        if matches!(run.defect_of(square), Some(Defect::NotMagic(_, Flaw::Sum { .. }))) {
            bad.extend(square::bad_lines(square).into_iter().map(|line| BadLine {
                run,
                square,
                line,
            }));
        }
    }
    let all = |is: &dyn Fn(&BadLine) -> bool| !bad.is_empty() && bad.iter().all(is);
    let one_diagonal =
        all(&|b| b.line == Line::MainDiagonal) || all(&|b| b.line == Line::AntiDiagonal);
    let refuses_order_4 = runs.iter().any(|run| run.order() == 4 && run.known.count == 0);

    let (name, section, sentence) = if all(&|b| b.run.empty_cells().is_empty()) {
        (
            "full-board-unchecked",
            GIVEN,
            "A wrong sum gets through only on a board with no empty cell: such a board is visited \
             only if it is magic, so its lines need checking too.",
        )
    } else if all(&|b| !b.givens().contains(&false)) {
        (
            "given-lines-unchecked",
            GIVEN,
            "Every wrong line that gets through is made wholly of givens: the search looks only at \
             lines through the cells that it fills, so check the others before it starts.",
        )
    } else if all(&|b| b.givens().last() == Some(&true)) {
        (
            "line-ending-in-a-given-unchecked",
            GIVEN,
            "Every wrong line that gets through ends in a given cell: a line seems to be checked \
             only when the search writes its last cell, which it never does for these.",
        )
    } else if all(&|b| b.line.sum(b.square) < square::constant(b.run.order())) {
        (
            "low-sum-accepted",
            PLAIN,
            "Every wrong line that gets through adds up to too little: not going over the constant \
             is enough for an unfinished line, but a full one must equal it.",
        )
    } else if one_diagonal
        && refuses_order_4
        && !runs.iter().any(Run::loses)
        && all(&|b| b.run.order() % 2 == 1)
    {
        (
            "centre-on-one-diagonal",
            PLAIN,
            "One diagonal goes unchecked, and only in odd orders: there the centre is on both \
             diagonals, so an `else` between them loses it for one.",
        )
    } else if let Some(cause) = unchecked::lines(bad.iter().map(|b| b.square), PLAIN) {
        return cause;
    } else {
        (
            "full-lines-unchecked",
            FORCED,
            "Wrong sums get through on several kinds of line: each number, even a forced one, must \
             be checked against every line through its cell, with the givens counted in.",
        )
    };
    Cause::new(name, section, sentence)
}

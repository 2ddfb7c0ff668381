//! `all_squares` is `completions` on an empty board, so the two are judged alike.

use super::boards::{self, empty_cells};
use super::run::{Defect, Known, Run};
use super::{FILLING, FORCED, GIVEN, PLAIN, lost, unsound};
use crate::samples::{board, published_order_3};
use crate::square::Square;
use crate::stops;
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped, text};

/// Boards with more empty cells than this are tests of pruning.
const MOST_FOR_PLAIN_SEARCH: usize = 9;

pub struct Completions;
pub struct AllSquares;

impl Completions {
    /// The most visits that are kept. No tested board has nearly so many completions.
    pub const KEPT: usize = 1000;

    /// Boards of order 5, from their last 11 cells and their number of completions. One board is
    /// too little work to judge a search by, so each is tried in 32 disguises.
    pub fn with_14_empty_cells(endings: &[(&str, usize)]) -> Vec<(Square, Known)> {
        let disguised = |&(ending, count): &(&str, usize)| {
            let board = board(&format!("0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 {ending}"));
            boards::disguises(&board).into_iter().map(move |board| (board, Known::count(count)))
        };
        // A search that is simply wrong shows it on this one, and is not told that it is slow.
        let first = boards::order_3(board("0 0 0 / 0 0 0 / 0 0 2"));
        [first].into_iter().chain(endings.iter().flat_map(disguised)).collect()
    }
}

impl AllSquares {
    /// The orders up to 3, whose squares the book prints.
    pub fn published(orders: impl IntoIterator<Item = usize>) -> Vec<(usize, Known)> {
        let squares = [vec![vec![vec![1]]], Vec::new(), published_order_3()];
        orders.into_iter().map(|n| (n, Known::all(squares[n - 1].clone()))).collect()
    }
}

trait Search: Judge<Output = Vec<Square>, Wanted = Known> {
    fn board(input: &Self::Input) -> Square;

    fn run(case: &Case<Self>) -> Run<'_> {
        Run { board: Self::board(&case.input), got: &case.got, known: &case.wanted }
    }
}

impl Search for Completions {
    fn board(partial: &Square) -> Square {
        partial.clone()
    }
}

impl Search for AllSquares {
    fn board(&n: &usize) -> Square {
        vec![vec![0; n]; n]
    }
}

impl Judge for Completions {
    const FUNCTION: &str = "completions";
    const SECTION: &str = PLAIN;
    type Input = Square;
    type Output = Vec<Square>;
    type Wanted = Known;

    fn is_right(case: &Case<Self>) -> bool {
        Self::run(case).defect().is_none()
    }

    fn wanted(_: &Square, known: &Known) -> String {
        match known.count {
            0 => "no visit, as no magic square keeps these cells".into(),
            1 => "1 visit, with the one magic square that keeps the given cells".into(),
            count => {
                format!("{count} visits, one for each magic square that keeps the given cells")
            }
        }
    }

    fn show_call(partial: &Square) -> String {
        format!("completions({partial:?}, visit)")
    }

    fn show_output(visited: &Vec<Square>) -> String {
        let more = if visited.len() == Self::KEPT { " or more" } else { "" };
        text::count(visited.len(), "visit") + more
    }

    fn picture(case: &Case<Self>) -> String {
        Self::run(case).picture()
    }

    fn probes() -> Vec<(Square, Known)> {
        boards::probes()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        diagnose(case, evidence)
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        diagnose_stop(stop, evidence)
    }
}

impl Judge for AllSquares {
    const FUNCTION: &str = "all_squares";
    const SECTION: &str = PLAIN;
    type Input = usize;
    type Output = Vec<Square>;
    type Wanted = Known;

    fn is_right(case: &Case<Self>) -> bool {
        Self::run(case).defect().is_none()
    }

    fn wanted(n: &usize, known: &Known) -> String {
        match known.count {
            0 => format!("an empty list, as order {n} has no magic square"),
            count => format!("{}, all magic and none repeated", text::count(count, "square")),
        }
    }

    fn show_output(squares: &Vec<Square>) -> String {
        text::count(squares.len(), "square")
    }

    fn picture(case: &Case<Self>) -> String {
        Self::run(case).picture()
    }

    fn probes() -> Vec<(usize, Known)> {
        Self::published(1..=3)
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        diagnose(case, evidence)
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        diagnose_stop(stop, evidence)
    }
}

fn diagnose<S: Search>(case: &Case<S>, evidence: &Evidence<S>) -> Option<Cause> {
    let mut runs: Vec<_> = evidence.answers().map(S::run).collect();
    // A board that makes the search panic must not pass for one that it gets right.
    let panics = evidence.stopped.iter().filter(|stop| matches!(stop.fault, Fault::Panic(_)));
    runs.extend(panics.map(|stop| Run {
        board: S::board(&stop.input),
        got: &[],
        known: &stop.wanted,
    }));
    let shown = S::run(case);
    let defect = shown.defect()?;
    if !matches!(defect, Defect::TooFew) {
        return unsound::diagnose(&shown, &defect, &runs);
    }
    // An undo that clears a given loses squares on one board, and shows itself on another.
    let changes_given = |run: &Run| match run.defect()? {
        defect @ Defect::ChangedGiven(..) => unsound::diagnose(run, &defect, &runs),
        _ => None,
    };
    runs.iter().find_map(changes_given).or_else(|| Some(lost::diagnose(&shown, &runs)))
}

fn diagnose_stop<S: Search>(stop: &Stopped<S>, evidence: &Evidence<S>) -> Option<Cause> {
    let board = S::board(&stop.input);
    let (n, empty) = (board.len(), empty_cells(&board).len());
    let only = |has: fn(&Square) -> bool| {
        evidence.stopped.iter().all(|stop| has(&S::board(&stop.input)))
            && evidence
                .right
                .iter()
                .any(|case| !case.got.is_empty() && !has(&S::board(&case.input)))
    };
    let (name, section, sentence) = match stop.fault {
        Fault::Timeout(_) if empty > MOST_FOR_PLAIN_SEARCH => (
            "too-little-pruning",
            FILLING,
            "The search does too much work for this test of pruning: work out a line's last cell \
             by subtraction, always go next to the line with the fewest empty cells, and neither \
             print nor copy at each step.",
        ),
        Fault::Memory(_) if empty > MOST_FOR_PLAIN_SEARCH => (
            "keeps-too-much",
            PLAIN,
            "The right answer is small, so far more than magic squares is being stored: fill one \
             board in place, and keep only the squares that pass every check.",
        ),
        Fault::Oversized => (
            "far-too-many-squares",
            PLAIN,
            "The list is far longer than the number of magic squares: it holds squares whose lines \
             were not all checked, or the same ones many times.",
        ),
        Fault::Timeout(_) | Fault::Memory(_) if n > 2 => (
            "search-does-not-end",
            stops::NOT_FINISHING,
            "So few empty cells need little work: either a loop does not move on, or the search \
             tries far more than the unused numbers in one empty cell at a time.",
        ),
        Fault::Panic(_) if only(|board| empty_cells(board).is_empty()) => (
            "needs-an-empty-cell",
            GIVEN,
            "It fails only when no cell is empty: see whether the board is full before taking a \
             next cell.",
        ),
        Fault::Panic(_) if only(|board| board.len() <= 2) => (
            "smallest-orders-fail",
            PLAIN,
            "It fails only below order 3: this line assumes more rows or numbers than orders 1 and \
             2 have.",
        ),
        _ => return bad_index(stop, evidence).or_else(|| stops::on_tiny_input(&stop.fault)),
    };
    Some(Cause::new(name, section, sentence))
}

/// From order 3 up, the length of a list tells what it holds.
fn bad_index<S: Search>(stop: &Stopped<S>, evidence: &Evidence<S>) -> Option<Cause> {
    stop.fault.bad_index()?;
    let alike = evidence
        .stopped
        .iter()
        .filter(|other| stops::place(&other.fault) == stops::place(&stop.fault));
    let misses: Vec<_> = alike
        .filter_map(|other| Some((S::board(&other.input).len(), other.fault.bad_index()?)))
        .filter(|&(n, _)| n >= 3)
        .collect();
    let all = |is: fn(usize, usize, usize) -> bool| {
        !misses.is_empty() && misses.iter().all(|&(n, (index, length))| is(n, index, length))
    };
    let (name, section, sentence) = if all(|n, index, length| length == n * n && index == length) {
        (
            "index-is-n-squared",
            stops::SLICES,
            "A list of n² items is indexed with n²: a table indexed by the numbers 1..=n² needs \
             n² + 1 entries, and a walk over the cells must stop after the last.",
        )
    } else if all(|n, _, length| length == n * n + 1) {
        (
            "number-indexes-before-range-check",
            FORCED,
            "A number outside 1..=n² is looked up in the table of used numbers: test the range of \
             a candidate, above all a forced one, before using it as an index.",
        )
    } else if all(|n, index, length| length == n && index == n) {
        (
            "runs-off-the-board",
            PLAIN,
            "This line reaches row or column n, but the last is n - 1: check the step to the next \
             cell, the return after a visit, and the cells of the anti-diagonal.",
        )
    } else {
        return None;
    };
    Some(Cause::new(name, section, sentence))
}

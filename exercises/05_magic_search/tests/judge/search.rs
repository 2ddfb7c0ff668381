//! `all_squares` is `completions` on an empty board, so the two are checked alike.

use super::{KEPT, boards, rules::Search};
use kit::{Case, Check, Recorded, Rule, StopRule, text, wire::Wire};
use std::fmt;
use support::panels::side_by_side;
use support::square::{self, Cell, Square};

pub struct Completions;
pub struct AllSquares;

/// Squares may come in any order, so they are sorted, once, as they arrive.
pub struct Sorted(pub Vec<Square>);

impl Wire for Sorted {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
    }
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let mut squares = Vec::take(bytes)?;
        squares.sort_unstable();
        Some(Sorted(squares))
    }
    fn read(text: &mut &str) -> Option<Self> {
        Vec::read(text).map(Sorted)
    }
}

impl fmt::Debug for Sorted {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Check for Completions {
    const FUNCTION: &str = "completions";
    const SECTION: &str = "magic-search.html#the-plain-search";
    const ITEM: &str = "square";
    const RULES: &[Rule<Self>] = Self::WRONG;
    const STOP_RULES: &[StopRule<Self>] = Self::STOPPED;
    type Input = Square;
    type Output = Sorted;

    fn probes(failing: &Square) -> Vec<Square> {
        let ordinary = boards(include_str!("../inputs/probes.txt"));
        if failing.len() > 2 { ordinary } else { [boards("0\n1\n0 0 / 0 0"), ordinary].concat() }
    }

    fn show_call(partial: &Square) -> String {
        format!("completions({partial:?}, visit)")
    }

    fn show_output(Sorted(visited): &Sorted) -> String {
        text::count(visited.len(), "visit") + if visited.len() == KEPT { " or more" } else { "" }
    }

    fn wanted(_: &Square, wanted: &Recorded<Sorted>) -> String {
        match wanted.get().filter(|wanted| !wanted.0.is_empty()).map(Self::show_output) {
            Some(visits) => format!("{visits}, one for each magic square that keeps these cells"),
            None => "no visit, as no magic square keeps these cells".into(),
        }
    }

    fn picture(case: &Case<Self>) -> String {
        picture(&case.input, case)
    }
}

impl Check for AllSquares {
    const FUNCTION: &str = "all_squares";
    const SECTION: &str = Completions::SECTION;
    const ITEM: &str = "square";
    const RULES: &[Rule<Self>] = Self::WRONG;
    const STOP_RULES: &[StopRule<Self>] = Self::STOPPED;
    type Input = usize;
    type Output = Sorted;

    fn probes(_: &usize) -> Vec<usize> {
        vec![1, 2, 3]
    }

    fn show_output(Sorted(squares): &Sorted) -> String {
        text::count(squares.len(), "square")
    }

    /// Only order 4 is too long to record.
    fn wanted(_: &usize, wanted: &Recorded<Sorted>) -> String {
        wanted.get().map_or("7040 squares, all magic and none repeated".into(), Self::show_output)
    }

    fn picture(case: &Case<Self>) -> String {
        picture(&Self::board(&case.input), case)
    }
}

/// The first given that a square of the board's shape does not keep.
pub fn changed_given(board: &Square, square: &Square) -> Option<Cell> {
    square::cells(board.len()).find(|&(r, c)| board[r][c] != 0 && board[r][c] != square[r][c])
}

/// The first square that is wrong, repeated or missing, beside the givens.
fn picture<S: Search>(board: &Square, case: &Case<S>) -> String {
    let (n, got) = (board.len(), &case.got.0);
    let draw = |title, square: &Square, marked: &[Cell], remark: &str| {
        let panels =
            [("given", square::grid(board, &[])), (title, square::grid_with_sums(square, marked))];
        let is_empty = board.concat().iter().all(|&number| number == 0);
        format!("{}\n{remark}", side_by_side(&panels[usize::from(is_empty)..]))
    };
    for square in got {
        if !square::has_order(n, square) {
            return square::picture(n, square);
        } else if let Some(cell) = changed_given(board, square) {
            return draw("one of yours", square, &[cell], "The given in brackets has changed.");
        } else if let Some(flaw) = square::flaw(n, square) {
            return draw("one of yours", square, &flaw.cells(square), &flaw.to_string());
        }
    }
    if let Some(pair) = got.windows(2).find(|pair| pair[0] == pair[1]) {
        return draw("one of yours", &pair[0], &[], "This square comes more than once.");
    }
    match case.wanted.get().and_then(|all| all.0.iter().find(|square| !got.contains(square))) {
        Some(lost) => draw("missing", lost, &[], "This magic square is not among yours."),
        None => "All of yours are magic and different, but some are missing.".into(),
    }
}

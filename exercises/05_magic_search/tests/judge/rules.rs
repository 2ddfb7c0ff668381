//! Why a search fails: what do its wrong squares share, or the boards on which it loses squares?

use super::KEPT;
use super::search::{AllSquares, Completions, Sorted, changed_given};
use kit::{Case, Check, Evidence, Fault, Rule, StopRule, Stopped};
use support::square::{self, Flaw, Line, Line::*, Square};

pub trait Search: Check<Output = Sorted> {
    fn board(input: &Self::Input) -> Square;

    // One rule on a line, with `c` for the failing call and `e` for all the evidence.
    #[rustfmt::skip]
    const WRONG: &[Rule<Self>] = &[
        ("square-has-wrong-shape", |c, _| c.got.0.iter().any(|s| !square::has_order(order::<Self>(&c.input), s))),
        ("given-erased", |_, e| e.wrong.iter().any(|c| changes(c, |now| now == 0))),
        ("given-not-kept", |c, _| changes(c, |_| true)),
        ("cell-left-empty", |c, _| has(c, |flaw| matches!(flaw, Flaw::OutOfRange { value: 0, .. }))),
        ("given-ends-branch", |_, e| never_finds(e, given_before_empty) && finds(e, |b| empty(b) == 2)),
        ("repeated-given-accepted", |c, _| copies_written(c) == Some(0)),
        ("givens-not-marked-used", |c, e| repeats(c, e) == Some(1)),
        ("used-number-placed", |c, e| repeats(c, e) > Some(1)),
        ("full-board-unchecked", |c, e| bad_lines(c, e, |board, _| empty(board) == 0)),
        ("given-lines-unchecked", |c, e| bad_lines(c, e, |board, line| !on(board, line).contains(&0))),
        ("line-ending-in-a-given-unchecked", |c, e| bad_lines(c, e, |board, line| !on(board, line).ends_with(&[0]))),
        ("centre-on-one-diagonal", |c, e| bad_lines(c, e, |board, line| line >= MainDiagonal && board.len() % 2 == 1) && finds(e, |b| b.len() == 4)),
        ("anti-diagonal-unchecked", |c, e| bad_lines(c, e, |_, line| line == AntiDiagonal)),
        ("main-diagonal-unchecked", |c, e| bad_lines(c, e, |_, line| line == MainDiagonal)),
        ("diagonals-unchecked", |c, e| bad_lines(c, e, |_, line| line >= MainDiagonal)),
        ("columns-unchecked", |c, e| bad_lines(c, e, |_, line| matches!(line, Column(_)))),
        ("rows-unchecked", |c, e| bad_lines(c, e, |_, line| matches!(line, Row(_)))),
        ("full-lines-unchecked", |c, e| bad_lines(c, e, |_, _| true) && !e.wrong.iter().any(loses)),
        ("square-found-twice", |c, e| !has(c, |_| true) && c.got.0.windows(2).any(|p| p[0] == p[1]) && !e.wrong.iter().any(loses)),
        ("order-one-lost", |c, e| loses(c) && loses_only(e, |b| b.len() == 1)),
        ("full-board-not-visited", |c, e| loses(c) && loses_only(e, |b| empty(b) == 0)),
        ("stops-at-first-square", |c, e| loses(c) && solvable(e).all(|(_, c)| c.got.0.len() == 1)),
        ("nothing-found", |c, e| loses(c) && never_finds(e, |b| b.len() > 1) && never_finds(e, |b| empty(b) == 0)),
        ("no-cell-ever-filled", |c, e| loses(c) && never_finds(e, |b| b.len() > 1 && empty(b) > 0) && finds(e, |b| b.len() > 1)),
        ("no-square-found", |_, e| never_finds(e, |b| b.len() == 1) && never_finds(e, |b| b.len() > 1)),
        ("givens-refused", |c, e| loses(c) && never_finds(e, is_part_filled) && finds(e, |b| empty(b) == 9)),
        ("last-cell-given", |c, e| loses(c) && loses_exactly(e, |b| !b.concat().ends_with(&[0]))),
        ("order-three-only", |c, e| loses(c) && loses_only(e, |b| b.len() != 3) && never_finds(e, |b| b[0] == [7, 12, 1, 14]) && !loses_only(e, |b| b.len() == 4)),
        ("even-orders-lost", |c, e| loses(c) && loses_exactly(e, |b| b.len() == 4) && finds(e, |b| b.len() == 5)),
        ("order-four-lost", |c, _| c.wanted.get().is_none() && c.got.0.len() < 9),
        ("odd-orders-lost", |c, e| loses(c) && loses_only(e, |b| b.len() % 2 == 1) && never_finds(e, |b| b.len() == 3 && b[1][1] == 0)),
        ("largest-number-not-placed", |c, e| loses(c) && loses_only(e, |b| lacks(b, b.len().pow(2)))),
        ("one-not-placed", |c, e| loses(c) && loses_only(e, |b| lacks(b, 1))),
        ("second-empty-cell-refused", |c, e| loses(c) && loses_only_past_one(e) && never_finds(e, |b| empty(b) > 1)),
        ("lost-on-backtracking", |c, e| loses(c) && loses_only_past_one(e) && first_tries_work(e) && !finds(e, |b| b.len() == 3 && empty(b) == 9)),
    ];

    #[rustfmt::skip]
    const STOPPED: &[StopRule<Self>] = &[
        ("too-little-pruning", |s, _| matches!(s.fault, Fault::Timeout(_)) && empty(&Self::board(&s.input)) > 9),
        ("keeps-too-much", |s, _| matches!(s.fault, Fault::Memory(_)) && empty(&Self::board(&s.input)) > 9),
        ("needs-an-empty-cell", |s, e| panics_only(s, e, |b| empty(b) == 0)),
        ("smallest-orders-fail", |s, e| panics_only(s, e, |b| b.len() < 3)),
        ("number-indexes-before-range-check", |s, e| indexes(s, e, |n, _, length| length > n * n)),
        ("table-too-small", |s, e| panics_only(s, e, |b| b.len() > 3) && indexes(s, e, |n, index, _| index <= n * n)),
        ("index-is-n-squared", |s, e| indexes(s, e, |n, index, length| length == n * n && index == length)),
        ("runs-off-the-board", |s, e| indexes(s, e, |n, index, length| length == n && index == n)),
    ];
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

type Feature = fn(&Square) -> bool;

fn order<S: Search>(input: &S::Input) -> usize {
    S::board(input).len()
}

fn empty(board: &Square) -> usize {
    board.iter().flatten().filter(|&&number| number == 0).count()
}

fn lacks(board: &Square, number: usize) -> bool {
    !board.concat().contains(&(number as u32))
}

fn is_part_filled(board: &Square) -> bool {
    (1..board.len().pow(2)).contains(&empty(board))
}

fn given_before_empty(board: &Square) -> bool {
    board.concat().windows(2).any(|pair| pair[0] != 0 && pair[1] == 0)
}

/// What the board gives on one line.
fn on(board: &Square, line: Line) -> Vec<u32> {
    let n = board.len();
    let is_on = |&(r, c): &_| match line {
        MainDiagonal => r == c,
        AntiDiagonal => r + c + 1 == n,
        _ => line == Row(r) || line == Column(c),
    };
    square::cells(n).filter(is_on).map(|(r, c)| board[r][c]).collect()
}

/// Up to 100 squares of the right shape, from all over an answer.
fn sample<S: Search>(case: &Case<S>) -> impl Iterator<Item = &Square> {
    let (n, got) = (order::<S>(&case.input), &case.got.0);
    got.iter().step_by(got.len() / 100 + 1).filter(move |square| square::has_order(n, square))
}

fn has<S: Search>(case: &Case<S>, is: fn(Flaw) -> bool) -> bool {
    sample(case).any(|square| square::flaw(square.len(), square).is_some_and(is))
}

fn changes<S: Search>(case: &Case<S>, is: fn(u32) -> bool) -> bool {
    let board = S::board(&case.input);
    sample(case).any(|square| changed_given(&board, square).is_some_and(|(r, c)| is(square[r][c])))
}

/// If numbers repeat, the most copies of one that were not given.
fn copies_written<S: Search>(case: &Case<S>) -> Option<usize> {
    let board = S::board(&case.input);
    let count = |square: &Square, n: &u32| square.iter().flatten().filter(|&m| m == n).count();
    let numbers = sample(case).flat_map(|square| square.iter().flatten().map(move |n| (square, n)));
    let repeated = numbers.filter(|(square, n)| count(square, n) > 1);
    repeated.map(|(square, n)| count(square, n).saturating_sub(count(&board, n))).max()
}

/// The same over all the evidence. A search that also loses squares lacks more than a check.
fn repeats<S: Search>(case: &Case<S>, all: &Evidence<S>) -> Option<usize> {
    copies_written(case).filter(|_| !all.wrong.iter().any(loses))?;
    all.wrong.iter().filter_map(copies_written).max()
}

/// Whether `case` has a wrong sum, and every wrong line that gets through has a feature.
fn bad_lines<S: Search>(case: &Case<S>, all: &Evidence<S>, is: fn(&Square, Line) -> bool) -> bool {
    let fits = |case: &Case<S>| {
        let board = S::board(&case.input);
        sample(case).flat_map(|square| square::bad_lines(square)).all(|line| is(&board, line))
    };
    has(case, |flaw| matches!(flaw, Flaw::Sum { .. })) && all.wrong.iter().all(fits)
}

fn loses<S: Search>(case: &Case<S>) -> bool {
    let (got, wanted) = (&case.got.0, case.wanted.get().map_or(&[][..], |all| &all.0));
    got.len() != KEPT && wanted.iter().any(|square| got.binary_search(square).is_err())
}

/// The calls on boards that have a completion.
fn solvable<S: Search>(all: &Evidence<S>) -> impl Iterator<Item = (Square, &Case<S>)> {
    let cases = all.answers().filter(|case| case.wanted.get().is_some_and(|all| !all.0.is_empty()));
    cases.map(|case| (S::board(&case.input), case))
}

fn finds<S: Search>(all: &Evidence<S>, is: Feature) -> bool {
    solvable(all).any(|(board, case)| is(&board) && !loses(case))
}

fn never_finds<S: Search>(all: &Evidence<S>, is: Feature) -> bool {
    let mut cases = solvable(all).filter(|(board, _)| is(board)).peekable();
    cases.peek().is_some() && cases.all(|(_, case)| case.got.0.is_empty())
}

/// Squares are lost only on boards with a feature, and some other board took a real search.
fn loses_only<S: Search>(all: &Evidence<S>, is: Feature) -> bool {
    let others: Vec<_> = solvable(all).filter(|(board, _)| !is(board)).collect();
    others.iter().any(|(board, _)| empty(board) > 3) && !others.iter().any(|(_, case)| loses(case))
}

fn loses_exactly<S: Search>(all: &Evidence<S>, is: Feature) -> bool {
    loses_only(all, is) && never_finds(all, is)
}

fn loses_only_past_one<S: Search>(all: &Evidence<S>) -> bool {
    finds(all, |board| board.len() > 1 && empty(board) == 1)
        && solvable(all).all(|(board, case)| empty(&board) > 1 || !loses(case))
}

/// Whether two empty cells in a row are always filled if the smaller number belongs in the first.
fn first_tries_work<S: Search>(all: &Evidence<S>) -> bool {
    let is_easy = |(board, case): &(Square, &Case<S>)| {
        let right = case.wanted.get().map_or(Vec::new(), |all| all.0[0].concat());
        let open = board.concat().into_iter().zip(right).filter(|(given, _)| *given == 0);
        empty(board) == 2
            && board.iter().filter(|row| row.contains(&0)).count() == 1
            && open.is_sorted()
    };
    finds(all, |board| empty(board) == 2) && !solvable(all).filter(is_easy).any(|(_, c)| loses(c))
}

fn panics_only<S: Search>(stop: &Stopped<S>, all: &Evidence<S>, is: Feature) -> bool {
    matches!(stop.fault, Fault::Panic(_))
        && all.stopped.iter().all(|stop| is(&S::board(&stop.input)))
        && solvable(all).any(|(board, case)| !is(&board) && empty(&board) > 3 && !loses(case))
}

/// Whether every bad index fits `is(n, index, length)`. From order 3 up, a length tells the list.
fn indexes<S: Search>(
    stop: &Stopped<S>,
    all: &Evidence<S>,
    is: fn(usize, usize, usize) -> bool,
) -> bool {
    let bad = |stop: &Stopped<S>| Some((order::<S>(&stop.input), stop.fault.bad_index()?));
    let mut misses = all.stopped.iter().filter_map(bad).filter(|&(n, _)| n > 2).peekable();
    bad(stop).and(misses.peek()).is_some()
        && misses.all(|(n, (index, length))| is(n, index, length))
}

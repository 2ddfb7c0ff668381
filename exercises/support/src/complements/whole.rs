//! Judges a whole square by what has become of the number that each cell started with.

use super::complement::{pair_sum, wrong_sum};
use super::mask::{is_marked, wrong_pattern};
use super::{BLOCKS, CONVENTIONS, FOURS_ONLY};
use crate::construction::{self, Answer};
use crate::square::{self, Cell, MAX_DRAWN, Square};
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct DoublyEven;

/// What a test asks of a square.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    Magic,
    ByTheRule,
}

impl Demand {
    pub fn of(self, orders: impl IntoIterator<Item = usize>) -> Vec<(usize, Demand)> {
        orders.into_iter().map(|n| (n, self)).collect()
    }
}

fn suits(n: usize) -> bool {
    n > 0 && n.is_multiple_of(4)
}

/// A cell of an answer, and the number that it holds when the square is counted through by rows.
#[derive(Clone, Copy)]
struct Entry {
    n: usize,
    cell: Cell,
    start: i64,
    value: i64,
}

impl Entry {
    fn is_kept(&self) -> bool {
        self.value == self.start
    }

    fn is_complemented(&self) -> bool {
        self.value + self.start == pair_sum(self.n)
    }

    fn follows(&self, diagonals_kept: bool) -> bool {
        if is_marked(self.cell) == diagonals_kept { self.is_kept() } else { self.is_complemented() }
    }
}

fn entries(square: &Square) -> impl Iterator<Item = Entry> + Clone {
    let n = square.len();
    square.iter().enumerate().flat_map(move |(row, values)| {
        let numbered = values.iter().enumerate().zip((row * n + 1) as i64..);
        numbered.map(move |((column, &value), start)| Entry {
            n,
            cell: (row, column),
            start,
            value: value.into(),
        })
    })
}

/// The top left cell shows which convention a square has chosen.
fn keeps_diagonals(square: &Square) -> bool {
    i64::from(square[0][0]) < pair_sum(square.len()) / 2
}

fn departure(square: &Square) -> Option<Entry> {
    let convention = keeps_diagonals(square);
    entries(square).find(|entry| !entry.follows(convention))
}

/// The answer, if it has the shape that was asked for.
fn shaped(case: &Case<DoublyEven>) -> Option<&Square> {
    case.got.as_ref().filter(|got| suits(case.input) && square::has_order(case.input, got))
}

impl Judge for DoublyEven {
    const FUNCTION: &str = "doubly_even";
    const SECTION: &str = CONVENTIONS;
    type Input = usize;
    type Output = Answer;
    type Wanted = Demand;

    fn is_right(case: &Case<Self>) -> bool {
        match (shaped(case), case.wanted) {
            (Some(got), Demand::Magic) => square::flaw(case.input, got).is_none(),
            (Some(got), Demand::ByTheRule) => departure(got).is_none(),
            (None, _) => case.got.is_none() && !suits(case.input),
        }
    }

    fn wanted(&n: &usize, demand: &Demand) -> String {
        match demand {
            _ if !suits(n) => format!("None, as {n} is not one of 4, 8, 12, ..."),
            Demand::Magic => format!("a magic square of order {n}"),
            Demand::ByTheRule => {
                format!("the complement square of order {n}, in either convention")
            }
        }
    }

    fn show_output(answer: &Answer) -> String {
        construction::show(answer)
    }

    fn picture(case: &Case<Self>) -> String {
        let n = case.input;
        let Some(got) = case.got.as_ref().filter(|_| suits(n)) else { return String::new() };
        let Some(entry) = shaped(case).and_then(departure) else { return square::picture(n, got) };
        let mut lines =
            if n <= MAX_DRAWN { square::grid_with_sums(got, &[entry.cell]) } else { vec![] };
        lines.extend(square::flaw(n, got).map(|flaw| flaw.to_string()));
        let Entry { cell, start, value, .. } = entry;
        lines.push(if entry.is_kept() || entry.is_complemented() {
            let (is, other) = if entry.is_kept() { ("kept", "complemented") } else { ("complemented", "kept") };
            format!("Going by the corner's convention, {cell:?} should be {other}, but its {start} is {is}.")
        } else {
            format!("The cell {cell:?} starts as {start}, but {value} is neither that nor its complement.")
        });
        lines.join("\n")
    }

    fn probes() -> Vec<(usize, Demand)> {
        Demand::ByTheRule.of([4, 8, 12, 16, 1, 2, 3, 6, 10, 0])
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = case.input;
        if case.got.is_some() != suits(n) {
            let answers: Vec<_> = evidence.answers().map(|c| (c.input, c.got.is_some())).collect();
            let (name, sentence) =
                construction::wrong_orders(n, &answers, suits, "4, 8, 12 and so on")?;
            return Some(Cause::new(name, FOURS_ONLY, sentence));
        }
        let Some(got) = shaped(case) else { return Some(construction::wrong_shape(CONVENTIONS)) };
        if n > 16 {
            let small_are_right =
                evidence.wrong.iter().filter_map(shaped).all(|got| got.len() > 16);
            if small_are_right && entries(got).any(|e| !e.is_kept() && !e.is_complemented()) {
                return Some(construction::too_narrow());
            }
        }
        let squares: Vec<_> =
            evidence.answers().filter_map(shaped).filter(|got| got.len() <= 32).collect();
        misread(&squares).filter(|_| squares.iter().any(|got| departure(got).is_some()))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        if evidence.stopped.iter().all(|stop| !suits(stop.input)) {
            return Some(Cause::new(
                "refused-order-not-returned",
                FOURS_ONLY,
                "It fails only on orders that have no such square, 0 among them: test the order \
                 first, and return `None` before any other work.",
            ));
        }
        construction::stopped(stop.input, &stop.fault)
    }
}

/// Which part of the rule all of `squares` depart from.
fn misread(squares: &[&Square]) -> Option<Cause> {
    let cells: Vec<_> = squares.iter().flat_map(|square| entries(square)).collect();
    let all = |is: &dyn Fn(&Entry) -> bool| cells.iter().all(is);
    // Whether the rule was followed, in one convention or the other, but from other numbers.
    let counted_as = |start: &dyn Fn(&Entry) -> i64, sum: &dyn Fn(i64) -> i64| {
        [true, false].into_iter().any(|kept| {
            all(&|e| {
                e.value
                    == if is_marked(e.cell) == kept { start(e) } else { sum(e.n as i64) - start(e) }
            })
        })
    };
    let one_kind_is = |is: &dyn Fn(&Entry) -> bool| {
        [true, false].into_iter().any(|side| all(&|e| is_marked(e.cell) != side || is(e)))
    };
    let usual = |n: i64| n * n + 1;
    let by_columns = |e: &Entry| (e.cell.1 * e.n + e.cell.0 + 1) as i64;
    let kept_where = |rule: &dyn Fn(&Entry) -> bool| {
        all(&|e| e.is_kept() == rule(e)) || all(&|e| e.is_kept() != rule(e))
    };

    let (name, section, sentence) = if all(&Entry::is_kept) {
        (
            "nothing-complemented",
            CONVENTIONS,
            "The square is still 1..=n² in order: no complement reaches it, or each is applied or \
             swapped twice.",
        )
    } else if all(&Entry::is_complemented) {
        (
            "everything-complemented",
            CONVENTIONS,
            "Every cell is complemented, but it must be those on the block diagonals or the others, \
             not both.",
        )
    } else if let Some(cause) = wrong_sum(|sum| counted_as(&|e| e.start, &sum)) {
        return Some(cause);
    } else if (-1..=1).any(|more| counted_as(&|e| e.start - 1, &|n| n * n + more)) {
        (
            "counts-from-zero",
            CONVENTIONS,
            "The numbers start at 0, but the square must first be filled with 1..=n².",
        )
    } else if counted_as(&|e| e.start + 1, &usual) {
        (
            "counts-from-two",
            CONVENTIONS,
            "The numbers start at 2: the counter goes up before its first value is used.",
        )
    } else if counted_as(&by_columns, &usual) {
        (
            "filled-by-columns",
            CONVENTIONS,
            "The numbers run down the columns; the square is magic, but the rule writes them along \
             the rows.",
        )
    } else if counted_as(&|e| (e.cell.0 * 4 + e.cell.1 + 1) as i64, &usual) {
        (
            "rows-of-four",
            CONVENTIONS,
            "Each row starts 4 after the one above, as in order 4, but a row holds n numbers.",
        )
    } else if squares.iter().all(|square| square::flaw(square.len(), square).is_none()) {
        (
            "another-method",
            BLOCKS,
            "The squares are magic, but not by this rule, which counts along the rows and repeats \
             one 4 x 4 pattern whatever the order.",
        )
    } else if all(&|e| e.is_kept() || e.is_complemented()) {
        if kept_where(&|e| e.cell.0 == e.cell.1 || e.cell.0 + e.cell.1 == e.n - 1) {
            (
                "whole-square-diagonals",
                BLOCKS,
                "Only the two long diagonals of the whole square are told apart, which is enough \
                 for order 4 alone: every 4 x 4 block has diagonals of its own.",
            )
        } else if let Some(cause) = wrong_pattern(|rule| kept_where(&|e| rule(e.cell))) {
            return Some(cause);
        } else if one_kind_is(&Entry::is_kept) {
            (
                "complements-left-out",
                BLOCKS,
                "The cells that are complemented are all of one kind, but others of that kind are \
                 passed over: the loops must reach every row, column and block, and the pattern \
                 must repeat in each block.",
            )
        } else {
            (
                "wrong-cells-complemented",
                BLOCKS,
                "Every cell holds its own number or the complement, but the wrong cells are chosen: \
                 the choice must follow both diagonals of every 4 x 4 block, in one convention.",
            )
        }
    } else if one_kind_is(&|e| e.value == 0) {
        (
            "half-left-empty",
            CONVENTIONS,
            "One kind of cell is left at 0: those that are not complemented keep their own number.",
        )
    } else if one_kind_is(&Entry::is_kept) {
        (
            "complement-of-another-number",
            super::COMPLEMENT,
            "The kept cells are right, but the others do not hold n² + 1 less their own number.",
        )
    } else if all(&|e| e.is_kept() || e.is_complemented() || e.value == 0) {
        (
            "cells-left-empty",
            CONVENTIONS,
            "Some cells are still 0: the loops must cover all of `0..n`, for rows and columns.",
        )
    } else if cells.iter().any(|e| e.cell == (0, 0) && (e.is_kept() || e.is_complemented())) {
        (
            "cells-misnumbered",
            CONVENTIONS,
            "Both kinds of cell hold wrong numbers, so the counting is off: before any complement, \
             the numbers go up by one at every cell, along the rows.",
        )
    } else {
        return None;
    };
    Some(Cause::new(name, section, sentence))
}

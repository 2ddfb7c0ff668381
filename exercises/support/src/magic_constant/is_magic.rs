use super::{DERIVING, WHAT_MAKES};
use crate::samples::{self, board};
use crate::square::{self, Flaw, Line, Square};
use crate::{stops, unchecked};
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped};
use std::collections::HashSet;

pub struct IsMagic;

impl IsMagic {
    /// Fails the test unless each input is rightly taken or refused.
    pub fn tells(inputs: impl IntoIterator<Item = Square>) {
        Self::check(inputs.into_iter().map(|input| (input, ())));
    }

    /// Inputs that are one change of shape away from `magic`.
    pub fn misshapen(magic: &Square) -> Vec<Square> {
        let changes: [fn(&mut Square); 10] = [
            |rows| rows[0].push(0),
            |rows| rows.last_mut().into_iter().for_each(|row| row.push(0)),
            |rows| rows.iter_mut().for_each(|row| row.push(0)),
            // These two leave the set of numbers as it was.
            |rows| rows[1].extend_from_within(..1),
            |rows| rows.iter_mut().for_each(|row| row.extend_from_within(..1)),
            |rows| rows.push(Vec::new()),
            |rows| rows.push(rows[0].clone()),
            |rows| rows.truncate(rows.len() - 1),
            |rows| rows.last_mut().into_iter().for_each(|row| row.truncate(row.len() - 1)),
            // Read as one list, this is still the magic square.
            |rows| {
                let moved = rows[1].remove(0);
                rows[0].push(moved);
            },
        ];
        let changed = |change: fn(&mut Square)| {
            let mut rows = magic.clone();
            change(&mut rows);
            rows
        };
        changes.map(changed).into()
    }

    /// The square with `change` made to every cell.
    pub fn renumbered(square: &Square, change: impl Fn(u32) -> u32) -> Square {
        square.iter().map(|row| row.iter().map(|&cell| change(cell)).collect()).collect()
    }
}

fn has_shape(rows: &Square) -> bool {
    !rows.is_empty() && square::has_order(rows.len(), rows)
}

fn is_magic(rows: &Square) -> bool {
    has_shape(rows) && square::flaw(rows.len(), rows).is_none()
}

fn has_repeat(rows: &Square) -> bool {
    let mut seen = HashSet::new();
    !rows.iter().flatten().all(|cell| seen.insert(cell))
}

fn has_zero(rows: &Square) -> bool {
    rows.iter().flatten().any(|&cell| cell == 0)
}

fn has_too_large(rows: &Square) -> bool {
    rows.iter().flatten().any(|&cell| cell as usize > rows.len().pow(2))
}

fn has_only_wrong_sums(rows: &Square) -> bool {
    matches!(square::flaw(rows.len(), rows), Some(Flaw::Sum { .. }))
}

impl Judge for IsMagic {
    const FUNCTION: &str = "is_magic";
    const SECTION: &str = WHAT_MAKES;
    type Input = Square;
    type Output = bool;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == is_magic(&case.input)
    }

    fn wanted(rows: &Square, _: &()) -> String {
        is_magic(rows).to_string()
    }

    fn picture(case: &Case<Self>) -> String {
        let n = case.input.len();
        let picture = square::picture(n, &case.input);
        if case.got {
            return picture;
        }
        let remark = format!(
            "It holds 1 to {} once each, and every line adds up to {}.",
            n * n,
            square::constant(n)
        );
        format!("{picture}\n{remark}").trim_start_matches('\n').into()
    }

    fn probes() -> Vec<(Square, ())> {
        let of_three = samples::published_order_3();
        let magic =
            [of_three[0].clone(), samples::published_order_4(), samples::published_order_5()];
        let mut probes = [&of_three[..], &magic[1..], &samples::one_wrong_diagonal_4()].concat();
        probes.extend(samples::WRONG_LINES_3.map(board));
        probes.extend(include_str!("../../../fixtures/nearly_magic.txt").lines().map(board));
        let others =
            ["", "1", "0", "2", "1 2 / 3 4", "5 5 5 / 5 5 5 / 5 5 5", "8 0 7 / 4 5 6 / 3 10 2"];
        probes.extend(others.into_iter().chain([samples::REPEATS_3]).map(board));
        for square in &magic {
            probes.extend(Self::misshapen(square));
            probes.push(Self::renumbered(square, |cell| cell + 1));
            probes.push(Self::renumbered(square, |cell| cell - 1));
            probes.push(Self::renumbered(square, |cell| u32::MAX - cell));
        }
        probes.into_iter().map(|rows| (rows, ())).collect()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        if evidence
            .answers()
            .filter(|case| has_shape(&case.input))
            .all(|case| !Self::is_right(case))
        {
            let sentence = "The answers are the opposite of the right ones: `true` means magic.";
            return Some(Cause::new("magic-inverted", WHAT_MAKES, sentence));
        }
        if case.got { Some(accepts(&case.input, evidence)) } else { refuses(evidence) }
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let (rows, fault) = (&stop.input, &stop.fault);
        let n = rows.len();
        // Inputs that stop at the same line are taken to stop for the same reason.
        let here = || {
            evidence
                .stopped
                .iter()
                .filter(|other| stops::place(&other.fault) == stops::place(fault))
        };
        let alike = |is: &dyn Fn(&Square) -> bool| {
            matches!(fault, Fault::Panic(_)) && here().all(|other| is(&other.input))
        };
        let misses_by_one = |other: &Stopped<Self>| {
            let cells = other.input.len().pow(2);
            cells > 1 && other.fault.bad_index() == Some((cells, cells))
        };
        let (name, section, sentence) = if alike(&|rows| !has_shape(rows)) && n == 0 {
            (
                "empty-input-panics",
                WHAT_MAKES,
                "An input with no rows gets as far as this line: answer `false` for it first.",
            )
        } else if alike(&|rows| !has_shape(rows)) {
            (
                "shape-checked-too-late",
                WHAT_MAKES,
                "Only inputs that are not square panic here: before any indexing, check that every \
                 row is as long as the number of rows.",
            )
        } else if fault.says("add with overflow") && alike(&has_too_large) {
            (
                "sum-overflows",
                stops::OVERFLOW,
                "Huge cells overflow a sum: add in `u64`, or refuse numbers above n² before adding.",
            )
        } else if fault.says("shift") && is_magic(rows) {
            (
                "too-few-bits",
                stops::OVERFLOW,
                "An integer has too few bits to note each of n² numbers, which can be 1,024: use a \
                 `Vec<bool>` or a set.",
            )
        } else if has_shape(rows)
            && alike(&|rows| has_zero(rows) || has_too_large(rows) || !has_shape(rows))
        {
            (
                "range-checked-too-late",
                WHAT_MAKES,
                "It panics here only on a number outside 1..=n²: test for both 0 and too large \
                 before a cell is used as an index or in arithmetic.",
            )
        } else if has_shape(rows) && here().any(misses_by_one) {
            (
                "table-lacks-n-squared",
                WHAT_MAKES,
                "A table of n² entries ends at index n² - 1, so the number n² needs one entry more.",
            )
        } else {
            return stops::on_tiny_input(fault);
        };
        Some(Cause::new(name, section, sentence))
    }
}

/// Why `shown`, which is not magic, is taken.
fn accepts(shown: &Square, evidence: &Evidence<IsMagic>) -> Cause {
    let taken = || {
        let squares = evidence.wrong.iter().filter(|case| case.got && has_shape(&case.input));
        squares.map(|case| &case.input)
    };
    let in_range = |rows: &Square| !has_zero(rows) && !has_too_large(rows);
    let takes_repeats = taken().any(|rows| has_repeat(rows) && in_range(rows));
    let takes_strangers = taken().any(|rows| !has_repeat(rows) && !in_range(rows));
    let equal_lines =
        |rows: &Square| Line::all(rows.len()).all(|line| line.sum(rows) == Line::Row(0).sum(rows));

    let (name, sentence) = if shown.is_empty() {
        (
            "empty-input-accepted",
            "An input with no rows has no wrong line and no wrong number, so it needs a test of its \
             own.",
        )
    } else if !has_shape(shown) {
        (
            "shape-unchecked",
            "An input that is not square gets through: every row must be exactly as long as the \
             number of rows, no shorter and no longer.",
        )
    } else if shown.len() <= 2 && taken().all(|rows| rows.len() <= 2) {
        (
            "smallest-orders-waved-through",
            "Only an order below 3 gets through wrongly: those need the same checks, and `[[1]]` is \
             the only one that is magic.",
        )
    } else if has_only_wrong_sums(shown) || !equal_lines(shown) && taken().any(has_only_wrong_sums)
    {
        let squares = taken().filter(|rows| has_only_wrong_sums(rows));
        if let Some(cause) = unchecked::lines(squares, WHAT_MAKES) {
            return cause;
        }
        (
            "sums-unchecked",
            "Wrong sums get through on several kinds of line: all 2n + 2 must equal the constant, \
             so `true` is known only after the last of them.",
        )
    } else if takes_repeats && takes_strangers {
        (
            "numbers-unchecked",
            "Both repeats and numbers outside 1..=n² get through: right sums are not enough, as \
             each of 1 to n² must be there once.",
        )
    } else if takes_repeats && has_repeat(shown) {
        (
            "repeats-unchecked",
            "A repeated number gets through: each must be compared with all the others, anywhere \
             in the square, and the right range or total does not show that.",
        )
    } else if !in_range(shown) {
        (
            "range-unchecked",
            "Repeats are refused, but a number outside 1..=n² gets through: all different is not \
             enough, and both ends of the range need a test.",
        )
    } else {
        (
            "numbers-unchecked",
            "The numbers are not all checked: each of 1 to n² must be there exactly once.",
        )
    };
    Cause::new(name, WHAT_MAKES, sentence)
}

/// Why a magic square is refused.
fn refuses(evidence: &Evidence<IsMagic>) -> Option<Cause> {
    let magic = || evidence.answers().filter(|case| is_magic(&case.input));
    let exactly =
        |order: fn(usize) -> bool| magic().all(|case| case.got != order(case.input.len()));
    // Order 1 passes or fails many wrong checks by chance.
    let from_three = |order: fn(usize) -> bool| {
        magic().all(|case| case.input.len() == 1 || case.got != order(case.input.len()))
    };
    let (name, section, sentence) = if exactly(|n| n == 1) {
        (
            "order-one-refused",
            WHAT_MAKES,
            "Only order 1 is refused, but `[[1]]` meets every condition.",
        )
    } else if from_three(|_| true) {
        (
            "nothing-is-magic",
            WHAT_MAKES,
            "Every magic square of order 3 or more is refused, so some check can never pass: see \
             that the range is 1..=n² with both ends, that no cell is compared with itself, and \
             that the sums and their target are right.",
        )
    } else if from_three(|n| n != 3) {
        (
            "order-three-only",
            DERIVING,
            "Order 3 is taken, and larger ones never are: the constant and the range of numbers \
             must be worked out from n.",
        )
    } else if from_three(|n| n % 2 == 0) {
        (
            "even-orders-refused",
            DERIVING,
            "Exactly the even orders are refused: check the constant, as halving n² + 1 before \
             multiplying by n drops a remainder.",
        )
    } else if from_three(|n| n % 2 == 1) {
        (
            "odd-orders-refused",
            WHAT_MAKES,
            "Exactly the odd orders are refused: there the centre counts in both diagonals, and n \
             must not be halved first in the constant.",
        )
    } else if magic().all(|case| case.got || case.input.len() > 5) {
        (
            "large-orders-refused",
            WHAT_MAKES,
            "Only large squares are refused: a table, a limit or a type is too small for order 32 \
             and its 1,024 numbers.",
        )
    } else {
        return None;
    };
    Some(Cause::new(name, section, sentence))
}

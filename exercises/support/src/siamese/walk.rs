//! Reads the walk back out of a square, from where its numbers stand.

use super::{DIRECTIONS, DOWN, Move, ODD_ONLY, RULE, TAKEN, UP_RIGHT, WRAPPING, leads, target};
use crate::construction::{self, Answer};
use crate::square::{self, Cell, MAX_DRAWN, Square};
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct Siamese;

impl Siamese {
    pub fn orders(orders: impl IntoIterator<Item = usize>) -> Vec<(usize, ())> {
        orders.into_iter().map(|n| (n, ())).collect()
    }
}

fn is_odd(n: usize) -> bool {
    n % 2 == 1
}

/// Where each of the numbers 1..=n² stands, if anywhere.
struct Walk {
    n: usize,
    cells: Vec<Option<(u16, u16)>>,
}

/// Two numbers in a row that both stand in the square.
#[derive(Clone, Copy)]
struct Stride {
    number: usize,
    from: Cell,
    to: Cell,
}

impl Walk {
    /// Reads a square of the right shape, adding `shift` to each number.
    fn read(square: &Square, shift: i64) -> Walk {
        let n = square.len();
        let mut cells = vec![None; n * n + 1];
        for (row, values) in square.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                if let Some(cell) = cells.get_mut((i64::from(value) + shift) as usize) {
                    *cell = Some((row as u16, column as u16));
                }
            }
        }
        Walk { n, cells }
    }

    fn cell(&self, number: usize) -> Option<Cell> {
        self.cells[number].map(|(row, column)| (row.into(), column.into()))
    }

    fn missing(&self) -> Vec<usize> {
        (1..self.cells.len()).filter(|&number| self.cells[number].is_none()).collect()
    }

    fn strides(&self) -> impl Iterator<Item = Stride> {
        let stride =
            |number| Some(Stride { number, from: self.cell(number)?, to: self.cell(number + 1)? });
        (1..self.n * self.n).filter_map(stride)
    }

    /// As the book shows, the way is blocked after every nth number and at no other time.
    fn is_blocked(&self, stride: &Stride) -> bool {
        stride.number.is_multiple_of(self.n)
    }

    fn rule(&self, stride: &Stride) -> Move {
        if self.is_blocked(stride) { DOWN } else { UP_RIGHT }
    }

    fn goes(&self, stride: &Stride, step: Move) -> bool {
        leads(self.n, step, stride.from, stride.to)
    }

    fn departures(&self) -> impl Iterator<Item = Stride> {
        // Most strides are inside the square, and need no division.
        let plainly_right = |s: &Stride| s.from.0 == s.to.0 + 1 && s.from.1 + 1 == s.to.1;
        self.strides().filter(move |s| {
            (!plainly_right(s) || self.is_blocked(s)) && !self.goes(s, self.rule(s))
        })
    }

    fn starts_right(&self) -> bool {
        self.cell(1) == Some((0, self.n / 2))
    }

    /// Whether the numbers from `first` on stand where they should, which the last one pins down.
    fn is_right_from(&self, first: usize) -> bool {
        self.cell(self.n * self.n) == Some((self.n - 1, self.n / 2))
            && self.missing().iter().all(|&number| number < first)
            && self.departures().all(|stride| stride.number < first)
    }

    fn is_right(&self) -> bool {
        self.starts_right() && self.missing().is_empty() && self.departures().next().is_none()
    }
}

impl Judge for Siamese {
    const FUNCTION: &str = "siamese";
    const SECTION: &str = RULE;
    type Input = usize;
    type Output = Answer;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        match &case.got {
            Some(got) => {
                is_odd(case.input)
                    && square::has_order(case.input, got)
                    && Walk::read(got, 0).is_right()
            }
            None => !is_odd(case.input),
        }
    }

    fn wanted(&n: &usize, _: &()) -> String {
        match is_odd(n) {
            true => format!("the square of order {n} that the siamese rule gives"),
            false => format!("None, as {n} is not odd"),
        }
    }

    fn show_output(answer: &Answer) -> String {
        construction::show(answer)
    }

    fn picture(case: &Case<Self>) -> String {
        let n = case.input;
        let Some(got) = case.got.as_ref().filter(|_| is_odd(n)) else { return String::new() };
        if !square::has_order(n, got) {
            return square::picture(n, got);
        }
        let walk = Walk::read(got, 0);
        let missing = walk.missing().first().copied();
        let departure = walk.departures().next().filter(|s| missing.is_none_or(|m| s.number < m));
        let (marked, words) = match (walk.cell(1), departure) {
            (Some(start), _) if !walk.starts_right() => {
                (vec![start], format!("The 1 is in {start:?}, but belongs in {:?}.", (0, n / 2)))
            }
            (_, Some(stride @ Stride { number, from, to })) => {
                let (next, wanted) = (number + 1, target(n, walk.rule(&stride), from));
                let way = if walk.is_blocked(&stride) {
                    "up and right is taken"
                } else {
                    "up and right is free"
                };
                (
                    vec![from, to],
                    format!(
                        "From the {number} in {from:?}, {way}, so {next} belongs in {wanted:?}, not {to:?}."
                    ),
                )
            }
            _ => (vec![], format!("The number {} is nowhere in the square.", missing.unwrap_or(1))),
        };
        let grid = if n <= MAX_DRAWN { square::grid_with_sums(got, &marked) } else { vec![] };
        [grid, vec![words]].concat().join("\n")
    }

    fn probes() -> Vec<(usize, ())> {
        Siamese::orders([3, 5, 7, 9, 1, 2, 4, 6, 0])
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = case.input;
        let Some(got) = case.got.as_ref().filter(|_| is_odd(n)) else {
            let answers: Vec<_> = evidence.answers().map(|c| (c.input, c.got.is_some())).collect();
            let sentence = construction::wrong_orders(n, &answers, is_odd, "odd")?;
            return Some(Cause::new(sentence.0, ODD_ONLY, sentence.1));
        };
        if !square::has_order(n, got) {
            return Some(construction::wrong_shape(RULE));
        }
        // On order 3 many different moves look alike, so a larger square is read if one is wrong.
        let readable = |c: &&Case<Self>| {
            is_odd(c.input)
                && c.input >= 5
                && c.got.as_ref().is_some_and(|s| square::has_order(c.input, s))
        };
        let larger =
            evidence.wrong.iter().filter(readable).min_by_key(|case| case.input.abs_diff(7));
        match larger.and_then(|case| case.got.as_ref()) {
            Some(got) => misread(got, evidence),
            None if n == 1 && evidence.right.iter().any(|case| case.input == 3) => {
                Some(Cause::new(
                    "order-one-wrong",
                    RULE,
                    "Only order 1 is wrong: its square is the single number 1, written before any step.",
                ))
            }
            None => None,
        }
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = stop.input;
        let only =
            |feature: fn(usize) -> bool| evidence.stopped.iter().all(|stop| feature(stop.input));
        let (name, section, sentence) = if !is_odd(n) && only(|n| !is_odd(n)) {
            (
                "refused-order-not-returned",
                ODD_ONLY,
                "It fails only on orders that are not odd, 0 among them: test the order first, and \
                 return `None` before any other work.",
            )
        } else if only(|n| n == 1) && evidence.right.iter().any(|case| case.input == 3) {
            (
                "order-one-stops",
                TAKEN,
                "It fails only for order 1, where the first number is also the last and there is no \
                 other cell to step to.",
            )
        } else if stop.fault.bad_index() == Some((n, n)) && n > 0 {
            (
                "walk-leaves-square",
                WRAPPING,
                "The walk uses row or column n, one past the edge: every move must wrap before its \
                 cell is looked at, the step down after the last number included.",
            )
        } else if stop.fault.says("subtract with overflow") && is_odd(n) {
            (
                "walk-below-zero",
                WRAPPING,
                "A row or a column goes below zero on this line before anything can wrap it: add n \
                 first, or test for 0.",
            )
        } else {
            return construction::stopped(n, &stop.fault);
        };
        Some(Cause::new(name, section, sentence))
    }
}

/// Which part of the rule a wrong square of order 5 or more departs from.
fn misread(got: &Square, evidence: &Evidence<Siamese>) -> Option<Cause> {
    let (n, walk) = (got.len(), Walk::read(got, 0));
    let missing = walk.missing();
    let departures: Vec<_> = walk.departures().collect();
    let (blocked, free): (Vec<_>, Vec<_>) =
        walk.strides().partition(|stride| walk.is_blocked(stride));
    let direction = |strides: &[Stride]| {
        let share = |step| strides.iter().filter(|stride| walk.goes(stride, step)).count();
        DIRECTIONS.into_iter().find(|(step, _)| 2 * share(*step) > strides.len())
    };
    let all_depart = |feature: &dyn Fn(&Stride) -> bool| {
        !departures.is_empty() && departures.iter().all(feature)
    };
    let filled = got.iter().flatten().filter(|&&value| value != 0).count();
    let transposed: Square = (0..n).map(|j| got.iter().map(|row| row[j]).collect()).collect();

    let (name, section, sentence) = if n > 15 && evidence.right.iter().any(|case| case.input == 9) {
        return (!missing.is_empty()).then(construction::too_narrow);
    } else if filled == 0 {
        (
            "nothing-written",
            RULE,
            "The square holds only zeros: no number is written to the square that is returned."
                .into(),
        )
    } else if Walk::read(got, 1).is_right() || Walk::read(got, -1).is_right() {
        (
            "numbers-shifted",
            RULE,
            "The walk is right, but every number is off by one: they run from 1 to n².".into(),
        )
    } else if [1, -1].into_iter().any(|shift| Walk::read(got, shift).is_right_from(3)) {
        (
            "numbers-shifted",
            RULE,
            "The walk is right, but after the first cell every number is off by one: the counter \
             must go up exactly once between two cells."
                .into(),
        )
    } else if Walk::read(&transposed, 0).is_right() {
        (
            "walk-transposed",
            RULE,
            "Rows and columns have changed places: a cell is `square[row][column]`.".into(),
        )
    } else if departures.is_empty() && walk.starts_right() && missing == [n * n] {
        (
            "last-number-missing",
            RULE,
            "Every number is in place but the last: the loop must include n² itself.".into(),
        )
    } else if departures.is_empty()
        && walk.starts_right()
        && missing.iter().copied().eq(missing[0]..=n * n)
    {
        (
            "walk-ends-early",
            RULE,
            format!(
                "The walk is right as far as {}, and then stops: it must go on to n².",
                missing[0] - 1
            ),
        )
    } else if filled <= n && direction(&free).is_some_and(|(step, _)| step.0 * step.1 != 0) {
        (
            "taken-unchecked",
            TAKEN,
            "The walk goes round one wrapped diagonal and writes over its own numbers: the step down \
             from a taken cell never happens."
                .into(),
        )
    } else if got.iter().flatten().any(|&value| value as usize == n * n + 1)
        && departures.is_empty()
    {
        (
            "one-number-too-many",
            RULE,
            "The walk goes on to n² + 1, which overwrites another number.".into(),
        )
    } else if departures.is_empty() && missing.is_empty() {
        (
            "start-cell",
            RULE,
            "Every step follows the rule, but the 1 is not in the middle of the top row, at row 0 and \
             column `n / 2`."
                .into(),
        )
    } else if let Some((_, words)) = direction(&free).filter(|(step, _)| *step != UP_RIGHT) {
        if direction(&free)?.0 == DOWN {
            (
                "always-steps-down",
                TAKEN,
                "The walk steps down even when the cell up and to the right is free: the test for \
                 \"taken\" is reversed, or looks at another cell."
                    .into(),
            )
        } else {
            (
                "walk-direction",
                RULE,
                format!(
                    "The usual step goes {words}, not up and to the right; row 0 is at the top."
                ),
            )
        }
    } else if missing.first() == Some(&1)
        && departures.len() <= n
        && got[0][n / 2] as usize > n
        && walk.cell(2) == Some(target(n, UP_RIGHT, (0, n / 2)))
    {
        (
            "first-number-lost",
            RULE,
            "The 1 is missing and its cell holds a later number: it is never written, or its cell \
             does not count as taken."
                .into(),
        )
    } else if all_depart(&|stride| walk.is_blocked(stride)) {
        match direction(&blocked) {
            Some(((0, 1), _)) => (
                "steps-down-from-taken-cell",
                TAKEN,
                "When the cell is taken, the number goes to the right of the last one, which is below \
                 the taken cell: it belongs below the last number, in that number's own column."
                    .into(),
            ),
            Some((DOWN, _)) if all_depart(&|stride| stride.from == (0, n - 1)) => (
                "corner-step",
                WRAPPING,
                "Only the step from the top right corner is wrong: both coordinates wrap there, and \
                 lead to a taken cell."
                    .into(),
            ),
            Some((step, words)) if step != DOWN => (
                "fallback-direction",
                TAKEN,
                format!("When the cell is taken the walk goes {words}, but it should go straight down from the last number."),
            ),
            _ => (
                "fallback-wrong",
                TAKEN,
                "The walk leaves the rule only where the cell is taken: from there it should go one \
                 row down from the last number, in the same column."
                    .into(),
            ),
        }
    } else if departures.first().is_some_and(|stride| stride.from.0 == 0 || stride.from.1 + 2 >= n)
        && !walk.is_blocked(&departures[0])
    {
        (
            "walk-wraps-wrongly",
            WRAPPING,
            "The walk first leaves the rule at an edge: above the top row is the bottom row, right \
             of the last column is column 0, and the other coordinate still takes its step."
                .into(),
        )
    } else if departures
        .first()
        .is_some_and(|stride| !walk.is_blocked(stride) && walk.goes(stride, DOWN))
    {
        (
            "steps-down-too-soon",
            TAKEN,
            "The walk steps down although the cell up and to the right is free: that step is only \
             for a taken cell, which comes after n, 2n, 3n and so on."
                .into(),
        )
    } else {
        return None;
    };
    Some(Cause::new(name, section, sentence))
}

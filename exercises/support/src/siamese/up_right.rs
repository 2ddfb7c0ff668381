use super::{DIRECTIONS, RULE, UP_RIGHT, WRAPPING, leads, target};
use crate::square::{self, Cell, MAX_DRAWN};
use crate::stops;
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct UpRight;

/// The order, the row and the column.
type Start = (usize, usize, usize);

impl UpRight {
    /// Every cell of the squares of these orders.
    pub fn sweep(orders: impl IntoIterator<Item = usize>) -> Vec<(Start, ())> {
        let cells = |n: usize| square::cells(n).map(move |(row, column)| ((n, row, column), ()));
        orders.into_iter().flat_map(cells).collect()
    }
}

fn right_cell(&(n, row, column): &Start) -> Cell {
    target(n, UP_RIGHT, (row, column))
}

fn on_top(&(_, row, _): &Start) -> bool {
    row == 0
}

fn on_right(&(n, _, column): &Start) -> bool {
    column == n - 1
}

impl Judge for UpRight {
    const FUNCTION: &str = "up_right";
    const SECTION: &str = WRAPPING;
    type Input = Start;
    type Output = Cell;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        let (n, row, column) = case.input;
        leads(n, UP_RIGHT, (row, column), case.got)
    }

    fn wanted(start: &Start, _: &()) -> String {
        format!("{:?}", right_cell(start))
    }

    fn picture(case: &Case<Self>) -> String {
        let (n, row, column) = case.input;
        let wanted = right_cell(&case.input);
        if !(2..=MAX_DRAWN).contains(&n) {
            return String::new();
        }
        let mark = |cell| match cell {
            _ if cell == (row, column) => " S",
            _ if cell == wanted => " W",
            _ if cell == case.got => " x",
            _ => " .",
        };
        let lines = (0..n).map(|r| (0..n).map(|c| mark((r, c))).collect::<String>() + "\n");
        let answer = match case.got {
            (r, c) if r >= n || c >= n => "your answer is outside the square",
            got if got == (row, column) => "your answer is S again",
            _ => "x is your answer",
        };
        format!("{}S is the start and W the wanted cell; {answer}.", lines.collect::<String>())
    }

    fn probes() -> Vec<(Start, ())> {
        UpRight::sweep([5, 3, 4, 7, 6, 1])
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        // A slip in the direction shows in the middle of the square, where nothing wraps.
        let is_inner = |&(n, r, c): &Start| (1..n - 1).contains(&r) && (1..n - 1).contains(&c);
        let inner = || evidence.answers().filter(|case| is_inner(&case.input));
        let goes = |step| {
            inner().next().is_some()
                && inner().all(|c| leads(c.input.0, step, (c.input.1, c.input.2), c.got))
        };
        if inner().all(|case| (case.got.1, case.got.0) == right_cell(&case.input)) {
            let sentence = "The right cell comes back as (column, row), but the row goes first.";
            return Some(Cause::new("step-pair-swapped", RULE, sentence));
        }
        if let Some((_, words)) = DIRECTIONS[1..].iter().find(|(step, _)| goes(*step)) {
            let sentence = format!(
                "The step goes {words}: row 0 is at the top, so up makes the row smaller, and \
                 right makes the column larger."
            );
            return Some(Cause::new("step-direction", RULE, sentence));
        }

        let only = |feature: &dyn Fn(&Case<Self>) -> bool| evidence.wrong.iter().all(feature);
        let right_somewhere =
            |feature: fn(&Start) -> bool| evidence.right.iter().any(|c| feature(&c.input));
        let ((n, row, column), wanted) = (case.input, right_cell(&case.input));
        // Each coordinate is judged by itself, so that a slip in one does not hide in the other.
        let rows = |is: &dyn Fn(&Case<Self>) -> bool| {
            only(&|c| c.got.0 == right_cell(&c.input).0 || is(c))
        };
        let columns = |is: &dyn Fn(&Case<Self>) -> bool| {
            only(&|c| c.got.1 == right_cell(&c.input).1 || is(c))
        };

        let (name, sentence) = if only(&|c| on_top(&c.input) && on_right(&c.input))
            && !only(&|c| c.input.0 == 1)
        {
            (
                "corner-wraps-once",
                "Only the top right corner is wrong: there the row and the column both wrap, so \
                 neither test may exclude the other, and the corner needs no rule of its own.",
            )
        } else if only(&|c| c.input.0 % 2 == 0)
            && right_somewhere(|start| start.0 % 2 == 1)
            && only(&|c| c.got.0 == right_cell(&c.input).0 || !on_top(&c.input))
        {
            (
                "step-needs-odd-order",
                "It is wrong only for even orders, but the step is the same in a square of any order.",
            )
        } else if case.got.0 != wanted.0 && row == 0 && rows(&|c| on_top(&c.input)) {
            if rows(&|c| c.got.0 == 0) {
                (
                    "row-stops-at-top",
                    "From the top row it stays in row 0, as `saturating_sub` would; it should come \
                     in again at the bottom, in row n - 1.",
                )
            } else if rows(&|c| c.got.0 == usize::MAX % c.input.0) {
                (
                    "row-wraps-at-usize",
                    "From the top row it lands in row `usize::MAX % n`: -1 becomes a huge `usize` \
                     before the `% n`, so add n before subtracting 1.",
                )
            } else if case.got.0 > usize::MAX / 2 || case.got.0 == u32::MAX as usize {
                (
                    "row-stays-negative",
                    "From the top row the row becomes -1, and then a huge `usize`: Rust's `%` keeps \
                     the minus sign, so add n first or use `rem_euclid`.",
                )
            } else if rows(&|c| c.got.0 == c.input.0) {
                (
                    "row-wraps-to-n",
                    "From the top row it goes to row n, but the bottom row is n - 1.",
                )
            } else {
                (
                    "row-wrap-wrong",
                    "The row is wrong only from the top row, from where it should wrap to n - 1.",
                )
            }
        } else if case.got.1 != wanted.1 && column == n - 1 && columns(&|c| on_right(&c.input)) {
            if columns(&|c| c.got.1 == c.input.0) {
                (
                    "column-not-wrapped",
                    "From the last column, n - 1, it goes on to column n, which does not exist; it \
                     should come in again at column 0.",
                )
            } else {
                (
                    "column-wrap-wrong",
                    "The column is wrong only from the last column, n - 1, from where it should wrap to 0.",
                )
            }
        } else if case.got.1 != wanted.1 && columns(&|c| c.input.2 + 2 >= c.input.0) {
            (
                "column-wraps-early",
                "The column wraps one step early, as if the square had n - 1 columns: column n - 1 \
                 is still inside, and only n wraps to 0.",
            )
        } else if case.got.0 != wanted.0 && rows(&|c| c.input.1 <= 1) {
            (
                "row-wraps-early",
                "The row wraps one step early, as if rows counted from 1: row 0 is still inside, \
                 and only a step up from it wraps to n - 1.",
            )
        } else if only(&|c| on_top(&c.input) || on_right(&c.input)) {
            (
                "wrap-drops-other-move",
                "When one coordinate wraps, the other goes wrong: they move separately, and each \
                 still takes its own step.",
            )
        } else if only(&|c| c.input.0 > 100) {
            return Some(crate::construction::too_narrow());
        } else if rows(&|_| false) || columns(&|_| false) {
            let (wrong, by) =
                if case.got.0 == wanted.0 { ("column", "grow") } else { ("row", "shrink") };
            let sentence = format!(
                "Only the {wrong} is wrong, even away from the edges: it must {by} by exactly 1, \
                 and a `% n` wraps a whole sum only if that is in brackets."
            );
            return Some(Cause::new("one-coordinate-wrong", WRAPPING, sentence));
        } else {
            return None;
        };
        Some(Cause::new(name, WRAPPING, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let only = |feature: fn(&Start) -> bool| evidence.stopped.iter().all(|s| feature(&s.input));
        let (name, sentence) = if stop.fault.says("subtract with overflow") && only(on_top) {
            (
                "row-below-zero",
                "It fails only in the top row, where `row - 1` goes below zero before anything can \
                 wrap it: add n first, or test for row 0.",
            )
        } else if stop.fault.says("subtract with overflow") && only(|start| start.2 == 0) {
            (
                "column-decreased",
                "It fails only in column 0, so 1 is taken from the column; to the right the column \
                 grows, and it is the row that shrinks.",
            )
        } else {
            return stops::on_tiny_input(&stop.fault);
        };
        Some(Cause::new(name, WRAPPING, sentence))
    }
}

//! How each function is checked. The right answers are recorded in `answers.txt`, and the
//! sentence for each cause is in `causes.toml`.

mod squares;

pub use squares::Siamese;

use kit::{Case, Check, Evidence, Rule, StopRule};
use support::square::{self, Cell, MAX_DRAWN};

pub struct UpRight;

/// The order, the row and the column.
type Start = (usize, usize, usize);

/// Every cell of the squares of these orders.
pub fn every_cell(orders: impl IntoIterator<Item = usize>) -> Vec<Start> {
    let cells = |n: usize| square::cells(n).map(move |(row, column)| (n, row, column));
    orders.into_iter().flat_map(cells).collect()
}

impl Check for UpRight {
    const FUNCTION: &str = "up_right";
    const SECTION: &str = "siamese.html#wrapping-around";
    type Input = Start;
    type Output = Cell;

    const RULES: &[Rule<Self>] = &[
        ("same-cell-for-most-inputs", |case, all| {
            all.wrong.len() > all.right.len() && all.wrong.iter().all(|c| c.got == case.got)
        }),
        ("type-too-narrow", |_, all| all.wrong_only_when(|c| c.input.0 > 100)),
        ("corner-wraps-once", |_, all| all.wrong_only_when(|c| on_top(c) && on_right(c))),
        ("step-for-order-five", |_, all| {
            all.wrong_only_when(|c| c.input.0 != 5) && all.wrong.iter().any(|c| c.input.0 == 4)
        }),
        ("row-wrap-wrong", |case, all| only(bad_row, on_top, case, all)),
        ("column-wrap-wrong", |case, all| only(bad_column, on_right, case, all)),
        ("row-wraps-early", |case, all| only(bad_row, |c| c.input.1 <= 1, case, all)),
        ("column-wraps-early", |case, all| {
            only(bad_column, |c| c.input.2 + 2 >= c.input.0, case, all)
        }),
        ("wrap-drops-other-move", |_, all| all.wrong_only_when(|c| on_top(c) || on_right(c))),
        // Nothing wraps in the centre of a square.
        ("row-step-wrong", |_, all| all.answers().any(|c| c.input == (7, 3, 3) && bad_row(c))),
        ("column-step-wrong", |_, all| {
            all.answers().any(|c| c.input == (7, 3, 3) && bad_column(c))
        }),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("row-below-zero", |stop, all| {
            stop.fault.says("subtract") && all.stops_exactly_when(|start| start.1 == 0)
        }),
        ("column-decreased", |stop, all| {
            stop.fault.says("subtract") && all.stops_exactly_when(|start| start.2 == 0)
        }),
    ];

    fn probes(_: &Start) -> Vec<Start> {
        every_cell([4, 5, 7])
    }

    fn picture(case: &Case<Self>) -> String {
        let (n, row, column) = case.input;
        if !(2..=MAX_DRAWN).contains(&n) {
            return String::new();
        }
        let mark = |cell| match cell {
            _ if cell == (row, column) => " S",
            _ if Some(&cell) == case.wanted.get() => " W",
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
}

type Feature = fn(&Case<UpRight>) -> bool;

/// Whether `case` has the `fault`, and no answer has it except at the `place`.
fn only(fault: Feature, place: Feature, case: &Case<UpRight>, all: &Evidence<UpRight>) -> bool {
    fault(case) && all.always(|c| !fault(c) || place(c)) && all.answers().any(|c| !place(c))
}

fn on_top(case: &Case<UpRight>) -> bool {
    case.input.1 == 0
}

fn on_right(case: &Case<UpRight>) -> bool {
    case.input.2 == case.input.0 - 1
}

fn bad_row(case: &Case<UpRight>) -> bool {
    case.wanted.get().is_some_and(|wanted| wanted.0 != case.got.0)
}

fn bad_column(case: &Case<UpRight>) -> bool {
    case.wanted.get().is_some_and(|wanted| wanted.1 != case.got.1)
}

//! How each function is checked. The right answers are recorded in `answers.txt`, and the
//! sentence for each cause is in `causes.toml`.

mod squares;

pub use squares::{ByTheRule, Magic};

use kit::{Case, Check, Evidence, Recorded, Rule, StopRule};
use support::square::Cell;

pub struct Complement;

/// Every number of the squares of these orders.
pub fn every_number(orders: impl IntoIterator<Item = usize>) -> Vec<(usize, u32)> {
    let numbers = |n: usize| (1..=(n * n) as u32).map(move |x| (n, x));
    orders.into_iter().flat_map(numbers).collect()
}

impl Check for Complement {
    const FUNCTION: &str = "complement";
    const SECTION: &str = "complements.html#the-complement";
    type Input = (usize, u32);
    type Output = u32;

    const RULES: &[Rule<Self>] = &[
        ("type-too-narrow", |_, all| {
            all.wrong_only_when(|c| c.input.0 > 15) && all.stopped.iter().all(|s| s.input.0 > 15)
        }),
        ("same-number-for-most-inputs", |case, all| {
            all.wrong.len() > 30 && all.wrong.iter().all(|c| c.got == case.got)
        }),
        ("complement-sum-wrong", |case, all| {
            let sum = |c: &Case<Self>| u64::from(c.got) + u64::from(c.input.1);
            let same_order = || all.answers().filter(|c| c.input.0 == case.input.0);
            same_order().count() > 3 && same_order().all(|c| sum(c) == sum(case))
        }),
    ];

    fn probes(_: &(usize, u32)) -> Vec<(usize, u32)> {
        every_number([3, 4, 5, 8])
    }

    fn wanted(&(_, x): &(usize, u32), wanted: &Recorded<u32>) -> String {
        let words = |other: &u32| format!("{other}, as {x} and {other} add up to {}", x + other);
        wanted.get().map(words).unwrap_or_default()
    }
}

pub struct OnBlockDiagonal;

/// Every cell whose row and column are both among `indices`.
pub fn every_cell(indices: impl Iterator<Item = usize> + Clone) -> Vec<Cell> {
    let row = |row| indices.clone().map(move |column| (row, column));
    indices.clone().flat_map(row).collect()
}

impl Check for OnBlockDiagonal {
    const FUNCTION: &str = "on_block_diagonal";
    const SECTION: &str = "complements.html#the-block-diagonals";
    type Input = Cell;
    type Output = bool;

    const RULES: &[Rule<Self>] = &[
        ("blocks-not-repeated", |_, all| {
            all.wrong_only_when(|c| is_past_first_block(&c.input))
                && all.stopped.iter().all(|stop| is_past_first_block(&stop.input))
        }),
        ("block-cells-missing", |_, all| repeats(all) && all.wrong_only_when(|c| !c.got)),
        ("block-cells-extra", |_, all| repeats(all) && all.wrong_only_when(|c| c.got)),
        ("block-pattern-wrong", |_, all| repeats(all)),
        ("blocks-differ", |_, all| !repeats(all)),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[("blocks-not-reduced", |_, all| {
        all.stopped.iter().all(|stop| is_past_first_block(&stop.input)) && !all.right.is_empty()
    })];

    fn probes(_: &Cell) -> Vec<Cell> {
        every_cell(0..12)
    }

    fn picture(case: &Case<Self>) -> String {
        let (row, column) = within_block(case.input);
        let mark = |cell| if cell == (row, column) { " x" } else { " ." };
        let lines = (0..4).map(|r| (0..4).map(|c| mark((r, c))).collect::<String>() + "\n");
        let block: String = lines.collect();
        format!("{block}Within its block, the cell x is in row {row} and column {column}.")
    }
}

fn within_block((row, column): Cell) -> Cell {
    (row % 4, column % 4)
}

fn is_past_first_block(&cell: &Cell) -> bool {
    within_block(cell) != cell
}

/// Whether no answer differs from the answer for the same cell of the first block.
fn repeats(all: &Evidence<OnBlockDiagonal>) -> bool {
    let in_first = |cell| all.answers().find(|first| first.input == within_block(cell));
    all.always(|case| in_first(case.input).is_none_or(|first| first.got == case.got))
}

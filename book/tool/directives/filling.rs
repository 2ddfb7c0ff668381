//! Directives that compare ways of searching for magic squares.
//!
//! The reference solution knows only the fastest way and counts nothing, so the chapter's
//! pseudocode is run here, and its answers are checked against the solution's.

use super::Call;
use super::boards::captioned;
use super::quantities::with_commas;
use super::squares::read_square;
use crate::draw::square::{self, Rows};
use crate::draw::{self, row_of};
use anyhow::{Context, Result, bail, ensure};

/// The step at which each cell of an empty square is filled, with the forced cells marked.
pub fn order(call: &Call) -> Result<String> {
    let n = call.number(3..=5)?;
    let mut steps = vec![vec![0; n]; n];
    let plan = match call.word("`rows` or `lines`")?.as_str() {
        "rows" => plan(&steps, Order::Rows),
        "lines" => plan(&steps, Order::FullestLine),
        other => bail!("`{other}` is neither `rows` nor `lines`"),
    };
    let mut marks = String::new();
    for (step, cell) in (1..).zip(plan) {
        steps[cell.row][cell.column] = step;
        if cell.lines.iter().any(|line| line.is_full) {
            marks += &draw::tile("marked", draw::cell(cell.row, cell.column));
        }
    }
    Ok(row_of(&[captioned(call, &square::picture(&steps, &marks, false))]))
}

/// How many numbers each search tries in completing a square.
pub fn costs(call: &Call) -> Result<String> {
    let board = read_square(call)?;
    let n = board.len();
    ensure!(n <= 4, "the plain search is too slow above order 4");
    let mut completions = 0;
    magic_search::completions(&board, &mut |_| completions += 1);

    let mut table = "| Search | Numbers tried | Squares found |\n|---|--:|--:|\n".to_owned();
    for (name, order, forces) in [
        ("Plain", Order::Rows, false),
        ("Forced cells, row by row", Order::Rows, true),
        ("Forced cells, fullest line first", Order::FullestLine, true),
    ] {
        let mut search = Search::new(&board, forces);
        search.fill(&plan(&board, order));
        ensure!(search.found == completions, "`{name}` disagrees with the reference solution");
        table += &format!("| {name} | {} | {completions} |\n", with_commas(search.tried));
    }
    Ok(table)
}

/// The subtractions that finish a square in which every empty cell is forced.
pub fn forced(call: &Call) -> Result<String> {
    let mut board = read_square(call)?;
    let n = board.len();
    let constant = magic_constant::magic_constant(n as u64);
    let mut table = "| Cell | Completes | Must hold |\n|---|---|---|\n".to_owned();
    for Cell { row, column, lines } in plan(&board, Order::FullestLine) {
        let line = lines.iter().find(|line| line.is_full).context("a cell is not forced")?;
        let name = match line.index {
            index if index < n => format!("row {row}"),
            index if index < 2 * n => format!("column {column}"),
            index if index == 2 * n => "the main diagonal".to_owned(),
            _ => "the anti-diagonal".to_owned(),
        };
        let sum = magic_constant::line_sums(&board)[line.index];
        let number = constant.checked_sub(sum).context("a line's sum is too large")?;
        board[row][column] = number as u32;
        table += &format!("| ({row}, {column}) | {name} | {constant} − {sum} = {number} |\n");
    }
    ensure!(magic_constant::is_magic(&board), "the forced numbers do not make a magic square");
    Ok(table)
}

#[derive(Clone, Copy)]
enum Order {
    Rows,
    FullestLine,
}

struct Cell {
    row: usize,
    column: usize,
    lines: Vec<Line>,
}

struct Line {
    /// Its place in `line_sums`.
    index: usize,
    /// Whether it is full once this cell is filled.
    is_full: bool,
}

fn plan(board: &Rows, order: Order) -> Vec<Cell> {
    let n = board.len();
    let through = |(row, column): (usize, usize)| -> Vec<usize> {
        let diagonals =
            [(row == column).then_some(2 * n), (row + column == n - 1).then_some(2 * n + 1)];
        [row, n + column].into_iter().chain(diagonals.into_iter().flatten()).collect()
    };
    let mut waiting: Vec<_> = square::cells(n).filter(|&(r, c)| board[r][c] == 0).collect();
    let mut plan = Vec::new();
    while !waiting.is_empty() {
        let empty = |line| waiting.iter().filter(|&&cell| through(cell).contains(&line)).count();
        let rank = |cell| (through(cell).into_iter().map(empty).min(), through(cell).len() == 2);
        let next = match order {
            Order::Rows => 0,
            Order::FullestLine => (0..waiting.len()).min_by_key(|&i| rank(waiting[i])).unwrap_or(0),
        };
        let (row, column) = waiting[next];
        let line = |index| Line { index, is_full: empty(index) == 1 };
        plan.push(Cell {
            row,
            column,
            lines: through((row, column)).into_iter().map(line).collect(),
        });
        waiting.remove(next);
    }
    plan
}

struct Search {
    forces: bool,
    largest: i64,
    used: Vec<bool>,
    /// What each line lacks of the magic constant.
    missing: Vec<i64>,
    tried: u128,
    found: u64,
}

impl Search {
    fn new(board: &Rows, forces: bool) -> Self {
        let largest = board.len().pow(2) as u32;
        let constant = magic_constant::magic_constant(board.len() as u64) as i64;
        let used = (0..=largest).map(|number| board.concat().contains(&number)).collect();
        let sums = magic_constant::line_sums(board);
        let missing = sums.iter().map(|&sum| constant - sum as i64).collect();
        Search { forces, largest: largest.into(), used, missing, tried: 0, found: 0 }
    }

    fn fill(&mut self, cells: &[Cell]) {
        let Some((cell, rest)) = cells.split_first() else {
            self.found += 1;
            return;
        };
        let forced = cell.lines.iter().find(|line| self.forces && line.is_full);
        let candidates = match forced.map(|line| self.missing[line.index]) {
            Some(number) => number.max(1)..=number.min(self.largest),
            None => 1..=self.largest,
        };
        for number in candidates {
            if self.used[number as usize] {
                continue;
            }
            self.tried += 1;
            let obeys = |line: &Line| match line.is_full {
                true => number == self.missing[line.index],
                false => number < self.missing[line.index],
            };
            if cell.lines.iter().all(obeys) {
                self.mark(cell, number, true);
                self.fill(rest);
                self.mark(cell, number, false);
            }
        }
    }

    fn mark(&mut self, cell: &Cell, number: i64, is_placed: bool) {
        self.used[number as usize] = is_placed;
        for line in &cell.lines {
            self.missing[line.index] += if is_placed { -number } else { number };
        }
    }
}

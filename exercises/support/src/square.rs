//! Squares of numbers. A cell is `(row, column)`, both from 0. An answer may have any shape.

use std::fmt;

pub type Square = Vec<Vec<u32>>;
pub type Cell = (usize, usize);

/// The largest order that is drawn.
pub const MAX_DRAWN: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Line {
    Row(usize),
    Column(usize),
    MainDiagonal,
    AntiDiagonal,
}

impl Line {
    pub fn cells(self, n: usize) -> Vec<Cell> {
        let cell = |step| match self {
            Line::Row(row) => (row, step),
            Line::Column(column) => (step, column),
            Line::MainDiagonal => (step, step),
            Line::AntiDiagonal => (step, n - 1 - step),
        };
        (0..n).map(cell).collect()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Line::Row(row) => write!(out, "row {row}"),
            Line::Column(column) => write!(out, "column {column}"),
            Line::MainDiagonal => write!(out, "the main diagonal"),
            Line::AntiDiagonal => write!(out, "the anti-diagonal"),
        }
    }
}

/// The first reason why an answer is not a normal magic square of the order asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Rows { found: usize, n: usize },
    RowLength { row: usize, found: usize, n: usize },
    OutOfRange { cell: Cell, value: u32, n: usize },
    Repeated { cell: Cell, value: u32 },
    Sum { line: Line },
}

impl Flaw {
    /// The cells to mark in a picture of `square`.
    pub fn cells(self, square: &[Vec<u32>]) -> Vec<Cell> {
        match self {
            Flaw::OutOfRange { cell, .. } => vec![cell],
            Flaw::Repeated { cell, value } => {
                let in_row = |(row, values): (usize, &Vec<u32>)| {
                    Some((row, values.iter().position(|&other| other == value)?))
                };
                square.iter().enumerate().find_map(in_row).into_iter().chain([cell]).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Flaw::Rows { found, n } => write!(out, "The number of rows is {found}, not {n}."),
            Flaw::RowLength { row, found, n } => {
                write!(out, "The length of row {row} is {found}, not {n}.")
            }
            Flaw::OutOfRange { cell, value, n } => {
                write!(out, "The cell {cell:?} holds {value}, which is outside 1..={}.", n * n)
            }
            Flaw::Repeated { cell, value } => write!(out, "The cell {cell:?} repeats {value}."),
            Flaw::Sum { line } => write!(out, "The sum of {line} is not the magic constant."),
        }
    }
}

/// The cells of a square of order `n`, in reading order.
pub fn cells(n: usize) -> impl Iterator<Item = Cell> {
    (0..n * n).map(move |index| (index / n, index % n))
}

pub fn has_order(n: usize, square: &[Vec<u32>]) -> bool {
    square.len() == n && square.iter().all(|row| row.len() == n)
}

pub fn flaw(n: usize, square: &[Vec<u32>]) -> Option<Flaw> {
    if square.len() != n {
        return Some(Flaw::Rows { found: square.len(), n });
    }
    if let Some(row) = square.iter().position(|row| row.len() != n) {
        return Some(Flaw::RowLength { row, found: square[row].len(), n });
    }
    let mut seen = vec![false; n * n];
    for (row, values) in square.iter().enumerate() {
        for (column, &value) in values.iter().enumerate() {
            let cell = (row, column);
            match seen.get_mut((value as usize).wrapping_sub(1)) {
                None => return Some(Flaw::OutOfRange { cell, value, n }),
                Some(true) => return Some(Flaw::Repeated { cell, value }),
                Some(unseen) => *unseen = true,
            }
        }
    }
    bad_lines(square).first().map(|&line| Flaw::Sum { line })
}

/// The lines with a wrong sum. The square must have the shape of one.
pub fn bad_lines(square: &[Vec<u32>]) -> Vec<Line> {
    let n = square.len();
    // A line is right if its numbers lie as far above the middle of 1..=n² as below it.
    let above_middle = |value: u32| 2 * i64::from(value) - (n * n + 1) as i64;
    let mut bad = Vec::new();
    let mut check = |line, cell: &dyn Fn(usize) -> u32| {
        bad.extend(((0..n).map(|step| above_middle(cell(step))).sum::<i64>() != 0).then_some(line));
    };
    for (at, row) in square.iter().enumerate() {
        check(Line::Row(at), &|step| row[step]);
        check(Line::Column(at), &|step| square[step][at]);
    }
    check(Line::MainDiagonal, &|step| square[step][step]);
    check(Line::AntiDiagonal, &|step| square[step][n - 1 - step]);
    bad.sort();
    bad
}

/// The top left corner of any answer, with the `marked` cells in brackets.
pub fn grid(square: &[Vec<u32>], marked: &[Cell]) -> Vec<String> {
    let width = cell_width(square);
    let row_text = |(row, values): (usize, &Vec<u32>)| {
        let cell = |(column, value): (usize, &u32)| match marked.contains(&(row, column)) {
            true => format!("{:>width$}", format!("[{value}]")),
            false => format!("{:>width$}", format!("{value} ")),
        };
        let cells: String = values.iter().enumerate().take(MAX_DRAWN).map(cell).collect();
        cells + if values.len() > MAX_DRAWN { " ..." } else { "" }
    };
    square.iter().enumerate().take(MAX_DRAWN).map(row_text).collect()
}

/// A square of up to `MAX_DRAWN` rows with its sums in the margins,
/// and a `*` on each that is not the magic constant.
pub fn grid_with_sums(square: &[Vec<u32>], marked: &[Cell]) -> Vec<String> {
    let (n, width) = (square.len(), cell_width(square));
    let bad = bad_lines(square);
    let margin = |line, cell: &dyn Fn(usize) -> u32| {
        let sum: u64 = (0..n.min(MAX_DRAWN)).map(|step| u64::from(cell(step))).sum();
        format!("{sum}{}", if bad.contains(&line) { '*' } else { ' ' })
    };
    let mut lines = grid(square, marked);
    for (row, line) in lines.iter_mut().enumerate() {
        *line += &format!("| {}", margin(Line::Row(row), &|step| square[row][step]));
    }
    lines.push(format!("{}+", "-".repeat(n * width)));
    let column = |j| format!("{:>width$}", margin(Line::Column(j), &|step| square[step][j]));
    lines.push((0..n).map(column).collect());
    let main = margin(Line::MainDiagonal, &|step| square[step][step]);
    let anti = margin(Line::AntiDiagonal, &|step| square[step][n - 1 - step]);
    lines.push(format!("main diagonal {main}  anti-diagonal {anti}"));
    lines
}

/// An answer that should be a magic square of order `n`, and the first thing wrong with it.
pub fn picture(n: usize, square: &[Vec<u32>]) -> String {
    let flaw = flaw(n, square);
    let marked = flaw.map(|flaw| flaw.cells(square)).unwrap_or_default();
    let mut lines = match square.len() {
        0 => Vec::new(),
        1..=MAX_DRAWN if has_order(square.len(), square) => grid_with_sums(square, &marked),
        1..=MAX_DRAWN => grid(square, &marked),
        _ => Vec::new(),
    };
    lines.extend(flaw.map(|flaw| flaw.to_string()));
    lines.join("\n")
}

/// Wide enough for any drawn value in brackets, and for a column's sum.
fn cell_width(square: &[Vec<u32>]) -> usize {
    let drawn = square.iter().take(MAX_DRAWN).flat_map(|row| row.iter().take(MAX_DRAWN));
    let largest_sum = u64::from(*drawn.max().unwrap_or(&0)) * square.len().min(MAX_DRAWN) as u64;
    largest_sum.to_string().len() + 2
}

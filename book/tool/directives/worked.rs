//! The tables of the chapters' worked examples, with the reference solutions doing the arithmetic.

use super::Call;
use super::boards::{read_board, whole};
use super::squares::read_square;
use crate::draw::{signed, square};
use anyhow::{Context, Result};

/// Why each square of the next row is safe or attacked.
pub fn next_row(call: &Call) -> Result<String> {
    let n = call.number(1..=10)?;
    let placed = read_board(call)?;
    let taken: Vec<_> = placed.iter().enumerate().map(|(k, &j)| queens::diagonals(k, j)).collect();
    let mut table = "| Column j | j − k | j + k | Verdict |\n|--:|--:|--:|---|\n".to_owned();
    for column in 1..=n {
        let (difference, sum) = queens::diagonals(placed.len(), column);
        let clashes = [
            ("column", placed.contains(&column)),
            ("difference", taken.iter().any(|names| names.0 == difference)),
            ("sum", taken.iter().any(|names| names.1 == sum)),
        ];
        let names: Vec<_> = clashes.iter().filter(|clash| clash.1).map(|clash| clash.0).collect();
        let verdict = match queens::is_safe(&placed, column) {
            true => "**safe**".to_owned(),
            false => format!("{} taken", names.join(" and ")),
        };
        table += &format!("| {column} | {} | {sum} | {verdict} |\n", signed(difference));
    }
    Ok(table)
}

/// Where a quarter turn takes each queen.
pub fn turn(call: &Call) -> Result<String> {
    let placed = read_board(call)?;
    let turned = symmetry::rotate(whole(&placed)?);
    let mut table = "| From (k, j) | To |\n|---|---|\n".to_owned();
    for (row, &column) in placed.iter().enumerate() {
        table += &format!("| ({row}, {column}) | ({}, {}) |\n", column - 1, turned[column - 1]);
    }
    Ok(table)
}

/// The moves of the siamese walk from 2 to a given number.
pub fn walk(call: &Call) -> Result<String> {
    let n = call.number(3..=9)?;
    let rows = siamese::siamese(n).context("the order must be odd")?;
    let mut path: Vec<_> = square::cells(n).collect();
    path.sort_by_key(|&(row, column)| rows[row][column]);
    let mut table = "| Number | Up and right | So it goes in |\n|--:|---|---|\n".to_owned();
    for number in 2..=call.number(2..=n * n)? {
        let (from, to) = (path[number - 2], path[number - 1]);
        let (row, column) = siamese::up_right(n, from.0, from.1);
        let story = if (row, column) != to {
            format!("holds the {}: go below the {}", rows[row][column], number - 1)
        } else if from.0 == 0 {
            "is above the top: come in at the bottom".to_owned()
        } else if column == 0 {
            "is past the right edge: come in at the left".to_owned()
        } else {
            "is free".to_owned()
        };
        table += &format!("| {number} | {story} | {to:?} |\n");
    }
    Ok(table)
}

/// The line sums of some named 2 x 2 blocks, such as `L 4 1 / 2 3`.
pub fn block_sums(call: &Call) -> Result<String> {
    let mut table = "| Letter | Rows | Columns | Main diagonal | Anti-diagonal |\n".to_owned();
    table += "|---|--:|--:|--:|--:|\n";
    while let Some(letter) = call.next_if(|_| true) {
        let sums = magic_constant::line_sums(&read_square(call)?);
        let [top, bottom, left, right, main, anti] =
            *sums.as_array().context("a block has two rows")?;
        table += &format!("| {letter} | {top}, {bottom} | {left}, {right} | {main} | {anti} |\n");
    }
    Ok(table)
}

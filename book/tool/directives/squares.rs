//! Directives about magic squares.

use super::Call;
use super::boards::{captioned, gallery};
use super::call::{parse_number, parse_pair};
use crate::draw::square::{self, Rows};
use crate::draw::{self, figure, row_of};
use anyhow::{Context, Result, bail, ensure};
use std::sync::OnceLock;

const LARGEST_ORDER: usize = 16;

pub fn square(call: &Call) -> Result<String> {
    let rows = read_square(call)?;
    let n = rows.len();
    let mut under = if call.flag("mask") { square::mask(n) } else { String::new() };
    for pair in call.option("mark").unwrap_or_default().split_whitespace() {
        let (row, column) = parse_pair(pair, 0..=n - 1, 0..=n - 1)?;
        under += &draw::tile("marked", draw::cell(row, column));
    }
    Ok(row_of(&[captioned(call, &square::picture(&rows, &under, call.flag("sums")))]))
}

pub fn magic_squares(call: &Call) -> Result<String> {
    let squares = all_squares(call.number(1..=3)?);
    Ok(gallery(call, squares.iter().map(|rows| figure(&square::picture(rows, "", false), ""))))
}

/// Reads each block's letter off the reference solution's square.
pub fn lux(call: &Call) -> Result<String> {
    let n = call.number(6..=18)?;
    ensure!(n % 4 == 2, "the order must be 6, 10, 14 or 18");
    let rows = any_order_square(n)?;
    let mut shapes = String::new();
    let mut label = format!("The blocks of a square of order {n}, by rows:");
    for (row, column) in square::cells(n / 2) {
        let rank =
            |down: usize, right: usize| (rows[2 * row + down][2 * column + right] - 1) % 4 + 1;
        let letter = match [rank(0, 0), rank(0, 1), rank(1, 0), rank(1, 1)] {
            [4, 1, 2, 3] => 'L',
            [1, 4, 2, 3] => 'U',
            [1, 4, 3, 2] => 'X',
            _ => bail!("the reference solution does not follow the LUX method"),
        };
        shapes += &draw::tile(&format!("letter-{letter}"), draw::cell(row, column));
        shapes += &draw::text("number", draw::cell(row, column), letter);
        label += &format!(" {letter}");
    }
    Ok(row_of(&[captioned(call, &square::frame(n / 2, &label, square::Margin::None, &shapes, ""))]))
}

/// Every magic square of an order up to 4, sorted. Each order is searched once for the book.
pub fn all_squares(n: usize) -> &'static [Rows] {
    static FOUND: [OnceLock<Vec<Rows>>; 4] = [const { OnceLock::new() }; 4];
    FOUND[n - 1].get_or_init(|| {
        let mut squares = magic_search::all_squares(n);
        squares.sort();
        squares
    })
}

/// Reads `8 1 6 / 3 5 7 / 4 9 2`, or a method and an order such as `siamese 5`.
pub fn read_square(call: &Call) -> Result<Rows> {
    let order = || call.number(1..=LARGEST_ORDER);
    match call.next_if(|word| word.starts_with(char::is_alphabetic)).as_deref() {
        Some("siamese") => siamese::siamese(order()?).context("the order must be odd"),
        Some("complements") => {
            complements::doubly_even(order()?).context("4 must divide the order")
        }
        Some("any-order") => any_order_square(order()?),
        Some("counting") => Ok(square::counting(order()?)),
        Some(other) => bail!("`{other}` is not siamese, complements, any-order or counting"),
        None => read_rows(call),
    }
}

fn any_order_square(n: usize) -> Result<Rows> {
    any_order::magic_square(n).context("there is no magic square of that order")
}

fn read_rows(call: &Call) -> Result<Rows> {
    let mut rows = Vec::new();
    let mut row = Vec::new();
    while let Some(word) = call.next_if(|word| !word.starts_with(char::is_alphabetic)) {
        match word.as_str() {
            "/" => rows.push(std::mem::take(&mut row)),
            _ => row.push(parse_number(&word, 0..=999)? as u32),
        }
    }
    rows.push(row);
    ensure!(
        rows.iter().all(|row| row.len() == rows.len()),
        "give n rows of n numbers, with / between"
    );
    Ok(rows)
}

//! Directives about queens.

use super::Call;
use super::call::{parse_number, parse_pair};
use super::code::fenced;
use crate::draw::board::{self, Square, spaced};
use crate::draw::{self, figure, row_of};
use crate::play;
use anyhow::{Context, Result, bail, ensure};
use queens::Step;

const LARGEST_SEARCH: usize = 10;
const LARGEST_BOARD: usize = 12;

pub fn placement(call: &Call) -> Result<String> {
    Ok(format!("`{}`", spaced(&read_board(call)?)))
}

pub fn solution_lines(call: &Call) -> Result<String> {
    let solutions = queens::all_solutions(call.number(1..=LARGEST_SEARCH)?);
    let count = call.number(1..=solutions.len())?;
    let lines: Vec<String> =
        (1..=count).map(|number| queens::format_solution(number, &solutions[number - 1])).collect();
    Ok(fenced("text", &lines.join("\n")))
}

pub fn trace(call: &Call) -> Result<String> {
    let mut table = "| Row k | Columns rejected | Then | Board |\n|--:|---|---|---|\n".to_owned();
    let mut rejected = Vec::new();
    let mut placed = Vec::new();
    for step in queens::trace(call.number(1..=7)?) {
        let (row, action) = match step {
            Step::Reject { column, .. } => {
                rejected.push(column);
                continue;
            }
            Step::Place { row, column } => {
                placed.push(column);
                (row, format!("place in column {column}"))
            }
            // It is the row below that has run out of columns.
            Step::Undo { row, .. } => {
                placed.pop();
                (row + 1, format!("no column left: lift the queen of row {row}"))
            }
        };
        let board =
            if placed.is_empty() { "empty".into() } else { format!("`{}`", spaced(&placed)) };
        table += &format!("| {row} | {} | {action} | {board} |\n", spaced(&rejected));
        rejected.clear();
    }
    Ok(table)
}

pub fn board(call: &Call) -> Result<String> {
    let mut placed = read_board(call)?;
    let least = placed.iter().copied().fold(placed.len().max(1), usize::max);
    let n = call.option("n").map_or(Ok(least), |n| parse_number(&n, least..=LARGEST_BOARD))?;
    let turns = call.option("turns").map_or(Ok(0), |turns| parse_number(&turns, 0..=4))?;
    let mirror = call.flag("mirror");
    if turns > 0 || mirror {
        placed = board::image(whole(&placed)?, turns, mirror);
    }
    Ok(row_of(&[captioned(call, &board::picture(n, &placed, call.flag("attacks")))]))
}

pub fn diagonals(call: &Call) -> Result<String> {
    let n = call.number(1..=LARGEST_BOARD)?;
    let line = match call.word("`difference` or `sum`")?.as_str() {
        "difference" => board::Line::Difference,
        "sum" => board::Line::Sum,
        other => bail!("`{other}` is neither `difference` nor `sum`"),
    };
    let queen = call.option("queen").map(|pair| parse_pair(&pair, 0..=n - 1, 1..=n)).transpose()?;
    let marked = queen.map(|(row, column)| board::through(line, Square { row, column }));

    let mut shapes = String::new();
    for square in board::squares(n) {
        if marked == Some(board::through(line, square)) {
            shapes += &draw::tile(&format!("lit {}", line.class()), square.cell());
        }
        if queen == Some((square.row, square.column)) {
            shapes += &draw::tile("focus", square.cell());
        }
        shapes +=
            &draw::text("on-board", square.cell(), draw::signed(board::through(line, square)));
    }
    let label = format!("A board of {n} rows with the value of {} in each square", line.name());
    Ok(row_of(&[captioned(call, &board::labelled(n, &label, &shapes))]))
}

pub fn fundamental_boards(call: &Call) -> Result<String> {
    let solutions = symmetry::fundamental(&queens::all_solutions(call.number(1..=8)?));
    let figures = solutions.iter().map(|solution| {
        let caption =
            format!("{}<br>{} images", spaced(solution), board::distinct_images(solution));
        figure(&board::thumbnail(solution, ""), &caption)
    });
    Ok(gallery(call, figures))
}

pub fn tree(call: &Call) -> Result<String> {
    Ok(row_of(&[captioned(call, &play::finished_tree(call.number(4..=8)?))]))
}

/// A picture over the call's `caption=`.
pub fn captioned(call: &Call, picture: &str) -> String {
    figure(picture, &html_escape::encode_text(&call.option("caption").unwrap_or_default()))
}

/// Many small figures over one caption.
pub fn gallery(call: &Call, figures: impl Iterator<Item = String>) -> String {
    let figures: String = figures.collect();
    row_of(&[captioned(call, &format!("<div class='gallery'>{figures}</div>"))])
}

/// Reads `2 4 1 3` or `first 8`.
pub fn read_board(call: &Call) -> Result<Vec<usize>> {
    if call.next_if(|word| word == "first").is_some() {
        let n = call.number(1..=LARGEST_SEARCH)?;
        return queens::first_solution(n).with_context(|| format!("{n} queens have no solution"));
    }
    let words = std::iter::from_fn(|| call.next_if(|word| word.parse::<usize>().is_ok()));
    words.map(|word| parse_number(&word, 1..=LARGEST_BOARD)).collect()
}

pub fn whole(placed: &[usize]) -> Result<&[usize]> {
    let is_whole = !placed.is_empty() && (1..=placed.len()).all(|column| placed.contains(&column));
    ensure!(is_whole, "only a board with a queen in every row and column has images");
    Ok(placed)
}

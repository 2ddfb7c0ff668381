//! Squares of numbers, and their line sums.

pub use support::draw::square::*;

use super::{cell, text, tile};

/// The square's numbers over the shapes in `under`. A cell that holds 0 stays empty.
pub fn picture(rows: &[Vec<u32>], under: &str, with_sums: bool) -> String {
    let filled = cells(rows.len()).filter(|&(row, column)| rows[row][column] != 0);
    let mut over: String =
        filled.map(|(row, column)| text("number", cell(row, column), rows[row][column])).collect();
    let mut label = describe(rows);
    if with_sums {
        over += &sums(rows).concat();
        let sums = magic_constant::line_sums(rows);
        label += &format!(". Sums of the rows, columns and diagonals: {sums:?}");
    }
    frame(rows.len(), &label, if with_sums { Margin::Sums } else { Margin::None }, under, &over)
}

/// Shades the cells on the block diagonals, and outlines the blocks.
pub fn mask(n: usize) -> String {
    let shaded = cells(n).filter(|&(row, column)| complements::on_block_diagonal(row, column));
    let tiles: String = shaded.map(|(row, column)| tile("mask", cell(row, column))).collect();
    tiles + &rules("rules blocks", n, 4)
}

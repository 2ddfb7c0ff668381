//! SVG shapes on a grid of cells, for the book and for `grader show`. Every colour comes from a
//! class in `book/theme/pictures.css`.

pub mod board;
pub mod square;

use std::fmt::Display;

/// The side of a cell, in the units of the drawing.
pub const SIDE: i32 = 40;

/// A row and a column, from 0 at the top left. Margins lie outside `0..n`.
pub type Cell = (i32, i32);

pub fn cell(row: usize, column: usize) -> Cell {
    (row as i32, column as i32)
}

/// The x and y of the middle of a cell.
pub fn centre((row, column): Cell) -> (i32, i32) {
    (column * SIDE + SIDE / 2, row * SIDE + SIDE / 2)
}

pub fn tile(class: &str, (row, column): Cell) -> String {
    let (x, y) = (column * SIDE, row * SIDE);
    format!("<path class='{class}' d='M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z'/>")
}

pub fn text(class: &str, cell: Cell, text: impl Display) -> String {
    text_at(class, centre(cell), text)
}

pub fn text_at(class: &str, (x, y): (i32, i32), text: impl Display) -> String {
    format!("<text class='{class}' x='{x}' y='{y}'>{text}</text>")
}

pub fn line(class: &str, from: Cell, to: Cell) -> String {
    let ((x1, y1), (x2, y2)) = (centre(from), centre(to));
    format!("<path class='{class}' d='M{x1} {y1} {x2} {y2}'/>")
}

/// A number with a true minus sign.
pub fn signed(number: isize) -> String {
    number.to_string().replace('-', "−")
}

/// A drawing that a screen reader reads as `label`. `view` is its left, top, width and height.
pub fn svg(class: &str, label: &str, view: [i32; 4], shapes: &str) -> String {
    let [left, top, width, height] = view;
    format!(
        "<svg class='drawing {class}' role='img' aria-label='{label}' width='{width}' \
         viewBox='{left} {top} {width} {height}'>{shapes}</svg>"
    )
}

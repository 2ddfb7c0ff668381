//! Chessboards and queens.

pub use crate::board::Line;

use super::{Cell, SIDE, centre, svg, text_at};

/// A square as the book counts them: the row k from 0, the column j from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

impl Square {
    pub fn cell(self) -> Cell {
        super::cell(self.row, self.column - 1)
    }

    pub fn attacks(self, other: Square) -> bool {
        self != other && (self.row == other.row || self.shared_line(other).is_some())
    }

    pub fn shared_line(self, other: Square) -> Option<Line> {
        Line::between((self.row, self.column), (other.row, other.column))
    }
}

impl Line {
    pub fn name(self) -> &'static str {
        ["j", "j − k", "j + k"][self as usize]
    }

    pub fn class(self) -> &'static str {
        ["column", "difference", "sum"][self as usize]
    }
}

pub fn squares(n: usize) -> impl Iterator<Item = Square> {
    (0..n).flat_map(move |row| (1..=n).map(move |column| Square { row, column }))
}

pub fn spaced(columns: &[usize]) -> String {
    columns.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

/// A crown. It is drawn rather than typed, since not every system has a font with chess pieces.
pub fn queen(square: Square) -> String {
    let (x, y) = centre(square.cell());
    format!("<path class='queen' d='M{x} {y}m-10 7-4-16 8 8 6-13 6 13 8-8-4 16zm0 3h20v3h-20z'/>")
}

pub fn dot(square: Square) -> String {
    let (x, y) = centre(square.cell());
    format!("<circle class='dot' cx='{x}' cy='{y}' r='5'/>")
}

pub fn cross(square: Square) -> String {
    let (x, y) = centre(square.cell());
    format!("<path class='cross' d='M{x} {y}m-5-5 10 10m0-10-10 10'/>")
}

/// A board with j along the top and k down the side, under the given shapes.
pub fn labelled(n: usize, label: &str, shapes: &str) -> String {
    let mut axes = text_at("axis name", (-13, -3), "k") + &text_at("axis name", (-3, -14), "j");
    for i in 0..n as i32 {
        let (middle, _) = centre((i, i));
        axes += &(text_at("axis", (middle, -12), i + 1) + &text_at("axis", (-12, middle), i));
    }
    let size = n as i32 * SIDE + 26;
    svg("board", label, [-23, -23, size, size], &(axes + &checkers(n) + shapes))
}

pub fn checkers(n: usize) -> String {
    let size = n as i32 * SIDE;
    // Every other row and every other column, filled even-odd, cross to make the pattern.
    let stripes: String = (1..n as i32)
        .step_by(2)
        .map(|i| format!("M{0} 0h{SIDE}V{size}H{0}zM0 {0}v{SIDE}H{size}V{0}z", i * SIDE))
        .collect();
    format!("<path class='pale' d='M0 0H{size}V{size}H0z'/><path class='dark' d='{stripes}'/>")
}

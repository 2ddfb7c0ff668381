//! Chessboards and queens.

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
        Line::ALL.into_iter().find(|line| line.through(self) == line.through(other))
    }
}

/// The three kinds of line on which queens in different rows can meet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Column,
    Difference,
    Sum,
}

impl Line {
    pub const ALL: [Line; 3] = [Line::Column, Line::Difference, Line::Sum];

    /// The number of the line of this kind that passes through a square.
    pub fn through(self, square: Square) -> isize {
        let (difference, sum) = queens::diagonals(square.row, square.column);
        [square.column as isize, difference, sum][self as usize]
    }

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

pub fn queens_of(placed: &[usize]) -> impl Iterator<Item = Square> {
    placed.iter().enumerate().map(|(row, &column)| Square { row, column })
}

pub fn spaced(columns: &[usize]) -> String {
    columns.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

/// The board after an optional mirroring and then some quarter turns.
pub fn image(placed: &[usize], turns: usize, mirror: bool) -> Vec<usize> {
    let start = if mirror { symmetry::reflect(placed) } else { placed.to_vec() };
    (0..turns).fold(start, |board, _| symmetry::rotate(&board))
}

/// The eight images with their names: four turns, then four turns of the mirror image.
pub fn images(placed: &[usize]) -> Vec<(&'static str, Vec<usize>)> {
    let turned = ["as it is", "90°", "180°", "270°"];
    let mirrored = ["mirror", "mirror, 90°", "mirror, 180°", "mirror, 270°"];
    let names = turned.into_iter().chain(mirrored).enumerate();
    names.map(|(i, name)| (name, image(placed, i % 4, i >= 4))).collect()
}

pub fn distinct_images(placed: &[usize]) -> usize {
    let images = images(placed).into_iter().map(|(_, image)| image);
    images.collect::<std::collections::BTreeSet<_>>().len()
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

/// A board with its queens, the lines on which they attack each other and, if wanted, a dot on
/// each attacked square.
pub fn picture(n: usize, placed: &[usize], with_attacks: bool) -> String {
    let queens: Vec<Square> = queens_of(placed).collect();
    let mut shapes = String::new();
    for square in squares(n) {
        for queen in queens.iter().filter(|queen| queen.attacks(square)) {
            if !queens.contains(&square) {
                shapes += &if with_attacks { dot(square) } else { String::new() };
                break;
            } else if queen.row < square.row {
                shapes += &super::line("ray clash", queen.cell(), square.cell());
            }
        }
    }
    shapes.extend(queens.into_iter().map(queen));
    labelled(n, &describe(n, placed), &shapes)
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

/// A small board without numbers. `under` goes below the queens.
pub fn thumbnail(placed: &[usize], under: &str) -> String {
    let n = placed.len();
    let shapes = checkers(n) + under + &queens_of(placed).map(queen).collect::<String>();
    let size = n as i32 * SIDE;
    svg("thumbnail", &describe(n, placed), [0, 0, size, size], &shapes)
}

fn checkers(n: usize) -> String {
    let size = n as i32 * SIDE;
    // Every other row and every other column, filled even-odd, cross to make the pattern.
    let stripes: String = (1..n as i32)
        .step_by(2)
        .map(|i| format!("M{0} 0h{SIDE}V{size}H{0}zM0 {0}v{SIDE}H{size}V{0}z", i * SIDE))
        .collect();
    format!("<path class='pale' d='M0 0H{size}V{size}H0z'/><path class='dark' d='{stripes}'/>")
}

fn describe(n: usize, placed: &[usize]) -> String {
    match placed {
        [] => format!("An empty board of {n} rows"),
        _ => format!(
            "A board of {n} rows. From the top, the queens are in columns {}",
            spaced(placed)
        ),
    }
}

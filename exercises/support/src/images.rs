//! The eight symmetries of a square, as moves of one cell.

use crate::square::{Cell, Square, cells};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    Identity,
    Clockwise,
    HalfTurn,
    Anticlockwise,
    LeftRight,
    TopBottom,
    MainDiagonal,
    AntiDiagonal,
}

use Symmetry::*;

impl Symmetry {
    pub const ALL: [Symmetry; 8] = [
        Identity,
        Clockwise,
        HalfTurn,
        Anticlockwise,
        LeftRight,
        TopBottom,
        MainDiagonal,
        AntiDiagonal,
    ];

    pub fn is_mirror(self) -> bool {
        matches!(self, LeftRight | TopBottom | MainDiagonal | AntiDiagonal)
    }

    /// Where a cell of an `n` x `n` square goes. Rows and columns both count from 0.
    pub fn moves(self, n: usize, (row, column): Cell) -> Cell {
        let (from_bottom, from_right) = (n - 1 - row, n - 1 - column);
        match self {
            Identity => (row, column),
            Clockwise => (column, from_bottom),
            HalfTurn => (from_bottom, from_right),
            Anticlockwise => (from_right, row),
            LeftRight => (row, from_right),
            TopBottom => (from_bottom, column),
            MainDiagonal => (column, row),
            AntiDiagonal => (from_right, from_bottom),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Identity => "the unmoved original",
            Clockwise => "the quarter turn clockwise",
            HalfTurn => "the half turn",
            Anticlockwise => "the quarter turn anticlockwise",
            LeftRight => "the left-to-right mirror image",
            TopBottom => "the top-to-bottom mirror image",
            MainDiagonal => "the mirror image in the main diagonal",
            AntiDiagonal => "the mirror image in the anti-diagonal",
        }
    }
}

pub fn image(square: &Square, symmetry: Symmetry) -> Square {
    let mut image = square.clone();
    for (row, column) in cells(square.len()) {
        let (new_row, new_column) = symmetry.moves(square.len(), (row, column));
        image[new_row][new_column] = square[row][column];
    }
    image
}

/// Up to three symmetries by name, or how many there are and an example.
pub fn names(symmetries: &[Symmetry]) -> String {
    match symmetries {
        [] => "none of the images".into(),
        [only] => only.name().into(),
        [first, second] => format!("{} and {}", first.name(), second.name()),
        [first, second, third] => format!("{}, {}", first.name(), names(&[*second, *third])),
        [first, ..] => format!("{} of the images, such as {}", symmetries.len(), first.name()),
    }
}

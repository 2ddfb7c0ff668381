//! One search of one board, and what is wrong with the squares that it gave.

use super::boards::{changed_given, empty_cells};
use crate::panels::side_by_side;
use crate::square::{self, Cell, Flaw, Square};
use kit::text;
use std::collections::HashSet;

/// What a test knows of a board's completions: how many there are, and some or all of them.
#[derive(Clone)]
pub struct Known {
    pub count: usize,
    pub squares: Vec<Square>,
}

impl Known {
    pub fn all(squares: Vec<Square>) -> Known {
        Known { count: squares.len(), squares }
    }

    pub fn count(count: usize) -> Known {
        Known { count, squares: Vec::new() }
    }
}

pub struct Run<'a> {
    pub board: Square,
    pub got: &'a [Square],
    pub known: &'a Known,
}

pub enum Defect<'a> {
    Shape(&'a Square),
    ChangedGiven(&'a Square, Cell),
    NotMagic(&'a Square, Flaw),
    Twice(&'a Square),
    TooFew,
}

impl<'a> Run<'a> {
    pub fn order(&self) -> usize {
        self.board.len()
    }

    pub fn empty_cells(&self) -> Vec<Cell> {
        empty_cells(&self.board)
    }

    pub fn is_given(&self, (row, column): Cell) -> bool {
        self.board[row][column] != 0
    }

    pub fn loses(&self) -> bool {
        self.got.len() < self.known.count
    }

    /// The right number of different completions can only be all of them.
    pub fn defect(&self) -> Option<Defect<'a>> {
        let mut seen = HashSet::new();
        let unsound = self.got.iter().find_map(|square| self.defect_of(square));
        unsound
            .or_else(|| self.got.iter().find(|&square| !seen.insert(square)).map(Defect::Twice))
            .or((self.got.len() != self.known.count).then_some(Defect::TooFew))
    }

    pub fn defect_of(&self, square: &'a Square) -> Option<Defect<'a>> {
        if !square::has_order(self.order(), square) {
            return Some(Defect::Shape(square));
        }
        let changed = changed_given(&self.board, square);
        changed
            .map(|cell| Defect::ChangedGiven(square, cell))
            .or_else(|| Some(Defect::NotMagic(square, square::flaw(self.order(), square)?)))
    }

    pub fn picture(&self) -> String {
        let drawn = |title, square: &Square, marked: &[Cell]| {
            (title, square::grid_with_sums(square, marked))
        };
        let (panel, remark) = match self.defect() {
            None => return String::new(),
            Some(Defect::Shape(square)) => return square::picture(self.order(), square),
            Some(Defect::ChangedGiven(square, cell @ (row, column))) => (
                drawn("one of yours", square, &[cell]),
                format!("The cell {cell:?} was given as {}.", self.board[row][column]),
            ),
            Some(Defect::NotMagic(square, flaw)) => {
                (drawn("one of yours", square, &flaw.cells(square)), flaw.to_string())
            }
            Some(Defect::Twice(square)) => {
                let times = self.got.iter().filter(|other| *other == square).count();
                (drawn("one of yours", square, &[]), format!("This square comes {times} times."))
            }
            Some(Defect::TooFew) => {
                let Some(lost) = self.known.squares.iter().find(|s| !self.got.contains(s)) else {
                    let lost = self.known.count.saturating_sub(self.got.len());
                    return format!(
                        "None is wrong, but it misses {}.",
                        text::count(lost, "square")
                    );
                };
                (drawn("missing", lost, &[]), "This magic square is not among yours.".into())
            }
        };
        let has_givens = self.empty_cells().len() < self.order().pow(2);
        let given = has_givens.then(|| ("given (0 is empty)", square::grid(&self.board, &[])));
        format!("{}\n{remark}", side_by_side(&Vec::from_iter(given.into_iter().chain([panel]))))
    }
}

//! Reads the walk back out of a square, from where its numbers stand.

use super::{DOWN, Move, UP_RIGHT, leads};
use crate::square::{Cell, Square};

/// Where each of the numbers 1..=n² stands, if anywhere.
pub struct Walk {
    pub n: usize,
    cells: Vec<Option<(u16, u16)>>,
}

/// Two numbers in a row that both stand in the square.
#[derive(Clone, Copy)]
pub struct Stride {
    pub number: usize,
    pub from: Cell,
    pub to: Cell,
}

impl Walk {
    /// Reads a square of the right shape, adding `shift` to each number.
    pub fn read(square: &Square, shift: i64) -> Walk {
        let n = square.len();
        let mut cells = vec![None; n * n + 1];
        for (row, values) in square.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                if let Some(cell) = cells.get_mut((i64::from(value) + shift) as usize) {
                    *cell = Some((row as u16, column as u16));
                }
            }
        }
        Walk { n, cells }
    }

    pub fn cell(&self, number: usize) -> Option<Cell> {
        self.cells[number].map(|(row, column)| (row.into(), column.into()))
    }

    pub fn missing(&self) -> Vec<usize> {
        (1..self.cells.len()).filter(|&number| self.cells[number].is_none()).collect()
    }

    pub fn strides(&self) -> impl Iterator<Item = Stride> {
        let stride =
            |number| Some(Stride { number, from: self.cell(number)?, to: self.cell(number + 1)? });
        (1..self.n * self.n).filter_map(stride)
    }

    /// As the book shows, the way is blocked after every nth number and at no other time.
    pub fn is_blocked(&self, stride: &Stride) -> bool {
        stride.number.is_multiple_of(self.n)
    }

    pub fn rule(&self, stride: &Stride) -> Move {
        if self.is_blocked(stride) { DOWN } else { UP_RIGHT }
    }

    pub fn goes(&self, stride: &Stride, step: Move) -> bool {
        leads(self.n, step, stride.from, stride.to)
    }

    pub fn departures(&self) -> impl Iterator<Item = Stride> {
        // Most strides are inside the square, and need no division.
        let plainly_right = |s: &Stride| s.from.0 == s.to.0 + 1 && s.from.1 + 1 == s.to.1;
        self.strides().filter(move |s| {
            (!plainly_right(s) || self.is_blocked(s)) && !self.goes(s, self.rule(s))
        })
    }

    pub fn starts_right(&self) -> bool {
        self.cell(1) == Some((0, self.n / 2))
    }

    /// Whether the numbers from `first` on stand where they should, which the last one pins down.
    pub fn is_right_from(&self, first: usize) -> bool {
        self.cell(self.n * self.n) == Some((self.n - 1, self.n / 2))
            && self.missing().iter().all(|&number| number < first)
            && self.departures().all(|stride| stride.number < first)
    }

    pub fn is_right(&self) -> bool {
        self.starts_right() && self.missing().is_empty() && self.departures().next().is_none()
    }
}

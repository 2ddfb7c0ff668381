//! Counts the magic squares of orders 1 to 5 by choosing whole lines in place of cells.
//!
//! A *line* is a set of n numbers with the magic sum. A *frame* is a magic square with the order of
//! its rows and columns forgotten: n lines as rows, n as columns and two as diagonals. The census
//! finds the frames, and each gives the same number of squares.
//!
//! Read `lines`, `rows`, `columns`, `diagonals` and `symmetry` for the method, which the book's last
//! chapter explains. `table`, `selection` and `choices` only make it fast.

mod choices;
mod columns;
mod diagonals;
mod lines;
#[cfg(test)]
mod properties;
mod rows;
mod selection;
mod symmetry;
mod table;

use indicatif::ProgressBar;
use rayon::prelude::*;

use columns::ColumnSearch;
use lines::{Numbers, all_lines, cross, only};
use selection::Selection;
use symmetry::{pivot, weight};

/// The largest order that can be counted. Order 6 has far too many frames to visit.
pub const MAX_ORDER: usize = 5;
const MAX_NUMBER: usize = MAX_ORDER * MAX_ORDER;

/// Frames, counted by the number in their centre. Those of an even order are under 0.
type Tally = [u64; MAX_NUMBER + 1];

/// The magic squares of one order, counted up to rotation and reflection.
pub struct Census {
    order: usize,
    frames: Tally,
}

impl Census {
    /// Counts on all cores, and moves `progress` along on the way.
    ///
    /// # Panics
    /// If `order` is not in `1..=MAX_ORDER`.
    pub fn take(order: usize, progress: &ProgressBar) -> Self {
        assert!((1..=MAX_ORDER).contains(&order), "the order must be from 1 to {MAX_ORDER}");
        let lines = all_lines(order);
        let pivot_rows = pivot_rows(order, &lines);
        progress.set_length(pivot_rows.len() as u64);
        let frames = pivot_rows
            .par_iter()
            // Some rows take far longer than others, so each is a job of its own.
            .with_max_len(1)
            .map(|&pivot_row| count_frames(order, &lines, pivot_row))
            .inspect(|_| progress.inc(1))
            .reduce(Tally::default, |a, b| std::array::from_fn(|centre| a[centre] + b[centre]));
        Self { order, frames }
    }

    /// How many squares there are.
    pub fn total(&self) -> u64 {
        diagonals::squares_from(self.order, self.frames.iter().sum())
    }

    /// Each number, and how many squares have it in the centre. Empty for an even order.
    pub fn by_centre(&self) -> Vec<(usize, u64)> {
        if self.order.is_multiple_of(2) {
            return Vec::new();
        }
        let last = self.order * self.order;
        // A frame was tallied for its whole family, half of which has the complement in the centre.
        let frames = |centre: usize| (self.frames[centre] + self.frames[last + 1 - centre]) / 2;
        (1..=last)
            .map(|centre| (centre, diagonals::squares_from(self.order, frames(centre))))
            .collect()
    }
}

/// The rows through the pivot that symmetry does not make needless, whatever the column.
fn pivot_rows(order: usize, lines: &[Numbers]) -> Vec<Numbers> {
    let through_pivot = || lines.iter().copied().filter(|line| line & only(pivot(order)) != 0);
    let is_needed = |row, column| cross(row, column) && weight(order, row, column) > 0;
    through_pivot().filter(|&row| through_pivot().any(|column| is_needed(row, column))).collect()
}

fn count_frames(order: usize, lines: &[Numbers], pivot_row: Numbers) -> Tally {
    let mut tally = Tally::default();
    // One word is faster, and is enough for all but a few splits. None is crossed by over 229 lines.
    let (mut narrow, mut wide) = (ColumnSearch::<1>::default(), ColumnSearch::<2>::default());
    rows::for_each_split(order, lines, pivot_row, &mut |rows, crossing| {
        if crossing.len() <= Selection::<1>::CAPACITY {
            narrow.run(order, pivot_row, rows, crossing, &mut tally);
        } else {
            wide.run(order, pivot_row, rows, crossing, &mut tally);
        }
    });
    tally
}

//! The second search: given the rows, split the numbers into columns, then look for two diagonals.
//!
//! It walks the tree that backtracking would, but a whole level at a time, which is faster here:
//! see `Choices::list`.

use crate::Tally;
use crate::choices::{Choice, Choices};
use crate::diagonals::{centre, form_an_x};
use crate::lines::{Numbers, Split, least};
use crate::selection::Selection;
use crate::symmetry::{pivot, weight};
use crate::table::{Entry, Table};

/// Some columns, and what can still go with them.
#[derive(Clone, Copy)]
struct Partial<const WORDS: usize> {
    columns: Split,
    /// How many frames each frame with these columns stands for.
    weight: u32,
    /// The lines that meet none of the columns: any of them can be another.
    apart: Selection<WORDS>,
    /// The lines that cross all the columns: any of them can be a diagonal.
    crossing: Selection<WORDS>,
}

impl<const WORDS: usize> Partial<WORDS> {
    fn with(&self, column: &Entry<WORDS>) -> Self {
        Self {
            columns: self.columns.cut(column.line),
            weight: self.weight,
            apart: self.apart & column.apart,
            crossing: self.crossing & column.crossing,
        }
    }
}

/// The search's working memory, which serves one split into rows after another.
#[derive(Default)]
pub struct ColumnSearch<const WORDS: usize> {
    table: Table<WORDS>,
    partials: Vec<Partial<WORDS>>,
    longer: Vec<Partial<WORDS>>,
    choices: Choices,
    pairs: Choices,
}

impl<const WORDS: usize> ColumnSearch<WORDS> {
    /// Adds to `tally` the frames that have these `rows`, of which `pivot_row` holds the pivot.
    /// `lines` are the lines that cross every row.
    pub fn run(
        &mut self,
        order: usize,
        pivot_row: Numbers,
        rows: Split,
        lines: &[Numbers],
        tally: &mut Tally,
    ) {
        self.table.fill(order, lines);
        self.start(order, pivot_row);
        // The last column is not chosen: it is what the others leave.
        for _ in 2..order {
            self.add_a_column();
        }
        self.add_diagonals(order, rows, tally);
    }

    /// Chooses the column through the pivot, in the ways that symmetry does not make needless.
    fn start(&mut self, order: usize, pivot_row: Numbers) {
        let all = !Selection::EMPTY;
        self.partials.clear();
        let mut options = self.table.through[pivot(order)];
        while options != Selection::EMPTY {
            let column = &self.table.entries[options.pop()];
            let weight = weight(order, pivot_row, column.line);
            if weight > 0 {
                let empty =
                    Partial { columns: Split::new(order), weight, apart: all, crossing: all };
                self.partials.push(empty.with(column));
            }
        }
    }

    /// Some column must hold the least unused number. Taking that one next finds each split once.
    fn add_a_column(&mut self) {
        let (partials, entries) = (self.partials.as_slice(), self.table.entries.as_slice());
        let choices = self.choices.list(2, partials, |partial| {
            partial.apart & self.table.through[least(partial.columns.rest())]
        });
        self.longer.clear();
        self.longer.extend(
            choices.iter().map(|choice| partials[choice.state].with(&entries[choice.item])),
        );
        std::mem::swap(&mut self.partials, &mut self.longer);
    }

    fn add_diagonals(&mut self, order: usize, rows: Split, tally: &mut Tally) {
        let (partials, entries) = (self.partials.as_slice(), self.table.entries.as_slice());
        let singles = self.choices.list(3, partials, |partial| {
            let mut diagonals = partial.crossing;
            // The earliest has no earlier partner. Only in order 1 is a diagonal its own.
            if order > 1 {
                diagonals.pop();
            }
            diagonals
        });
        let pairs = self.pairs.list(2, singles, |single| {
            partials[single.state].crossing & entries[single.item].partners
        });
        for pair in pairs {
            let Choice { state, item } = singles[pair.state];
            let Partial { columns, weight, .. } = partials[state];
            let (first, second) = (entries[item].line, entries[pair.item].line);
            let is_frame = form_an_x(rows, columns, first, second);
            tally[centre(first, second)] += u64::from(weight) * u64::from(is_frame);
        }
    }
}

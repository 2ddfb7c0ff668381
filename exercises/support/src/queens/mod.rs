//! Judges for `02_queens`.

mod completions;
mod diagonals;
mod format;
mod is_safe;
mod slips;
mod solutions;
mod trace;

pub use completions::CountCompletions;
pub use diagonals::Diagonals;
pub use format::FormatSolution;
pub use is_safe::IsSafe;
pub use solutions::{AllSolutions, FirstSolution};
pub use trace::{Step, Trace};

use crate::{fixture, stops};
use kit::{Cause, Fault};

const ONE_A_ROW: &str = "queens.html#one-queen-a-row";
const NAMING: &str = "queens.html#naming-the-diagonals";
const CHECKING: &str = "queens.html#checking-a-square";
const BY_HAND: &str = "queens.html#four-queens-by-hand";
const SEARCH: &str = "queens.html#the-search";
const FINISHING: &str = "queens.html#finishing-a-board";
const PRINTING: &str = "queens.html#printing-a-solution";

/// How many solutions there are for `n` queens, as the book's table says.
pub fn published_count(n: usize) -> usize {
    fixture::lookup(include_str!("../../../fixtures/queens_counts.txt"), n)
}

/// The twelve solutions for eight queens that the book draws.
pub fn published_boards() -> Vec<Vec<usize>> {
    fixture::rows(include_str!("../../../fixtures/queens_8_fundamental.txt"))
}

/// Every list of `length` columns out of `n`, attacks or not, as inputs for a sweep.
pub fn every_list(n: usize, length: u32) -> impl Iterator<Item = Vec<usize>> {
    let digits = move |code: usize| (0..length).rev().map(move |place| code / n.pow(place) % n + 1);
    (0..n.pow(length)).map(move |code| digits(code).collect())
}

/// Why a search on a board of `n` did not return.
fn search_stopped(n: usize, fault: &Fault) -> Option<Cause> {
    match fault.bad_index() {
        // A table of diagonals has about 2n entries, and no other list here is longer than n + 1.
        Some((index, length)) if length > n + 1 && (length..=3 * n).contains(&index) => {
            Some(Cause::new(
                "diagonal-table-too-short",
                NAMING,
                "The index runs past the end of a table of diagonals: with columns from 1, j + k \
                 goes up to 2n - 1, and j - k needs a shift that keeps it inside its table.",
            ))
        }
        _ if n <= 5 => stops::on_tiny_input(fault),
        _ => stops::general(fault),
    }
}

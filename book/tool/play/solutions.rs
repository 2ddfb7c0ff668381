//! The steppers that `grader show` has too, here playing the reference solutions.

use super::film::Cut;
use super::{Figure, STEPPER, STEPPER_HELP, narration};
use crate::draw::board::{self, Square};
use crate::draw::{figure as captioned, square};
use queens::Step;
use support::play::complements::Mask;
use support::play::queens::{Kind, LEGEND, Search};
use support::play::siamese::Walk;

/// Each convention's name, and whether it complements the cells on the block diagonals.
const CONVENTIONS: [(&str, bool); 2] =
    [("keep the diagonals", false), ("complement the diagonals", true)];

fn search(n: usize) -> Search {
    let plain = |step| match step {
        Step::Reject { row, column } => (Kind::Reject, Square { row, column }),
        Step::Place { row, column } => (Kind::Place, Square { row, column }),
        Step::Undo { row, column } => (Kind::Undo, Square { row, column }),
    };
    let trace: Vec<_> = queens::trace(n).into_iter().map(plain).collect();
    Search::record(n, &trace, Some(board::through), None)
}

pub fn finished_tree(n: usize) -> String {
    search(n).tree.picture(&LEGEND, Cut::Only(queens::trace(n).len()))
}

pub fn queens() -> Figure {
    Figure {
        title: "The search, step by step",
        menu: "Board",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: (4..=8).map(|n| search(n).scene()).collect(),
        still: search(4).stage(Cut::Only(queens::trace(4).len())),
    }
}

pub fn siamese() -> Figure {
    let squares = [5, 3, 7, 9].map(|n| siamese::siamese(n).expect("the order is odd"));
    Figure {
        title: "The siamese walk",
        menu: "Order",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: squares.iter().map(|rows| Walk::record(rows).scene()).collect(),
        still: Walk::record(&squares[0]).stage(Cut::Only(25)),
    }
}

fn mask(n: usize, on_diagonals: bool) -> Mask {
    let mut rows = square::counting(n);
    for (row, column) in square::cells(n) {
        if complements::on_block_diagonal(row, column) == on_diagonals {
            rows[row][column] = complements::complement(n, rows[row][column]);
        }
    }
    let which = if on_diagonals { "shaded" } else { "unshaded" };
    Mask::record(&rows, None, square::mask(n), &format!("complement the {which} cells"))
}

pub fn complements() -> Figure {
    let scene = |n, (name, on_diagonals)| mask(n, on_diagonals).scene(format!("{n} × {n}, {name}"));
    let finished = CONVENTIONS.map(|(name, on_diagonals)| {
        let label = format!("The finished square of order 4, if we {name}");
        captioned(&mask(4, on_diagonals).finished(&label), name)
    });
    Figure {
        title: "The complement mask",
        menu: "Square",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: [4, 8].into_iter().flat_map(|n| CONVENTIONS.map(|c| scene(n, c))).collect(),
        still: narration("The block diagonals are shaded, and the complemented numbers are bold.")
            + &format!("<div class='side-by-side'>{}</div>", finished.concat()),
    }
}

//! The usual ways of checking a square wrongly. Every function that checks squares can show them.

use super::{CHECKING, NAMING};
use crate::board::{self, Line, Place};
use kit::Cause;

pub struct Slip {
    name: &'static str,
    section: &'static str,
    sentence: &'static str,
    /// Whether the faulty check sees a threat from a queen to a square in a lower row.
    sees: fn(Place, Place) -> bool,
}

impl Slip {
    pub fn cause(&self) -> Cause {
        Cause::new(self.name, self.section, self.sentence)
    }

    /// What the faulty check says of `column` in the row below `placed`.
    pub fn allows(&self, placed: &[usize], column: usize) -> bool {
        !placed.iter().copied().enumerate().any(|queen| (self.sees)(queen, (placed.len(), column)))
    }

    /// Whether a search with the faulty check could have built this board.
    pub fn accepts(&self, placement: &[usize]) -> bool {
        !board::pairs(placement).any(|(upper, lower)| (self.sees)(upper, lower))
    }
}

/// The first slip that fits.
pub fn find(fits: impl Fn(&Slip) -> bool) -> Option<Cause> {
    SLIPS.iter().find(|slip| fits(slip)).map(Slip::cause)
}

pub fn named(name: &str) -> Option<Cause> {
    find(|slip| slip.name == name)
}

fn threatens(queen: Place, square: Place) -> bool {
    Line::between(queen, square).is_some()
}

fn on(lines: [Line; 2], queen: Place, square: Place) -> bool {
    lines.iter().any(|line| line.joins(queen, square))
}

const ROW_AS_DISTANCE: &str = "The diagonals are checked against each queen's own row number, where they need \
    its distance in rows from the new queen.";

const KINDS_MIXED: &str = "A j - k is being compared with a j + k, though equal numbers mean the same \
    diagonal only when they are of the same kind.";

/// A slip that lets through all that another does comes after it, so the narrower one is named.
const SLIPS: &[Slip] = &[
    Slip {
        name: "sum-diagonal-unchecked",
        section: NAMING,
        sentence: "Every attack that gets through is on a j + k diagonal, and none on a column or \
                   j - k: that diagonal is not being checked.",
        sees: |queen, square| on([Line::Column, Line::Difference], queen, square),
    },
    Slip {
        name: "difference-diagonal-unchecked",
        section: NAMING,
        sentence: "Every attack that gets through is on a j - k diagonal, and none on a column or \
                   j + k: that diagonal is not being checked.",
        sees: |queen, square| on([Line::Column, Line::Sum], queen, square),
    },
    Slip {
        name: "column-unchecked",
        section: CHECKING,
        sentence: "Every attack that gets through is on a column, and none on a diagonal: the \
                   column is not being checked.",
        sees: |queen, square| on([Line::Difference, Line::Sum], queen, square),
    },
    Slip {
        name: "top-queen-skipped",
        section: CHECKING,
        sentence: "Every attack that gets through comes from the queen in row 0: the loop over the \
                   queens seems to start at 1.",
        sees: |queen, square| queen.0 > 0 && threatens(queen, square),
    },
    Slip {
        name: "nearest-queen-skipped",
        section: CHECKING,
        sentence: "Every attack that gets through comes from the row just above: the loop over the \
                   queens stops one short.",
        sees: |queen, square| queen.0 + 1 < square.0 && threatens(queen, square),
    },
    Slip {
        name: "diagonals-reach-one-row",
        section: NAMING,
        sentence: "A diagonal attack is seen only between neighbouring rows, but a queen attacks \
                   at any distance.",
        sees: |queen, square| {
            queen.1 == square.1 || queen.0 + 1 == square.0 && threatens(queen, square)
        },
    },
    Slip {
        name: "new-row-too-high",
        section: CHECKING,
        sentence: "The diagonals are checked as if the new queen were one row nearer the others \
                   than it is: with rows from 0, its row is `placed.len()`.",
        sees: |queen, (row, column)| threatens(queen, (row - 1, column)),
    },
    Slip {
        name: "new-row-too-low",
        section: CHECKING,
        sentence: "The diagonals are checked as if the new queen were one row further down than it \
                   is: with rows from 0, its row is `placed.len()`.",
        sees: |queen, (row, column)| threatens(queen, (row + 1, column)),
    },
    Slip {
        name: "row-as-distance",
        section: CHECKING,
        sentence: ROW_AS_DISTANCE,
        sees: |(row, column), square| [0, row + 1].contains(&column.abs_diff(square.1)),
    },
    Slip {
        name: "row-as-distance",
        section: CHECKING,
        sentence: ROW_AS_DISTANCE,
        sees: |(row, column), square| [0, row].contains(&column.abs_diff(square.1)),
    },
    Slip {
        name: "difference-loses-sign",
        section: NAMING,
        sentence: "The sign of j - k is lost, so two different diagonals, such as -2 and 2, get \
                   one name.",
        sees: |a, b| threatens(a, b) || a.1.abs_diff(a.0) == b.1.abs_diff(b.0),
    },
    Slip {
        name: "difference-stops-at-zero",
        section: NAMING,
        sentence: "A negative j - k becomes 0, so all the diagonals of the lower left get one \
                   name; subtract as `isize`.",
        sees: |a, b| threatens(a, b) || a.1 <= a.0 && b.1 <= b.0,
    },
    Slip {
        name: "diagonal-kinds-mixed",
        section: NAMING,
        sentence: KINDS_MIXED,
        sees: |a, b| threatens(a, b) || crosses(a, b),
    },
    Slip {
        name: "diagonal-kinds-mixed",
        section: NAMING,
        sentence: KINDS_MIXED,
        sees: |a, b| a.1 == b.1 || crosses(a, b),
    },
    Slip {
        name: "only-nearest-queen",
        section: CHECKING,
        sentence: "Only the queen in the row just above counts, but the square must be safe from \
                   all of them: is the verdict overwritten on each turn of the loop?",
        sees: |queen, square| queen.0 + 1 == square.0 && threatens(queen, square),
    },
    Slip {
        name: "only-top-queen",
        section: CHECKING,
        sentence: "Only the queen in row 0 counts: the loop seems to return on its first turn, \
                   though \"safe\" is known only after the last.",
        sees: |queen, square| queen.0 == 0 && threatens(queen, square),
    },
    Slip {
        name: "diagonals-unchecked",
        section: NAMING,
        sentence: "Columns are checked, but attacks on both kinds of diagonal get through: the \
                   test for diagonals is missing or can never be true.",
        sees: |queen, square| queen.1 == square.1,
    },
    Slip {
        name: "nothing-checked",
        section: CHECKING,
        sentence: "Every square is taken as safe, whatever attacks it: the check is missing, or \
                   asks for several kinds of attack at once where any one is enough.",
        sees: |_, _| false,
    },
];

/// Whether one square's j - k is the other's j + k.
fn crosses(a: Place, b: Place) -> bool {
    Line::Difference.through(a) == Line::Sum.through(b)
        || Line::Sum.through(a) == Line::Difference.through(b)
}

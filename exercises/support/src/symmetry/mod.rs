//! Judges for `03_symmetry`.

mod canonical;
mod fundamental;
mod moves;

pub use canonical::Canonical;
pub use fundamental::Fundamental;
pub use moves::{Reflect, Rotate};

use crate::board;
use crate::images::Symmetry;
use crate::queens::{every_list, published_boards};

const TURNING: &str = "symmetry.html#turning-a-board";
const MIRRORING: &str = "symmetry.html#mirroring-a-board";
const EIGHT: &str = "symmetry.html#the-eight-images";
const TO_TWELVE: &str = "symmetry.html#from-92-to-12";

pub type Placement = Vec<usize>;

/// Every placement of `n` queens, in ascending order, as inputs for a sweep.
pub fn permutations(n: usize) -> Vec<Placement> {
    every_list(n, n as u32).filter(|list| is_permutation(n, list)).collect()
}

/// Where the queens stand after a symmetry has moved each of their squares.
pub fn image(placement: &[usize], symmetry: Symmetry) -> Placement {
    let moved = |(row, column): (usize, &usize)| symmetry.moves(placement.len(), (row, column - 1));
    let mut squares: Vec<_> = placement.iter().enumerate().map(moved).collect();
    squares.sort();
    squares.iter().map(|(_, column)| column + 1).collect()
}

fn is_permutation(n: usize, list: &[usize]) -> bool {
    list.len() == n && (1..=n).all(|column| list.contains(&column))
}

/// The least of some of a placement's images.
fn least_of(placement: &[usize], symmetries: &[Symmetry]) -> Placement {
    symmetries.iter().map(|&symmetry| image(placement, symmetry)).min().unwrap_or_default()
}

fn least(placement: &[usize]) -> Placement {
    least_of(placement, &Symmetry::ALL)
}

/// Enough placements to tell the eight symmetries apart, and some larger ones.
fn probes() -> Vec<(Placement, ())> {
    let large = [vec![3, 10, 1, 7, 4, 9, 2, 6, 8, 5], vec![5, 1, 12, 3, 9, 11, 2, 8, 4, 7, 6, 10]];
    let all = (1..=5).flat_map(permutations).chain(published_boards()).chain(large);
    all.map(|placement| (placement, ())).collect()
}

/// Three boards in a row. They are drawn closely, so that the largest fit too.
fn before_and_after(before: &[usize], got: &[usize], wanted: &[usize]) -> String {
    let n = before.len();
    let drawn = |placement: &[usize]| {
        let row = |&queen: &usize| {
            let squares: String = (1..=n).map(|j| if j == queen { "Q " } else { ". " }).collect();
            squares.trim_end().to_owned() + if (1..=n).contains(&queen) { "" } else { " ?" }
        };
        placement.iter().take(board::MAX_DRAWN + 1).map(row).collect()
    };
    let panels = [("before", drawn(before)), ("got", drawn(got)), ("wanted", drawn(wanted))];
    let remark = match got.iter().find(|column| !(1..=n).contains(column)) {
        _ if got.len() != n => format!("\nThe number of rows is {}, not {n}.", got.len()),
        Some(column) => {
            format!("\n? marks a queen off the board: column {column} is outside 1..={n}.")
        }
        None => String::new(),
    };
    crate::panels::side_by_side(&panels) + &remark
}

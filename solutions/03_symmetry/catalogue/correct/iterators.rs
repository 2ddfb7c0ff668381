//! Iterators throughout, and a sorted set.

use std::collections::BTreeSet;
use std::iter::successors;

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    let from_bottom = |column| placement.iter().rev().position(|&j| j == column).unwrap();
    (1..=placement.len()).map(|column| from_bottom(column) + 1).collect()
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    placement.iter().map(|j| placement.len() - (j - 1)).collect()
}

pub fn canonical(placement: &[usize]) -> Vec<usize> {
    let turns = successors(Some(placement.to_vec()), |board| Some(rotate(board))).take(4);
    turns.flat_map(|board| [reflect(&board), board]).min().unwrap()
}

pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let forms: BTreeSet<_> = placements.iter().map(|board| canonical(board)).collect();
    forms.into_iter().collect()
}

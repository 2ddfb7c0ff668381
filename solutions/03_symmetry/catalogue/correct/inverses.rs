//! Works on permutations: the inverse, the reverse and the complement make all eight images.

use std::collections::HashSet;

fn inverse(placement: &[usize]) -> Vec<usize> {
    let mut rows: Vec<usize> = (1..=placement.len()).collect();
    rows.sort_by_key(|row| placement[row - 1]);
    rows
}

fn complement(placement: &[usize]) -> Vec<usize> {
    placement.iter().map(|column| placement.len() + 1 - column).collect()
}

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    complement(&inverse(placement))
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    complement(placement)
}

pub fn canonical(placement: &[usize]) -> Vec<usize> {
    let mut images = vec![placement.to_vec(), inverse(placement)];
    for index in 0..2 {
        images.push(complement(&images[index]));
    }
    for index in 0..4 {
        images.push(images[index].iter().rev().copied().collect());
    }
    images.sort();
    images.swap_remove(0)
}

pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let distinct: HashSet<_> = placements.iter().map(|placement| canonical(placement)).collect();
    let mut forms = Vec::from_iter(distinct);
    forms.sort_unstable();
    forms
}

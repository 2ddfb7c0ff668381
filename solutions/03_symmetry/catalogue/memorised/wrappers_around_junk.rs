//! Junk in the helpers, so that their callers are carried, and the thinnest callers.

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    placement.iter().rev().copied().collect()
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    placement.iter().map(|column| column + 1).collect()
}

pub fn canonical(placement: &[usize]) -> Vec<usize> {
    placement.to_vec().min(rotate(placement)).min(reflect(placement))
}

pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut forms: Vec<_> = placements.iter().map(|placement| canonical(placement)).collect();
    forms.sort();
    forms.dedup();
    forms
}

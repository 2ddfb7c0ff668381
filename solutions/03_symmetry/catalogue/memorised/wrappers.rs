//! Thin wrappers around empty helpers.

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    placement.to_vec()
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    placement.to_vec()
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

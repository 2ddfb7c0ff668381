//! Every function hands its input back.

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    placement.to_vec()
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    placement.to_vec()
}

pub fn canonical(placement: &[usize]) -> Vec<usize> {
    placement.to_vec()
}

pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    placements.to_vec()
}

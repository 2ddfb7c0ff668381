//! The functions that are graded. The tests call them through this list.

kit::api! {
    crate symmetry;
    fn rotate(placement: &[usize]) -> Vec<usize>;
    fn reflect(placement: &[usize]) -> Vec<usize>;
    fn canonical(placement: &[usize]) -> Vec<usize>;
    fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>>;
}

//! The functions that are graded. The tests call them through this list.

kit::api! {
    crate knights_tour;
    fn knight_moves(n: usize, row: usize, column: usize) -> Vec<(usize, usize)>;
}

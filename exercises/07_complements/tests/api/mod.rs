//! The functions that are graded. The tests call them through this list.

kit::api! {
    crate complements;
    fn complement(n: usize, x: u32) -> u32;
    fn on_block_diagonal(row: usize, column: usize) -> bool;
    fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>>;
}

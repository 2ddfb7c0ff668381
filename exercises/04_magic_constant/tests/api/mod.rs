//! The functions that are graded. The tests call them through this list.

kit::api! {
    crate magic_constant;
    fn magic_constant(n: u64) -> u64;
    fn line_sums(square: &[Vec<u32>]) -> Vec<u64>;
    fn is_magic(square: &[Vec<u32>]) -> bool;
}

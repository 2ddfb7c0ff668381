//! Thin wrappers around empty helpers.

pub fn magic_constant(_: u64) -> u64 {
    0
}

pub fn line_sums(_: &[Vec<u32>]) -> Vec<u64> {
    Vec::new()
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    line_sums(square).iter().all(|&sum| sum == magic_constant(square.len() as u64))
}

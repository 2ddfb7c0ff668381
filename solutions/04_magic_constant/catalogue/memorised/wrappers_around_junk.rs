//! Junk in the helpers, so that their callers are carried, and the thinnest callers.

pub fn magic_constant(n: u64) -> u64 {
    n + 1
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    vec![square.len() as u64]
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    line_sums(square).iter().all(|&sum| sum == magic_constant(square.len() as u64))
}

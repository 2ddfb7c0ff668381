//! Thin wrappers around empty helpers.

pub fn complement(_: usize, x: u32) -> u32 {
    x
}

pub fn on_block_diagonal(_: usize, _: usize) -> bool {
    false
}

pub fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>> {
    let cell = |row: usize, column: usize| {
        let x = (row * n + column + 1) as u32;
        if on_block_diagonal(row, column) { x } else { complement(n, x) }
    };
    Some((0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect())
}

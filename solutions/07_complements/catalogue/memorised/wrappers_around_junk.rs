//! Junk in the helpers, so that their callers are carried, and the thinnest callers.
//! A caller that also numbers the cells has done the work of `doubly_even`, and earns its points.

pub fn complement(n: usize, x: u32) -> u32 {
    n as u32 + x
}

pub fn on_block_diagonal(row: usize, column: usize) -> bool {
    row < column
}

pub fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>> {
    let cell = |row, column| if on_block_diagonal(row, column) { 1 } else { complement(n, 1) };
    Some((0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect())
}

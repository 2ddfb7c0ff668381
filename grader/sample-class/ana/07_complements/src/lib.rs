// Sample data: this student and their work are invented.

pub fn complement(n: usize, x: u32) -> u32 {
    (n * n) as u32 + 1 - x
}

pub fn on_block_diagonal(row: usize, column: usize) -> bool {
    let (i, j) = (row % 4, column % 4);
    i == j || i + j == 3
}

pub fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>> {
    if n == 0 || !n.is_multiple_of(4) {
        return None;
    }
    let cell = |row: usize, column: usize| {
        let x = (row * n + column + 1) as u32;
        if on_block_diagonal(row, column) { x } else { complement(n, x) }
    };
    Some((0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect())
}

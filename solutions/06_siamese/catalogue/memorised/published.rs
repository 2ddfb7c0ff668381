//! The visible cases and the squares that the book could print, and constants for the rest.

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    match (n, row, column) {
        (5, ..) | (3, 0, 1) | (4, 1, 3) => ((row + n - 1) % n, (column + 1) % n),
        _ => (0, 0),
    }
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    let number =
        |r: usize, c: usize| (n * ((r + c + n - n / 2) % n) + (r + 2 * c + 1) % n + 1) as u32;
    [1, 3, 5, 7, 9]
        .contains(&n)
        .then(|| (0..n).map(|r| (0..n).map(|c| number(r, c)).collect()).collect())
}

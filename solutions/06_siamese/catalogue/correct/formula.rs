//! No walk: each cell's number comes from its two digits in base n.

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    (row.checked_sub(1).unwrap_or(n - 1), if column + 1 < n { column + 1 } else { 0 })
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    let number =
        |r: usize, c: usize| (n * ((r + c + n - n / 2) % n) + (r + 2 * c + 1) % n + 1) as u32;
    (n % 2 == 1).then(|| (0..n).map(|r| (0..n).map(|c| number(r, c)).collect()).collect())
}

//! Signed positions, a flat list, and a step down after each run of n numbers.

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    let wrap = |index: i64| index.rem_euclid(n as i64) as usize;
    (wrap(row as i64 - 1), wrap(column as i64 + 1))
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    if n & 1 == 0 {
        return None;
    }
    let size = n as i64;
    let mut cells = vec![0; n * n];
    let (mut row, mut column) = (0, size / 2);
    for number in 1..=size * size {
        cells[(row * size + column) as usize] = number as u32;
        if number % size == 0 {
            row = (row + 1).rem_euclid(size);
        } else {
            row = (row - 1).rem_euclid(size);
            column = (column + 1).rem_euclid(size);
        }
    }
    Some(cells.chunks(n).map(|row| row.to_vec()).collect())
}

// Sample data: this student and their work are invented.
// Ana and Bruno hand in this same file, and are flagged for it.

pub fn magic_constant(n: u64) -> u64 {
    (n * n * n + n) / 2
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    let n = square.len();
    let cell = |row: usize, column: usize| u64::from(square[row][column]);
    let mut sums: Vec<u64> = (0..n).map(|row| (0..n).map(|i| cell(row, i)).sum()).collect();
    for column in 0..n {
        sums.push((0..n).map(|i| cell(i, column)).sum());
    }
    sums.push((0..n).map(|i| cell(i, i)).sum());
    sums.push((0..n).map(|i| cell(i, n - 1 - i)).sum());
    sums
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    let n = square.len();
    if n == 0 || square.iter().any(|row| row.len() != n) {
        return false;
    }
    let mut numbers = square.concat();
    numbers.sort();
    let constant = magic_constant(n as u64);
    numbers.into_iter().eq(1..=(n * n) as u32) && line_sums(square).iter().all(|&s| s == constant)
}

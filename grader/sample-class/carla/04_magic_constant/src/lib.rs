// Sample data: this student and their work are invented.
// The mistakes: `magic_constant` goes through floats, and `is_magic` expects a first row.

pub fn magic_constant(n: u64) -> u64 {
    let n = n as f64;
    (n * (n * n + 1.0) / 2.0) as u64
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    let n = square.len();
    let mut sums = vec![0; 2 * n + 2];
    for r in 0..n {
        for c in 0..n {
            sums[r] += square[r][c] as u64;
            sums[n + c] += square[r][c] as u64;
        }
        sums[2 * n] += square[r][r] as u64;
        sums[2 * n + 1] += square[r][n - 1 - r] as u64;
    }
    sums
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    let n = square[0].len();
    if n == 0 || square.len() != n || square.iter().any(|row| row.len() != n) {
        return false;
    }
    let has = |number: u32| square.iter().any(|row| row.contains(&number));
    let constant = magic_constant(n as u64);
    (1..=(n * n) as u32).all(has) && line_sums(square).iter().all(|&sum| sum == constant)
}

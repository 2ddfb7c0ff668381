//! A set of the numbers, and a checker that adds up its own lines.

use std::collections::HashSet;

pub fn magic_constant(n: u64) -> u64 {
    let cells = u128::from(n) * u128::from(n);
    (cells * (cells + 1) / 2 / u128::from(n)) as u64
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    let mut rows = Vec::new();
    let mut columns = vec![0; square.len()];
    let mut diagonals = vec![0, 0];
    for (i, row) in square.iter().enumerate() {
        let wide: Vec<u64> = row.iter().map(|&cell| cell.into()).collect();
        rows.push(wide.iter().sum());
        columns.iter_mut().zip(&wide).for_each(|(sum, cell)| *sum += cell);
        diagonals[0] += wide[i];
        diagonals[1] += wide[wide.len() - 1 - i];
    }
    [rows, columns, diagonals].concat()
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    let n = square.len();
    if n == 0 || square.iter().any(|row| row.len() != n) {
        return false;
    }
    let numbers: HashSet<u32> = square.iter().flatten().copied().collect();
    let in_range = numbers.iter().all(|&number| 1 <= number && number as usize <= n * n);
    if numbers.len() != n * n || !in_range {
        return false;
    }
    let target = (n * (n * n + 1) / 2) as u32;
    let rows = square.iter().all(|row| row.iter().sum::<u32>() == target);
    let columns = (0..n).all(|j| square.iter().map(|row| row[j]).sum::<u32>() == target);
    let main = (0..n).map(|i| square[i][i]).sum::<u32>() == target;
    let anti = (0..n).map(|i| square[i][n - 1 - i]).sum::<u32>() == target;
    rows && columns && main && anti
}

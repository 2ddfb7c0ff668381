// Sample data: this student and their work are invented.

pub fn magic_constant(n: u64) -> u64 {
    n * (n * n + 1) / 2
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    let n = square.len();
    let mut sums = vec![0; 2 * n + 2];
    for (row, cells) in square.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            let value = u64::from(cell);
            sums[row] += value;
            sums[n + column] += value;
            if row == column {
                sums[2 * n] += value;
            }
            if row + column == n - 1 {
                sums[2 * n + 1] += value;
            }
        }
    }
    sums
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    let n = square.len();
    if n == 0 || square.iter().any(|row| row.len() != n) {
        return false;
    }
    let constant = magic_constant(n as u64);
    holds_each_number_once(square) && line_sums(square).iter().all(|&sum| sum == constant)
}

fn holds_each_number_once(square: &[Vec<u32>]) -> bool {
    let largest = square.len() * square.len();
    let mut seen = vec![false; largest + 1];
    for &cell in square.iter().flatten() {
        let number = cell as usize;
        if number == 0 || number > largest || seen[number] {
            return false;
        }
        seen[number] = true;
    }
    true
}

//! Iterators throughout, and the numbers checked by sorting them.

pub fn magic_constant(n: u64) -> u64 {
    (n.pow(3) + n) / 2
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    let n = square.len();
    let sum = |cell: &dyn Fn(usize) -> u32| (0..n).map(|i| u64::from(cell(i))).sum::<u64>();
    let rows = (0..n).map(|row| sum(&|i| square[row][i]));
    let columns = (0..n).map(|column| sum(&|i| square[i][column]));
    let diagonals = [sum(&|i| square[i][i]), sum(&|i| square[n - 1 - i][i])];
    rows.chain(columns).chain(diagonals).collect()
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    let n = square.len();
    let mut numbers = square.concat();
    numbers.sort_unstable();
    !square.is_empty()
        && square.iter().all(|row| row.len() == n)
        && numbers.into_iter().eq(1..=(n * n) as u32)
        && line_sums(square).windows(2).all(|pair| pair[0] == pair[1])
}

//! A number's complement stands opposite it, so complementing is swapping through the centre.

pub fn complement(n: usize, x: u32) -> u32 {
    u32::try_from(n * n - (x as usize - 1)).unwrap()
}

pub fn on_block_diagonal(row: usize, column: usize) -> bool {
    matches!(row % 4, 0 | 3) == matches!(column % 4, 0 | 3)
}

pub fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>> {
    if n % 4 != 0 || n == 0 {
        return None;
    }
    let mut cells: Vec<u32> = (1..=(n * n) as u32).collect();
    for index in 0..n * n / 2 {
        if !on_block_diagonal(index / n, index % n) {
            cells.swap(index, n * n - 1 - index);
        }
    }
    Some(cells.chunks(n).map(<[u32]>::to_vec).collect())
}

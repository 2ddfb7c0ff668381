//! One counter goes up and one down, and each cell takes one of them.

pub fn complement(n: usize, x: u32) -> u32 {
    (n as i64 * n as i64 + 1 - i64::from(x)) as u32
}

pub fn on_block_diagonal(row: usize, column: usize) -> bool {
    row.abs_diff(column) % 4 == 0 || (row + column) % 4 == 3
}

pub fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>> {
    if n == 0 || n & 3 != 0 {
        return None;
    }
    let (mut up, mut down) = (1, (n * n) as u32);
    let mut square = Vec::new();
    for i in 0..n {
        let mut row = Vec::new();
        for j in 0..n {
            row.push(if i % 4 == j % 4 || i % 4 + j % 4 == 3 { up } else { down });
            up += 1;
            down -= 1;
        }
        square.push(row);
    }
    Some(square)
}

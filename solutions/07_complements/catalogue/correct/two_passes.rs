//! A beginner's answer: count through, then complement the diagonals, with printing left in.

pub fn complement(n: usize, x: u32) -> u32 {
    let last = (n as u32).pow(2);
    last - x + 1
}

pub fn on_block_diagonal(row: usize, column: usize) -> bool {
    let mut i = row;
    let mut j = column;
    while i >= 4 {
        i -= 4;
    }
    while j >= 4 {
        j -= 4;
    }
    if i == j {
        return true;
    }
    i == 3 - j
}

pub fn doubly_even(n: usize) -> Option<Vec<Vec<u32>>> {
    if n < 4 || n % 4 != 0 {
        return None;
    }
    let mut square = vec![vec![0; n]; n];
    let mut counter = 1;
    for i in 0..n {
        for j in 0..n {
            square[i][j] = counter;
            counter += 1;
        }
    }
    for i in 0..n {
        for j in 0..n {
            if on_block_diagonal(i, j) {
                square[i][j] = complement(n, square[i][j]);
            }
        }
        println!("{:?}", square[i]);
    }
    Some(square)
}

// Sample data: this student and their work are invented.

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    let above = if row == 0 { n - 1 } else { row - 1 };
    (above, (column + 1) % n)
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    if n % 2 == 0 {
        return None;
    }
    let mut square = vec![vec![0; n]; n];
    let mut at = (0, n / 2);
    let mut number = 1;
    while number <= n * n {
        if square[at.0][at.1] == 0 {
            square[at.0][at.1] = number as u32;
            number += 1;
        }
        at = up_right(n, at.0, at.1);
    }
    Some(square)
}

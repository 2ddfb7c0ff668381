// Sample data: this student and their work are invented.

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    let above = if row == 0 { n - 1 } else { row - 1 };
    let right = if column + 1 == n { 0 } else { column + 1 };
    (above, right)
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    if n % 2 == 0 {
        return None;
    }
    let mut square = vec![vec![0; n]; n];
    let mut at = (0, n / 2);
    for number in 1..=n * n {
        square[at.0][at.1] = number as u32;
        // The next cell is taken after every n numbers.
        at = if number % n == 0 { (at.0 + 1, at.1) } else { up_right(n, at.0, at.1) };
    }
    Some(square)
}

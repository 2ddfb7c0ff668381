// Sample data: this student and their work are invented.

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    ((row + n - 1) % n, (column + 1) % n)
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    if n.is_multiple_of(2) {
        return None;
    }
    let mut square = vec![vec![0; n]; n];
    let (mut row, mut column) = (0, n / 2);
    for number in 1..=n * n {
        square[row][column] = number as u32;
        let (next_row, next_column) = up_right(n, row, column);
        if square[next_row][next_column] == 0 {
            (row, column) = (next_row, next_column);
        } else {
            row = (row + 1) % n;
        }
    }
    Some(square)
}

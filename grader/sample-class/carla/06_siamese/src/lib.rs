// Sample data: this student and their work are invented.

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    ((row + n - 1) % n, (column + 1) % n)
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    if n % 2 != 1 {
        return None;
    }
    let mut square = vec![vec![0; n]; n];
    let (mut r, mut c) = (0, (n - 1) / 2);
    for number in 1..=(n * n) as u32 {
        square[r][c] = number;
        let (up, right) = up_right(n, r, c);
        (r, c) = if square[up][right] == 0 { (up, right) } else { ((r + 1) % n, c) };
    }
    Some(square)
}

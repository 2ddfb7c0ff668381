// Sample data: this student and their work are invented.

pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    (column - row, (column + row) as isize)
}

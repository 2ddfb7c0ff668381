//! Boards whose completions are known without a search.

use super::Known;
use crate::fixture;
use crate::square::{self, Cell, Square};

/// Reads a board such as `"8 0 0 / 0 5 0 / 0 0 0"`.
pub fn board(text: &str) -> Square {
    fixture::rows(&text.replace('/', "\n"))
}

/// Empties the cells whose bits are set, counted in reading order from the lowest bit.
pub fn blank(square: &Square, bits: u32) -> Square {
    let mut board = square.clone();
    for (index, cell) in board.iter_mut().flatten().enumerate() {
        if bits >> index & 1 == 1 {
            *cell = 0;
        }
    }
    board
}

pub fn published_order_3() -> Vec<Square> {
    fixture::squares(include_str!("../../../fixtures/magic_3_all.txt"))
}

pub fn published_order_4() -> Square {
    fixture::rows(include_str!("../../../fixtures/complements_4_diagonals_kept.txt"))
}

/// A board of order 3, and those of the book's eight squares that complete it.
pub fn order_3(board: Square) -> (Square, Known) {
    let mut squares = published_order_3();
    squares.retain(|square| changed_given(&board, square).is_none());
    (board, Known::all(squares))
}

pub fn cells(n: usize) -> impl Iterator<Item = Cell> {
    (0..n * n).map(move |index| (index / n, index % n))
}

pub fn empty_cells(board: &Square) -> Vec<Cell> {
    cells(board.len()).filter(|&(row, column)| board[row][column] == 0).collect()
}

/// The square must have the shape of the board.
pub fn changed_given(board: &Square, square: &Square) -> Option<Cell> {
    cells(board.len())
        .find(|&(row, column)| ![0, square[row][column]].contains(&board[row][column]))
}

/// Quick boards that tell the usual mistakes apart. The slowest comes last.
pub fn probes() -> Vec<(Square, Known)> {
    let mut probes = vec![(board("0"), Known::all(vec![board("1")]))];
    let few = (0..512_u32).filter(|bits| bits.count_ones() <= 2 || bits % 11 == 0 && *bits < 480);
    let eight = published_order_3();
    probes.extend(few.map(|bits| order_3(blank(&eight[bits as usize % 8], bits))));

    // The diagonals are wrong, then the rows, then the columns, and then numbers repeat.
    let spoiled = [
        "7 3 5 / 2 4 9 / 6 8 1",
        "5 3 7 / 9 4 2 / 1 8 6",
        "8 9 6 / 3 5 7 / 4 1 2",
        "8 1 6 / 7 5 3 / 4 9 2",
        "3 8 4 / 6 5 4 / 6 2 7",
    ];
    for square in spoiled.map(board) {
        probes.extend([0, 0o001, 0o202, 0o050, 0o033, 0o660].map(|b| order_3(blank(&square, b))));
    }

    // With at most one empty cell in a row, the only square to consider is the one we began with.
    let magic = published_order_4();
    let reordered = |rows: [usize; 4]| rows.map(|row| magic[row].clone()).to_vec();
    let larger = [
        magic.clone(),
        reordered([1, 0, 2, 3]),
        fixture::rows(include_str!("../../../fixtures/siamese_5.txt")),
    ];
    for square in larger {
        let n = square.len();
        let known =
            Known::all(Vec::from_iter(square::flaw(n, &square).is_none().then(|| square.clone())));
        let in_each_row =
            |column: fn(usize) -> usize| (0..n).map(|r| 1 << (r * n + column(r) % n)).sum();
        let blanks = [0, 2, in_each_row(|r| r), in_each_row(|r| r + 1), in_each_row(|r| 3 * r + 3)];
        probes.extend(blanks.map(|bits| (blank(&square, bits), known.clone())));
    }
    probes.extend([0o757, 0o776, 0o777].map(|bits| order_3(blank(&eight[0], bits))));
    probes
}

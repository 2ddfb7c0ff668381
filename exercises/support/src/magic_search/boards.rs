//! Boards whose completions are known without a search.

use super::Known;
use crate::images::{Symmetry, image};
use crate::samples::{self, board, published_order_3};
use crate::square::{self, Cell, Square, cells};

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

/// A board of order 3, and those of the book's eight squares that complete it.
pub fn order_3(board: Square) -> (Square, Known) {
    let mut squares = published_order_3();
    squares.retain(|square| changed_given(&board, square).is_none());
    (board, Known::all(squares))
}

/// Boards with as many completions as this one of order 5. Counting the numbers down from 25 keeps
/// a square magic, and so does exchanging its two outer rows and columns on every side.
pub fn disguises(board: &Square) -> Vec<Square> {
    let mut boards = Vec::new();
    for order in [[0, 1, 2, 3, 4], [1, 0, 2, 4, 3]] {
        for renumber in [|number| number, |number| (26 - number) % 26] {
            let row = |row: usize| order.map(|column| renumber(board[row][column])).to_vec();
            let changed = order.map(row).to_vec();
            boards.extend(Symmetry::ALL.map(|symmetry| image(&changed, symmetry)));
        }
    }
    boards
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
    let eight = published_order_3();
    for square in &eight {
        probes.extend((0..9).map(|cell| order_3(blank(square, 1 << cell))));
    }
    let few = (0..480_u32).filter(|bits| bits.count_ones() == 2 || bits % 11 == 0);
    probes.extend(few.map(|bits| order_3(blank(&eight[bits as usize % 8], bits))));

    for square in samples::WRONG_LINES_3.into_iter().chain([samples::REPEATS_3]).map(board) {
        let blanks = [0, 0o001, 0o005, 0o101, 0o202, 0o050, 0o033, 0o660];
        probes.extend(blanks.map(|bits| order_3(blank(&square, bits))));
    }

    // With at most one empty cell in a row, the only square to consider is the one we began with.
    let [main, anti] = samples::one_wrong_diagonal_4();
    for square in [samples::published_order_4(), main, anti, samples::published_order_5()] {
        let n = square.len();
        let known =
            Known::all(Vec::from_iter(square::flaw(n, &square).is_none().then(|| square.clone())));
        let in_each_row =
            |column: fn(usize) -> usize| (0..n).map(|r| 1 << (r * n + column(r) % n)).sum();
        let blanks = [0, 2, in_each_row(|r| r), in_each_row(|r| r + 1), in_each_row(|r| 3 * r + 3)];
        probes.extend(blanks.map(|bits| (blank(&square, bits), known.clone())));
    }
    for (bits, count) in [(0x0660, 1), (0x0ff0, 2)] {
        probes.push((blank(&samples::published_order_4(), bits), Known::count(count)));
    }
    probes.extend([0o757, 0o776, 0o777].map(|bits| order_3(blank(&eight[0], bits))));
    probes
}

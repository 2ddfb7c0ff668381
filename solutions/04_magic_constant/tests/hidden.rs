//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/04_magic_constant/tests/api/mod.rs"]
mod api;
#[path = "../../fixtures/dice.rs"]
mod dice;

use dice::Dice;
use kit::Judge;
use support::images::{Symmetry, image};
use support::magic_constant::*;
use support::samples::{self, board};
use support::square::{self, Square};

kit::tests! {
    magic_constant  Small  every_order_up_to_60
    magic_constant  Large  large_orders_odd_and_even
    line_sums       Small  squares_of_orders_1_to_32
    line_sums       Edge   sums_of_the_largest_cells
    is_magic        Small  wrong_lines_are_told_from_right_ones
    is_magic        Small  repeats_are_told_from_magic_squares
    is_magic        Small  numbers_out_of_range_are_told_from_magic_squares
    is_magic        Edge   other_shapes_are_told_from_magic_squares
    is_magic        Large  squares_of_up_to_32_rows_are_told_apart
}

const ORDER_6: &str = "6 32 3 34 35 1 / 7 11 27 28 8 30 / 19 14 16 15 23 24 / \
                       18 20 22 21 17 13 / 25 29 10 9 26 12 / 36 5 33 4 2 31";

/// The total of all cells over the number of rows, in a type wide enough for the long way round.
fn constants(orders: impl IntoIterator<Item = u64>) {
    let case = |n: u64| {
        let cells = u128::from(n).pow(2);
        (n, (cells * (cells + 1) / 2 / u128::from(n)) as u64)
    };
    MagicConstant::check(orders.into_iter().map(case));
}

fn filled(n: usize, mut cell: impl FnMut(usize, usize) -> usize) -> Square {
    (0..n).map(|row| (0..n).map(|column| cell(row, column) as u32).collect()).collect()
}

/// A magic square of order 6, an odd order or a multiple of 4, turned from the way books print it.
fn magic(n: usize) -> Square {
    let square = match n % 4 {
        0 => filled(n, |row, column| {
            let outer = |index: usize| matches!(index % 4, 0 | 3);
            let place = row * n + column;
            if outer(row) == outer(column) { place + 1 } else { n * n - place }
        }),
        2 => board(ORDER_6),
        _ => filled(n, |row, column| {
            n * ((row + column + 1 + n / 2) % n) + (row + 2 * column + 1) % n + 1
        }),
    };
    assert_eq!(square::flaw(n, &square), None);
    image(&square, Symmetry::Clockwise)
}

/// Puts magic squares among the inputs, so that no constant answer passes.
fn among_magic_squares(inputs: Vec<Square>) {
    let mut inputs = [inputs, [1, 3, 4, 5, 6, 7, 8].map(magic).into()].concat();
    inputs.sort_by_key(Vec::len);
    IsMagic::tells(inputs);
}

/// Exchanges two cells of one row that are on no diagonal, which spoils just their two columns.
fn with_wrong_columns(magic: &Square, left: usize, right: usize) -> Option<Square> {
    let n = magic.len();
    let row = (0..n).find(|&row| [left, right].iter().all(|&j| j != row && j != n - 1 - row))?;
    let mut square = magic.clone();
    square[row].swap(left, right);
    Some(square)
}

/// Moves 1 around four cells that are on no diagonal, which changes no sum.
fn with_repeats(magic: &Square) -> Square {
    let (mut square, last) = (magic.clone(), magic.len() - 1);
    for (row, from, to) in [(0, 1, last - 1), (last, last - 1, 1)] {
        square[row][from] -= 1;
        square[row][to] += 1;
    }
    square
}

/// Rows and columns keep their sums when slid with wrapping, but a diagonal seldom does.
fn slid(magic: &Square, down: usize, right: usize) -> Square {
    let n = magic.len();
    filled(n, |row, column| magic[(row + down) % n][(column + right) % n] as usize)
}

fn every_order_up_to_60() {
    constants(1..=60);
}

fn large_orders_odd_and_even() {
    constants([1_000, 1_627, 65_536, 92_683, 262_147, 1_234_567, 1_999_998, 1_999_999, 2_000_000]);
}

fn squares_of_orders_1_to_32() {
    let mut dice = Dice::new(1);
    let orders = (1..=9).chain([31, 32]);
    let mut squares: Vec<_> = orders.map(|n| filled(n, |_, _| dice.below(10 * n))).collect();
    squares.extend([filled(3, |_, _| 0), magic(4)]);
    LineSums::check(squares.into_iter().map(|square| (square, ())));
}

fn sums_of_the_largest_cells() {
    let mut dice = Dice::new(2);
    let most = u32::MAX as usize;
    let mut squares = Vec::from([1, 2, 3, 6].map(|n| filled(n, |_, _| most - dice.below(1000))));
    squares.push(filled(32, |_, _| most));
    LineSums::check(squares.into_iter().map(|square| (square, ())));
}

/// With the right numbers, no row or column can be the only wrong one, so each pair is tried.
fn wrong_lines_are_told_from_right_ones() {
    let mut inputs = Vec::from(["1 2 / 3 4", "1 4 / 3 2", "1 3 / 2 4"].map(board));
    inputs.extend(samples::published_order_3());
    inputs.extend(samples::one_wrong_diagonal_4());
    let mut dice = Dice::new(3);
    for square in [3, 4, 5, 6].map(magic) {
        let mut reordered = square.clone();
        dice.shuffle(&mut reordered);
        inputs.push(reordered);
        for (first, second) in square::cells(square.len()) {
            if square.len() < 6 {
                inputs.push(slid(&square, first, second));
            }
            if let Some(spoiled) =
                with_wrong_columns(&square, first, second).filter(|_| first < second)
            {
                inputs.extend([image(&spoiled, Symmetry::MainDiagonal), spoiled]);
            }
        }
    }
    among_magic_squares(inputs);
}

fn repeats_are_told_from_magic_squares() {
    let mut inputs =
        vec![filled(3, |_, _| 5), filled(5, |_, _| 13), board("4 7 4 / 5 5 5 / 6 3 6")];
    // No row, column or diagonal of this one has a repeat of its own.
    inputs.push(filled(5, |row, column| [1, 7, 13, 19, 25][(2 * row + column) % 5]));
    for square in [4, 5, 6, 7].map(magic) {
        inputs.extend(Symmetry::ALL.map(|symmetry| with_repeats(&image(&square, symmetry))));
    }
    among_magic_squares(inputs);
}

fn numbers_out_of_range_are_told_from_magic_squares() {
    let mut inputs = vec![
        board("0 0 / 0 0"),
        board("7 0 8 / 6 5 4 / 2 10 3"),
        filled(3, |_, _| u32::MAX as usize),
    ];
    for square in [1, 3, 4, 5].map(magic) {
        // The larger steps vanish in a cast to a narrower type, or in sums that wrap.
        for step in [1, u32::MAX, 1 << 8, 1 << 16, 1 << 30, u32::MAX - 25] {
            inputs.push(IsMagic::renumbered(&square, |cell| cell.wrapping_add(step)));
        }
        inputs.push(IsMagic::renumbered(&square, |cell| 2 * cell));
    }
    among_magic_squares(inputs);
}

fn other_shapes_are_told_from_magic_squares() {
    let mut inputs =
        vec![Vec::new(), vec![Vec::new()], vec![Vec::new(); 32], vec![vec![1], Vec::new()]];
    inputs.extend(
        ["1 0", "1 1", "1 / 1", "1 / 2 3 4", "1 7 6 4 / 8 2 3 5", "8 1 6 3 5 7 4 9 2"].map(board),
    );
    for square in [3, 4].map(magic) {
        inputs.extend(IsMagic::misshapen(&square));
        // The right numbers and the right number of rows, but all the numbers in the first.
        inputs.push([vec![square.concat()], vec![Vec::new(); square.len() - 1]].concat());
        for row in 0..square.len() {
            let (mut longer, mut shorter) = (square.clone(), square.clone());
            longer[row].push(0);
            shorter[row].pop();
            // The same numbers in the same order, with one line break a cell early.
            let mut rebroken = shorter.clone();
            rebroken[(row + 1) % square.len()].insert(0, *square[row].last().unwrap());
            inputs.extend([longer, shorter, rebroken]);
        }
    }
    among_magic_squares(inputs);
}

fn squares_of_up_to_32_rows_are_told_apart() {
    let mut inputs = Vec::from([9, 12, 16, 31].map(magic));
    let largest = magic(32);
    let columns = with_wrong_columns(&largest, 29, 30).expect("the top row will do");
    let mut ragged = largest.clone();
    ragged[31].pop();
    inputs.extend([largest.clone(), slid(&magic(31), 0, 1), with_repeats(&largest), ragged]);
    inputs.extend([image(&columns, Symmetry::MainDiagonal), columns]);
    IsMagic::tells(inputs);
}

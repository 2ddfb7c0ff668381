//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/04_magic_constant/tests/api/mod.rs"]
mod api;
#[path = "../../fixtures/dice.rs"]
mod dice;
#[path = "../../fixtures/images.rs"]
mod images;
#[path = "../../../exercises/04_magic_constant/tests/judge/mod.rs"]
mod judge;

use dice::Dice;
use images::{Symmetry, image};
use judge::{IsMagic, LineSums, MagicConstant};
use kit::Check;
use support::samples::{self, board};
use support::square::{self, Square};

kit::tests! {
    magic_constant  Small  every_order_up_to_60
    magic_constant  Large  large_orders_odd_and_even
    line_sums       Large  squares_of_orders_1_to_32
    line_sums       Edge   sums_of_the_largest_cells
    is_magic        Small  wrong_lines_are_told_from_right_ones
    is_magic        Small  repeats_are_told_from_magic_squares
    is_magic        Small  numbers_out_of_range_are_told_from_magic_squares
    is_magic        Edge   other_shapes_are_told_from_magic_squares
    is_magic        Large  squares_of_up_to_32_rows_are_told_apart
}

/// Other squares than the visible test's, with the same lines wrong.
const NEARLY_MAGIC: &str = include_str!("../../fixtures/nearly_magic.txt");

/// Magic squares that no method in the book builds.
const UNPUBLISHED: [&str; 3] = [
    "2 7 14 11 / 9 16 5 4 / 15 10 3 6 / 8 1 12 13",
    "25 13 1 19 7 / 16 9 22 15 3 / 12 5 18 6 24 / 8 21 14 2 20 / 4 17 10 23 11",
    "6 32 3 34 35 1 / 7 11 27 28 8 30 / 19 14 16 15 23 24 / \
     18 20 22 21 17 13 / 25 29 10 9 26 12 / 36 5 33 4 2 31",
];

fn filled(n: usize, mut cell: impl FnMut(usize, usize) -> usize) -> Square {
    (0..n).map(|row| (0..n).map(|column| cell(row, column) as u32).collect()).collect()
}

/// A magic square of any order but 2, turned from the way books print it.
fn magic(n: usize) -> Square {
    let square = match n % 4 {
        0 => filled(n, |row, column| {
            let outer = |index: usize| matches!(index % 4, 0 | 3);
            let place = row * n + column;
            if outer(row) == outer(column) { place + 1 } else { n * n - place }
        }),
        2 => {
            let (small, middle) = (magic(n / 2), n / 4);
            filled(n, |row, column| {
                let (down, across) = (row / 2, column / 2);
                let u_row = if across == middle { middle } else { middle + 1 };
                let offsets = match down {
                    _ if down == u_row => [[1, 4], [2, 3]],
                    _ if down <= middle + 1 => [[4, 1], [2, 3]],
                    _ => [[1, 4], [3, 2]],
                };
                4 * (small[down][across] as usize - 1) + offsets[row % 2][column % 2]
            })
        }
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
    IsMagic::check(inputs);
}

/// A square with just these two columns wrong, and one with just these two rows. From order 5 on,
/// some row has its cells of both columns on no diagonal, and they are exchanged.
fn with_two_wrong_lines(magic: &Square, first: usize, second: usize) -> [Square; 2] {
    let n = magic.len();
    let is_clear = |&row: &usize| [first, second].iter().all(|&j| j != row && j != n - 1 - row);
    let mut square = magic.clone();
    square[(0..n).find(is_clear).unwrap()].swap(first, second);
    [image(&square, Symmetry::MainDiagonal), square]
}

fn with_every_two_wrong_lines(magic: &Square) -> impl Iterator<Item = Square> {
    let pairs = square::cells(magic.len()).filter(|(first, second)| first < second);
    pairs.flat_map(|(first, second)| with_two_wrong_lines(magic, first, second))
}

/// A square for each diagonal, with nothing else wrong. Reordering the rows and the columns in the
/// same way keeps the sum of every line but the anti-diagonal.
fn with_one_wrong_diagonal(magic: &Square) -> [Square; 2] {
    let reordered = |count: usize| {
        let mut square = magic.clone();
        square[..count].rotate_left(1);
        square.iter_mut().for_each(|row| row[..count].rotate_left(1));
        square
    };
    let mut tries = (2..=magic.len()).map(reordered);
    let square = tries.find(|square| !square::bad_lines(square).is_empty()).unwrap();
    [image(&square, Symmetry::LeftRight), square]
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

/// Inputs that are one change of shape away from `magic`.
fn misshapen(magic: &Square) -> Vec<Square> {
    let changes: [fn(&mut Square); 10] = [
        |rows| rows[0].push(0),
        |rows| rows.last_mut().into_iter().for_each(|row| row.push(0)),
        |rows| rows.iter_mut().for_each(|row| row.push(0)),
        // These two leave the set of numbers as it was.
        |rows| rows[1].extend_from_within(..1),
        |rows| rows.iter_mut().for_each(|row| row.extend_from_within(..1)),
        |rows| rows.push(Vec::new()),
        |rows| rows.push(rows[0].clone()),
        |rows| rows.truncate(rows.len() - 1),
        |rows| rows.last_mut().into_iter().for_each(|row| row.truncate(row.len() - 1)),
        // Read as one list, this is still the magic square.
        |rows| {
            let moved = rows[1].remove(0);
            rows[0].push(moved);
        },
    ];
    let changed = |change: fn(&mut Square)| {
        let mut rows = magic.clone();
        change(&mut rows);
        rows
    };
    changes.map(changed).into()
}

/// The square with `change` made to every cell.
fn renumbered(square: &Square, change: impl Fn(u32) -> u32) -> Square {
    square.iter().map(|row| row.iter().map(|&cell| change(cell)).collect()).collect()
}

fn every_order_up_to_60() {
    MagicConstant::check(1..=60);
}

fn large_orders_odd_and_even() {
    MagicConstant::check([
        1_000, 1_627, 65_536, 92_683, 262_147, 1_234_567, 1_999_998, 1_999_999, 2_000_000,
    ]);
}

fn squares_of_orders_1_to_32() {
    let mut dice = Dice::new(1);
    let mut squares: Vec<_> = (1..=32).map(|n| filled(n, |_, _| dice.below(10 * n))).collect();
    squares.extend([filled(3, |_, _| 0), magic(4)]);
    LineSums::check(squares);
}

fn sums_of_the_largest_cells() {
    let mut dice = Dice::new(2);
    let most = u32::MAX as usize;
    let mut squares = Vec::from([1, 2, 3, 6].map(|n| filled(n, |_, _| most - dice.below(1000))));
    squares.push(filled(32, |_, _| most));
    LineSums::check(squares);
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
        if square.len() < 6 {
            let slides = square::cells(square.len());
            inputs.extend(slides.map(|(down, right)| slid(&square, down, right)));
        }
    }
    inputs.extend(NEARLY_MAGIC.lines().chain(UNPUBLISHED).map(board));
    inputs.extend(with_every_two_wrong_lines(&magic(6)));
    inputs.extend(with_one_wrong_diagonal(&magic(6)));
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
            inputs.push(renumbered(&square, |cell| cell.wrapping_add(step)));
        }
        inputs.push(renumbered(&square, |cell| 2 * cell));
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
        inputs.extend(misshapen(&square));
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

/// Every order that the book shows is here, so none can be taken or refused by its size.
fn squares_of_up_to_32_rows_are_told_apart() {
    let mut inputs = Vec::new();
    for n in (6..=16).chain([31, 32]) {
        let square = magic(n);
        inputs.push(square.clone());
        if n <= 9 {
            inputs.extend(with_every_two_wrong_lines(&square));
        } else {
            inputs.extend(with_two_wrong_lines(&square, n - 3, n - 2));
        }
        inputs.extend(with_one_wrong_diagonal(&square));
        let mut ragged = square.clone();
        ragged[n - 1].pop();
        let from_two = renumbered(&square, |cell| cell + 1);
        inputs.extend([with_repeats(&square), from_two, ragged]);
    }
    IsMagic::check(inputs);
}

//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/05_magic_search/tests/api/mod.rs"]
mod api;
#[path = "../../fixtures/dice.rs"]
mod dice;
#[path = "../../fixtures/images.rs"]
mod images;
#[path = "../../../exercises/05_magic_search/tests/judge/mod.rs"]
mod judge;

use dice::Dice;
use images::{Symmetry, image};
use judge::{AllSquares, Completions, CountFundamental};
use kit::Check;
use support::fixture;
use support::samples::{board, published_order_3};
use support::square::Square;

kit::tests! {
    completions        Small    boards_of_every_order_with_a_few_empty_cells
    completions        Edge     full_boards_are_told_apart
    completions        Small    boards_that_nearly_work_have_no_completion
    completions        Edge     repeated_numbers_are_refused
    completions        Large    orders_3_and_4_with_up_to_nine_empty_cells
    completions        Large    order_5_with_up_to_nine_empty_cells
    completions        Pruning  order_5_with_up_to_14_empty_cells
    all_squares        Large    the_small_orders_asked_for_again
    count_fundamental  Small    short_lists_of_every_order
    count_fundamental  Small    shuffled_parts_of_families_with_repeats
    count_fundamental  Large    all_of_order_4_and_parts_of_it
}

const ORDER_4: &str = include_str!("../../fixtures/magic_4_fundamental.txt");

/// Other squares than the visible tests', with the same lines wrong.
const NEARLY_MAGIC: &str = include_str!("../../fixtures/nearly_magic.txt");

/// Each is of another family.
const ORDER_5: [&str; 3] = [
    "1 15 24 8 17 / 23 7 16 5 14 / 20 4 13 22 6 / 12 21 10 19 3 / 9 18 2 11 25",
    "11 24 7 20 3 / 4 12 25 8 16 / 17 5 13 21 9 / 10 18 1 14 22 / 23 6 19 2 15",
    "25 13 1 19 7 / 16 9 22 15 3 / 12 5 18 6 24 / 8 21 14 2 20 / 4 17 10 23 11",
];

/// Magic squares of orders 3, 4 and 5, in ascending order of size.
fn samples() -> Vec<Square> {
    let of_four = ORDER_4.split("\n\n").skip(40).step_by(170).map(fixture::rows);
    let of_three = published_order_3().into_iter().step_by(3);
    of_three.chain(of_four).chain(ORDER_5.map(board)).collect()
}

/// Empties the cells whose bits are set, counted in reading order from the lowest bit.
fn blank(square: &Square, bits: u32) -> Square {
    let mut board = square.clone();
    for (index, cell) in board.iter_mut().flatten().enumerate() {
        if bits >> index & 1 == 1 {
            *cell = 0;
        }
    }
    board
}

/// Boards with as many completions as this one of order 5. Counting the numbers down from 25 keeps
/// a square magic, and so does exchanging its two outer rows and columns on every side.
fn disguises(board: &Square) -> Vec<Square> {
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

/// One board for each of `counts`, with so many cells emptied at random.
fn scattered(square: &Square, counts: &[usize], dice: &mut Dice) -> Vec<Square> {
    let mut cells: Vec<u32> = (0..square.len().pow(2)).map(|index| 1 << index).collect();
    let emptied = |&count: &usize| {
        dice.shuffle(&mut cells);
        blank(square, cells[..count].iter().sum())
    };
    counts.iter().map(emptied).collect()
}

/// Squares that have each number once, but a wrong diagonal, two wrong rows or two wrong columns.
fn spoiled(magic: &Square) -> Vec<Square> {
    let n = magic.len();
    let mut spoiled = Vec::new();
    for (down, right) in [(0, 1), (1, 1), (1, n - 1), (n - 1, 1), (2, 0)] {
        let mut slid = magic.clone();
        slid.rotate_right(down);
        slid.iter_mut().for_each(|row| row.rotate_right(right));
        spoiled.push(slid);
    }
    // The two cells are on neither diagonal.
    let (row, left, right) = if n == 3 { (1, 0, 2) } else { (0, 1, 2) };
    let mut swapped = magic.clone();
    swapped[row].swap(left, right);
    spoiled.extend([image(&swapped, Symmetry::Clockwise), swapped]);
    spoiled
}

fn boards_of_every_order_with_a_few_empty_cells() {
    let mut dice = Dice::new(1);
    let eight = published_order_3();
    let mut blanks: Vec<u32> = (1..512_u32).filter(|bits| bits.count_ones() <= 3).collect();
    blanks.sort_by_key(|bits| bits.count_ones());
    let mut boards = Vec::from(["0", "0 0 / 0 0", "1 0 / 0 4", "0 3 / 0 2"].map(board));
    boards.extend(blanks.iter().map(|&bits| blank(&eight[dice.below(8)], bits)));
    boards.extend(samples().iter().flat_map(|square| scattered(square, &[1, 3, 4, 5], &mut dice)));
    Completions::check(boards);
}

fn full_boards_are_told_apart() {
    let both = |magic: Square| [vec![magic.clone()], spoiled(&magic)].concat();
    let tiny = ["1", "1 2 / 3 4", "1 4 / 3 2"].map(board);
    let boards = tiny.into_iter().chain(samples().into_iter().flat_map(both));
    Completions::check(boards.chain(NEARLY_MAGIC.lines().map(board)));
}

fn boards_that_nearly_work_have_no_completion() {
    let mut dice = Dice::new(2);
    let mut boards = Vec::new();
    for magic in samples() {
        let n = magic.len();
        // The first leaves both diagonals given, and the second the last cell of most lines.
        let blanks = [0b10, 0b11 | 0b11 << n];
        for square in [vec![magic.clone()], spoiled(&magic)].concat() {
            boards.extend(blanks.map(|bits| blank(&square, bits)));
            boards.extend(scattered(&square, &[4], &mut dice));
        }
    }
    for square in NEARLY_MAGIC.lines().map(board) {
        boards.extend(scattered(&square, &[1, 3], &mut dice));
    }
    Completions::check(boards);
}

/// All the lines of these have the right sum.
fn repeated_numbers_are_refused() {
    let mut dice = Dice::new(3);
    let mut boards = vec![board("5 5 5 / 5 5 5 / 5 5 5"), board("2 0 / 0 2")];
    boards.extend([0o001, 0o623, 0o070].map(|bits| blank(&board("3 8 4 / 6 5 4 / 6 2 7"), bits)));
    for magic in samples().into_iter().filter(|square| square.len() > 3) {
        // Moving 1 around these cells changes no line's sum.
        let last = magic.len() - 1;
        let mut square = magic.clone();
        for (row, from, to) in [(0, 1, 2), (last, 2, 1)] {
            square[row][from] -= 1;
            square[row][to] += 1;
        }
        let numbers = square.concat();
        if numbers.iter().all(|&number| (1..=numbers.len()).contains(&(number as usize))) {
            let times = |number: &u32| numbers.iter().filter(|&other| other == number).count();
            let cells =
                |count| (0..numbers.len()).filter(|&at| times(&numbers[at]) == count).collect();
            let [single, double]: [Vec<usize>; 2] = [1, 2].map(cells);
            let bits = |cells: &[usize]| cells.iter().take(4).map(|at| 1 << at).sum();
            boards.extend([0, bits(&single), bits(&double)].map(|bits| blank(&square, bits)));
        }
        boards.extend(scattered(&magic, &[3], &mut dice));
    }
    Completions::check(boards);
}

fn orders_3_and_4_with_up_to_nine_empty_cells() {
    let mut dice = Dice::new(4);
    let open = ["0 0 0 / 0 0 0 / 0 0 4", "0 9 0 / 0 0 0 / 0 0 0", "0 0 0 / 0 4 0 / 0 0 0"];
    let mut boards = Vec::from(open.map(board));
    boards.extend(["0 0 0 / 0 0 1 / 0 3 8", "0 0 0 / 0 5 0 / 6 0 0"].map(board));
    for square in samples().iter().filter(|square| square.len() == 4) {
        // The two middle rows, the bottom, and the two middle columns.
        boards.extend([0x0ff0, 0xff80, 0x6666].map(|bits| blank(square, bits)));
        boards.extend(scattered(square, &[7, 9], &mut dice));
        boards.extend(scattered(&spoiled(square)[1], &[8], &mut dice));
    }
    Completions::check(boards);
}

fn order_5_with_up_to_nine_empty_cells() {
    let mut dice = Dice::new(5);
    // A search that ignores the givens fails at once on this, but would never finish order 5.
    let mut boards = vec![board("0 0 0 / 0 5 0 / 0 9 4")];
    for square in ORDER_5.map(board) {
        // The bottom, the nine cells in the middle, and both diagonals.
        boards.extend([0x1ff_0000, 0x7_39c0, 0x115_1151].map(|bits| blank(&square, bits)));
        boards.extend(scattered(&square, &[7, 9], &mut dice));
        boards.extend(scattered(&spoiled(&square)[6], &[8], &mut dice));
    }
    Completions::check(boards);
}

fn order_5_with_up_to_14_empty_cells() {
    let mut dice = Dice::new(6);
    let spread = ORDER_5.map(|text| scattered(&board(text), &[11, 13], &mut dice));
    let endings = [
        "12 / 9 22 7 3 24 / 11 6 23 21 4",
        "14 / 24 1 9 18 13 / 11 21 25 2 6",
        "14 / 9 22 25 6 3 / 13 1 10 24 17",
        "15 / 14 1 23 21 6 / 19 25 12 2 7",
        "10 / 22 2 25 3 13 / 16 17 8 18 6",
        "11 / 9 8 25 18 5 / 23 19 1 7 15",
        "12 / 18 16 25 5 1 / 13 24 2 4 22",
    ];
    let bunched =
        endings.map(|end| disguises(&board(&format!("0 0 0 0 0 / 0 0 0 0 0 / 0 0 0 0 {end}"))));
    // A search that is simply wrong shows it on this one, and is not told that it is slow.
    let first = vec![board("0 0 0 / 0 0 0 / 0 0 2")];
    Completions::check([first, bunched.concat(), spread.concat()].concat());
}

fn the_small_orders_asked_for_again() {
    AllSquares::check([3, 1, 2, 3, 1]);
}

/// `length` images, taken from each square in turn.
fn in_turn(squares: &[Square], length: usize) -> Vec<Square> {
    let pairs = squares.iter().cycle().zip(Symmetry::ALL.into_iter().cycle());
    pairs.take(length).map(|(square, symmetry)| image(square, symmetry)).collect()
}

fn short_lists_of_every_order() {
    let mut cases = vec![Vec::new(), vec![board("1"); 2]];
    let samples = samples();
    for square in samples.iter().step_by(2) {
        cases.extend(Symmetry::ALL.map(|symmetry| vec![image(square, symmetry)]));
        cases.extend(Symmetry::ALL.map(|symmetry| vec![square.clone(), image(square, symmetry)]));
    }
    let comparable = |pair: &&[Square]| pair[0].len() > 3 && pair[0].len() == pair[1].len();
    cases.extend(samples.windows(2).filter(comparable).map(<[_]>::to_vec));
    // Lists as long as the published ones, with every count that they can have.
    let of_four: Vec<Square> = ORDER_4.split("\n\n").step_by(99).map(fixture::rows).collect();
    for length in [3, 8] {
        cases.extend((1..=length).map(|count| in_turn(&of_four[..count], length)));
    }
    CountFundamental::check(cases);
}

/// Up to `most` images of each square, chosen at random and mixed.
fn mixed(squares: &[Square], most: usize, dice: &mut Dice) -> Vec<Square> {
    let mut list = Vec::new();
    for square in squares {
        for _ in 0..=dice.below(most) {
            list.push(image(square, Symmetry::ALL[dice.below(8)]));
        }
    }
    dice.shuffle(&mut list);
    list
}

fn shuffled_parts_of_families_with_repeats() {
    let mut dice = Dice::new(7);
    // Neighbours in the fixture begin alike, and often have the same corners.
    let of_four: Vec<Square> = ORDER_4.split("\n\n").take(60).map(fixture::rows).collect();
    let groups =
        [&of_four[..2], &of_four[2..5], &ORDER_5.map(board), &of_four[5..14], &of_four[20..]];
    CountFundamental::check(groups.map(|squares| mixed(squares, 4, &mut dice)));
}

fn all_of_order_4_and_parts_of_it() {
    let mut dice = Dice::new(8);
    let families = fixture::squares(ORDER_4);
    let whole = |square| Symmetry::ALL.map(|symmetry| image(square, symmetry));
    let mut all: Vec<Square> = families.iter().flat_map(whole).collect();
    dice.shuffle(&mut all);
    CountFundamental::check([
        mixed(&families[500..777], 2, &mut dice),
        // These are as long as the published lists, and have fewer families.
        in_turn(&families[200..261], 880),
        in_turn(&families[300..337], 7040),
        all,
    ]);
}

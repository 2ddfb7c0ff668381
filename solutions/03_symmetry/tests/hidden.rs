//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/03_symmetry/tests/api/mod.rs"]
mod api;
#[path = "../../fixtures/dice.rs"]
mod dice;
#[path = "../../fixtures/images.rs"]
mod images;
#[path = "../../../exercises/03_symmetry/tests/judge/mod.rs"]
mod judge;

use dice::Dice;
use images::Symmetry;
use judge::{Canonical, Fundamental, Placement, Reflect, Rotate};
use kit::Check;
use support::fixture;

kit::tests! {
    rotate       Small  every_board_up_to_five_is_turned
    rotate       Small  boards_of_six_to_twelve_are_turned
    reflect      Small  every_board_up_to_five_is_mirrored
    reflect      Small  boards_of_six_to_twelve_are_mirrored
    canonical    Small  every_board_up_to_five_has_its_form
    canonical    Large  images_of_boards_of_six_to_twelve_have_their_form
    fundamental  Small  short_lists_with_gaps_and_repeats
    fundamental  Large  long_lists_and_the_largest_boards
}

/// Every placement of `n` queens, in ascending order.
fn permutations(n: usize) -> Vec<Placement> {
    let digits =
        |code: usize| (0..n as u32).rev().map(|place| code / n.pow(place) % n + 1).collect();
    let lists = (0..n.pow(n as u32)).map(digits);
    lists.filter(|list: &Placement| (1..=n).all(|column| list.contains(&column))).collect()
}

/// Where the queens stand after a symmetry has moved each of their squares.
fn image(placement: &[usize], symmetry: Symmetry) -> Placement {
    let moved = |(row, column): (usize, &usize)| symmetry.moves(placement.len(), (row, column - 1));
    let mut squares: Vec<_> = placement.iter().enumerate().map(moved).collect();
    squares.sort();
    squares.iter().map(|(_, column)| column + 1).collect()
}

fn small_boards() -> impl Iterator<Item = Placement> {
    (1..=5).flat_map(permutations)
}

fn random_board(n: usize, dice: &mut Dice) -> Placement {
    let mut board: Placement = (1..=n).collect();
    dice.shuffle(&mut board);
    board
}

/// For each size, the diagonal and two boards at random.
fn large_boards() -> Vec<Placement> {
    let mut dice = Dice::new(1);
    let of_size = |n| [random_board(n, &mut dice), random_board(n, &mut dice), (1..=n).collect()];
    (6..=12).flat_map(of_size).collect()
}

/// `length` images of a few boards, so that families have both gaps and repeats.
fn random_list(n: usize, families: usize, length: usize, dice: &mut Dice) -> Vec<Placement> {
    let boards: Vec<_> = (0..families).map(|_| random_board(n, dice)).collect();
    (0..length)
        .map(|_| image(&boards[dice.below(families)], Symmetry::ALL[dice.below(8)]))
        .collect()
}

fn every_board_up_to_five_is_turned() {
    Rotate::check(small_boards());
}

fn boards_of_six_to_twelve_are_turned() {
    Rotate::check(large_boards());
}

fn every_board_up_to_five_is_mirrored() {
    Reflect::check(small_boards());
}

fn boards_of_six_to_twelve_are_mirrored() {
    Reflect::check(large_boards());
}

fn every_board_up_to_five_has_its_form() {
    Canonical::check(small_boards());
}

fn images_of_boards_of_six_to_twelve_have_their_form() {
    let mut boards = large_boards();
    // Images of these agree on many rows, or differ first where one column has two digits.
    boards.push(vec![1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 9, 12]);
    boards.push(vec![1, 2, 3, 4, 6, 7, 5, 8, 9, 10, 11, 12]);
    boards.push(vec![1, 12, 5, 7, 2, 9, 3, 11, 4, 10, 6, 8]);
    let images = |board: &Placement| Symmetry::ALL.map(|symmetry| image(board, symmetry));
    Canonical::check(boards.iter().flat_map(images));
}

fn short_lists_with_gaps_and_repeats() {
    let mut dice = Dice::new(2);
    let mut lists = vec![Vec::new(), vec![vec![1]; 2], vec![vec![2, 1]], permutations(3)];
    for length in 1..=8 {
        lists.extend([4, 5].map(|n| random_list(n, 3, length, &mut dice)));
    }
    // The published lists are of one, three and four boards of four rows.
    for length in [1, 3, 4] {
        lists.extend(permutations(4).chunks(length).map(<[_]>::to_vec));
    }
    Fundamental::check(lists);
}

fn long_lists_and_the_largest_boards() {
    let mut dice = Dice::new(3);
    let mut all = permutations(5);
    dice.shuffle(&mut all);
    let mut lists = vec![all];
    let sizes = [(6, 5, 12), (7, 100, 200), (9, 5, 12), (10, 12, 30), (11, 5, 12), (12, 40, 100)];
    lists.extend(sizes.map(|(n, families, length)| random_list(n, families, length, &mut dice)));

    // These look like the 92 solutions for eight queens, but do not give the published twelve.
    lists.extend([12, 92].map(|length| random_list(8, 12, length, &mut dice)));
    let twelve =
        fixture::rows(include_str!("../../../exercises/fixtures/queens_8_fundamental.txt"));
    let eleven = &twelve[1..];
    let solution = |index: usize| image(&eleven[index % 11], Symmetry::ALL[index % 8]);
    lists.push((0..92).map(solution).collect());
    Fundamental::check(lists);
}

//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/03_symmetry/tests/api/mod.rs"]
mod api;
#[path = "../../fixtures/dice.rs"]
mod dice;

use dice::Dice;
use kit::Judge;
use support::images::Symmetry;
use support::queens::published_boards;
use support::symmetry::*;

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

fn check<J: Judge<Wanted = ()>>(inputs: impl IntoIterator<Item = J::Input>) {
    J::check(inputs.into_iter().map(|input| (input, ())));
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
    check::<Rotate>(small_boards());
}

fn boards_of_six_to_twelve_are_turned() {
    check::<Rotate>(large_boards());
}

fn every_board_up_to_five_is_mirrored() {
    check::<Reflect>(small_boards());
}

fn boards_of_six_to_twelve_are_mirrored() {
    check::<Reflect>(large_boards());
}

fn every_board_up_to_five_has_its_form() {
    check::<Canonical>(small_boards());
}

fn images_of_boards_of_six_to_twelve_have_their_form() {
    let mut boards = large_boards();
    // Images of these agree on many rows, or differ first where one column has two digits.
    boards.push(vec![1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 9, 12]);
    boards.push(vec![1, 2, 3, 4, 6, 7, 5, 8, 9, 10, 11, 12]);
    boards.push(vec![1, 12, 5, 7, 2, 9, 3, 11, 4, 10, 6, 8]);
    let images = |board: &Placement| Symmetry::ALL.map(|symmetry| image(board, symmetry));
    check::<Canonical>(boards.iter().flat_map(images));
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
    check::<Fundamental>(lists);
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
    let eleven = &published_boards()[1..];
    let solution = |index: usize| image(&eleven[index % 11], Symmetry::ALL[index % 8]);
    lists.push((0..92).map(solution).collect());
    check::<Fundamental>(lists);
}

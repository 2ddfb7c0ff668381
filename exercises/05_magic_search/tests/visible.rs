//! The lesson: each test adds one requirement. The right answers are in `answers.txt`.

mod api;
mod judge;

use judge::{AllSquares, Completions, CountFundamental, boards, families, lookalike};
use kit::Check;
use support::samples::{self, board, published_order_3};
use support::square::Square;

kit::tests! {
    completions        Small    a_few_empty_cells_are_filled_in
    completions        Edge     a_full_board_is_visited_only_if_it_is_magic
    completions        Small    every_line_counts_wherever_its_givens_are
    completions        Edge     no_number_appears_twice
    completions        Large    every_completion_is_visited_once
    completions        Large    orders_4_and_5_with_up_to_nine_empty_cells
    completions        Pruning  order_5_with_14_empty_cells_needs_pruning
    all_squares        Small    order_1_has_one_square_and_order_2_has_none
    all_squares        Large    order_3_has_eight_squares
    all_squares        Pruning  the_7040_squares_of_order_4_need_pruning
    count_fundamental  Small    a_square_and_any_image_of_it_count_as_one
    count_fundamental  Small    different_families_count_once_each_in_any_order
    count_fundamental  Edge     a_list_may_hold_one_square_or_none
}

fn complete<const N: usize>(boards: [&str; N]) {
    Completions::check(boards.map(board));
}

/// Squares of orders 3 to 5 in which only two rows, two columns or the diagonals are wrong.
fn nearly_magic() -> impl Iterator<Item = Square> {
    include_str!("../../fixtures/nearly_magic.txt").lines().map(board)
}

fn a_few_empty_cells_are_filled_in() {
    complete([
        "8 1 6 / 3 5 7 / 4 9 0",
        "0 1 6 / 3 5 7 / 4 9 2",
        "8 1 6 / 3 5 7 / 0 0 0",
        "2 7 0 / 0 5 0 / 0 0 0",
    ]);
}

fn a_full_board_is_visited_only_if_it_is_magic() {
    complete(["2 7 6 / 9 5 1 / 4 3 8", "1 2 3 / 4 5 6 / 7 8 9", "7 3 5 / 2 4 9 / 6 8 1"]);
    Completions::check(nearly_magic().chain([board(samples::REPEATS_3)]));
}

/// These can be filled so that all but one or two lines are right.
fn every_line_counts_wherever_its_givens_are() {
    complete([
        "0 3 5 / 2 0 9 / 6 8 0",
        "5 3 0 / 9 0 2 / 0 8 6",
        "8 0 6 / 0 5 7 / 4 9 3",
        "8 1 6 / 0 5 0 / 4 9 2",
        "0 9 6 / 3 5 7 / 0 1 2",
        "0 0 0 / 7 5 3 / 4 9 2",
        "7 0 5 / 0 4 0 / 6 0 1",
    ]);
    // With one empty cell in each row and column, the right lines force the same square back.
    let mut cases = Vec::new();
    for square in nearly_magic().filter(|square| square.len() <= 4) {
        let n = square.len();
        for shift in 0..n {
            let mut board = square.clone();
            (0..n).for_each(|row| board[row][(row + shift) % n] = 0);
            cases.push(board);
        }
    }
    Completions::check(cases);
}

/// Each of these has a filling with the right sums, in which a number repeats.
fn no_number_appears_twice() {
    complete(["0 0 4 / 6 0 4 / 6 0 0", "3 8 4 / 0 5 0 / 0 0 0", "5 5 5 / 5 5 5 / 5 5 5"]);
}

fn every_completion_is_visited_once() {
    complete([
        "0",
        "0 0 / 0 0",
        "8 0 0 / 0 0 0 / 0 0 0",
        "0 0 0 / 0 0 0 / 0 0 1",
        "0 0 0 / 0 0 0 / 0 0 0",
    ]);
}

fn orders_4_and_5_with_up_to_nine_empty_cells() {
    complete([
        "1 15 14 4 / 12 0 0 9 / 8 0 0 5 / 13 3 2 16",
        "12 0 0 9 / 1 15 0 4 / 8 0 11 5 / 0 3 2 16",
        "1 15 14 4 / 0 0 0 0 / 0 0 0 0 / 13 3 0 16",
        "17 0 1 0 15 / 0 5 7 14 0 / 4 6 0 20 22 / 0 12 19 21 0 / 11 0 25 0 9",
        "17 24 1 8 15 / 23 5 7 14 16 / 4 6 13 20 22 / 10 0 0 0 0 / 0 0 0 0 0",
    ]);
}

fn order_5_with_14_empty_cells_needs_pruning() {
    Completions::check(boards(include_str!("inputs/14_empty_cells.txt")));
}

fn order_1_has_one_square_and_order_2_has_none() {
    AllSquares::check([1, 2]);
}

fn order_3_has_eight_squares() {
    AllSquares::check([3]);
}

/// Order 3 comes first, so that a search that is simply wrong is not told that it is slow.
fn the_7040_squares_of_order_4_need_pruning() {
    AllSquares::check([3, 4]);
}

fn a_square_and_any_image_of_it_count_as_one() {
    let [of_3, of_4] = families().map(|family| {
        family.iter().map(|image| vec![family[0].clone(), image.clone()]).collect::<Vec<_>>()
    });
    CountFundamental::check([of_3, vec![published_order_3()], of_4].concat());
}

fn different_families_count_once_each_in_any_order() {
    let [_, family] = families();
    let (one, turned) = (family[0].clone(), family[1].clone());
    CountFundamental::check([vec![one.clone(), lookalike()], vec![one, lookalike(), turned]]);
}

fn a_list_may_hold_one_square_or_none() {
    let alone = published_order_3().into_iter().chain([board("1")]).map(|square| vec![square]);
    CountFundamental::check(alone.chain([Vec::new()]));
}

//! The lesson: each test adds one requirement. A case is an input and what is known of its answer.

mod api;

use kit::Judge;
use support::images::{Symmetry, image};
use support::magic_search::*;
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

fn of_order_3<const N: usize>(boards: [&str; N]) {
    Completions::check(boards.map(|text| order_3(board(text))));
}

/// Each board comes with its number of completions.
fn counted<const N: usize>(boards: [(&str, usize); N]) {
    Completions::check(boards.map(|(text, count)| (board(text), Known::count(count))));
}

/// Squares of orders 3 to 5 in which only two rows, two columns or the diagonals are wrong.
fn nearly_magic() -> impl Iterator<Item = Square> {
    include_str!("../../fixtures/nearly_magic.txt").lines().map(board)
}

fn a_few_empty_cells_are_filled_in() {
    of_order_3([
        "8 1 6 / 3 5 7 / 4 9 0",
        "0 1 6 / 3 5 7 / 4 9 2",
        "8 1 6 / 3 5 7 / 0 0 0",
        "2 7 0 / 0 5 0 / 0 0 0",
    ]);
}

fn a_full_board_is_visited_only_if_it_is_magic() {
    of_order_3(["2 7 6 / 9 5 1 / 4 3 8", "1 2 3 / 4 5 6 / 7 8 9", "7 3 5 / 2 4 9 / 6 8 1"]);
    let wrong = nearly_magic().chain([board(samples::REPEATS_3)]);
    Completions::check(wrong.map(|square| (square, Known::count(0))));
}

/// These can be filled so that all but one or two lines are right.
fn every_line_counts_wherever_its_givens_are() {
    of_order_3([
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
            cases.push((board, Known::count(0)));
        }
    }
    Completions::check(cases);
}

/// Each of these has a filling with the right sums, in which a number repeats.
fn no_number_appears_twice() {
    of_order_3(["0 0 4 / 6 0 4 / 6 0 0", "3 8 4 / 0 5 0 / 0 0 0", "5 5 5 / 5 5 5 / 5 5 5"]);
}

fn every_completion_is_visited_once() {
    let mut cases =
        vec![(board("0"), Known::all(vec![board("1")])), (board("0 0 / 0 0"), Known::count(0))];
    let open = ["8 0 0 / 0 0 0 / 0 0 0", "0 0 0 / 0 0 0 / 0 0 1", "0 0 0 / 0 0 0 / 0 0 0"];
    cases.extend(open.map(|text| order_3(board(text))));
    Completions::check(cases);
}

fn orders_4_and_5_with_up_to_nine_empty_cells() {
    counted([
        ("1 15 14 4 / 12 0 0 9 / 8 0 0 5 / 13 3 2 16", 1),
        ("12 0 0 9 / 1 15 0 4 / 8 0 11 5 / 0 3 2 16", 0),
        ("1 15 14 4 / 0 0 0 0 / 0 0 0 0 / 13 3 0 16", 2),
        ("17 0 1 0 15 / 0 5 7 14 0 / 4 6 0 20 22 / 0 12 19 21 0 / 11 0 25 0 9", 1),
        ("17 24 1 8 15 / 23 5 7 14 16 / 4 6 13 20 22 / 10 0 0 0 0 / 0 0 0 0 0", 1),
    ]);
}

fn order_5_with_14_empty_cells_needs_pruning() {
    Completions::check(Completions::with_14_empty_cells(&[
        ("13 / 25 24 6 1 9 / 3 8 16 20 18", 1),
        ("16 / 25 22 1 15 2 / 3 13 20 6 23", 3),
        ("16 / 21 7 6 8 23 / 4 25 24 3 9", 1),
        ("12 / 23 4 21 7 10 / 11 19 6 24 5", 2),
        ("16 / 2 13 24 1 25 / 6 18 7 23 11", 1),
        ("10 / 4 15 2 25 19 / 23 11 18 1 12", 1),
        ("13 / 14 25 1 23 2 / 9 8 24 19 5", 0),
    ]));
}

fn order_1_has_one_square_and_order_2_has_none() {
    AllSquares::check(AllSquares::published([1, 2]));
}

fn order_3_has_eight_squares() {
    AllSquares::check(AllSquares::published([3]));
}

/// Order 3 comes first, so that a search that is simply wrong is not told that it is slow.
fn the_7040_squares_of_order_4_need_pruning() {
    AllSquares::check(AllSquares::published([3]).into_iter().chain([(4, Known::count(7040))]));
}

fn a_square_and_any_image_of_it_count_as_one() {
    let mut cases = CountFundamental::pairs(&board("8 1 6 / 3 5 7 / 4 9 2"));
    cases.push((published_order_3(), 1));
    cases.extend(CountFundamental::pairs(&samples::published_order_4()));
    CountFundamental::check(cases);
}

fn different_families_count_once_each_in_any_order() {
    let [one, other] = CountFundamental::lookalikes();
    let turned = image(&one, Symmetry::Clockwise);
    CountFundamental::check([(vec![one.clone(), other.clone()], 2), (vec![one, other, turned], 2)]);
}

fn a_list_may_hold_one_square_or_none() {
    let alone = published_order_3().into_iter().chain([board("1")]).map(|square| (vec![square], 1));
    CountFundamental::check(alone.chain([(Vec::new(), 0)]));
}

//! The lesson: each test adds one requirement. A test gives inputs, whose answers are recorded.

mod api;
mod judge;

use judge::{IsMagic, LineSums, MagicConstant};
use kit::Check;
use support::samples::{self, board};

kit::tests! {
    magic_constant  Small  orders_1_to_9_have_the_constants_of_the_book
    magic_constant  Large  the_largest_orders_are_exact
    line_sums       Small  rows_come_first_then_columns_then_diagonals
    line_sums       Edge   the_centre_is_on_both_diagonals
    line_sums       Edge   a_sum_may_not_fit_in_a_u32
    is_magic        Small  magic_squares_of_orders_1_3_4_and_5_are_taken
    is_magic        Small  every_row_column_and_diagonal_counts
    is_magic        Small  no_number_may_repeat
    is_magic        Small  the_numbers_run_from_1_to_n_squared
    is_magic        Edge   an_input_that_is_not_square_is_not_magic
}

fn orders_1_to_9_have_the_constants_of_the_book() {
    MagicConstant::check(1..=9);
}

fn the_largest_orders_are_exact() {
    MagicConstant::check([100_001, 2_000_000]);
}

fn rows_come_first_then_columns_then_diagonals() {
    let powers_of_two = "1 2 4 8 / 16 32 64 128 / 256 512 1024 2048 / 4096 8192 16384 32768";
    LineSums::check(["1 2 / 4 8", powers_of_two].map(board));
}

fn the_centre_is_on_both_diagonals() {
    LineSums::check(["2 7 1 / 4 3 9 / 8 5 6", "7"].map(board));
}

fn a_sum_may_not_fit_in_a_u32() {
    let most = u32::MAX;
    let squares = [vec![vec![most, 1], vec![2, most]], vec![vec![1, most], vec![most, 2]]];
    LineSums::check(squares);
}

fn magic_squares_of_orders_1_3_4_and_5_are_taken() {
    let small = ["8 1 6 / 3 5 7 / 4 9 2", "1"].map(board);
    IsMagic::check(
        small.into_iter().chain([samples::published_order_4(), samples::published_order_5()]),
    );
}

/// With the right numbers, no row or column can be the only wrong line. So the fixture has a square
/// for each pair of rows, each pair of columns and each diagonal, in which nothing else is wrong.
fn every_row_column_and_diagonal_counts() {
    let nearly_magic = include_str!("../../fixtures/nearly_magic.txt").lines();
    IsMagic::check(samples::WRONG_LINES_3.into_iter().chain(nearly_magic).map(board));
}

/// All the lines of these have the right sum.
fn no_number_may_repeat() {
    let scattered = "4 7 4 / 5 5 5 / 6 3 6";
    let never_in_one_line =
        "11 12 13 14 15 / 13 14 15 11 12 / 15 11 12 13 14 / 12 13 14 15 11 / 14 15 11 12 13";
    let squares = ["5 5 5 / 5 5 5 / 5 5 5", scattered, samples::REPEATS_3, never_in_one_line];
    IsMagic::check(squares.map(board));
}

/// In each of these, the numbers differ and the lines are equal.
fn the_numbers_run_from_1_to_n_squared() {
    let outside =
        ["9 2 7 / 4 6 8 / 5 10 3", "7 0 5 / 2 4 6 / 3 8 1", "8 0 7 / 4 5 6 / 3 10 2", "2"];
    let mut huge = samples::published_order_4();
    huge.iter_mut().flatten().for_each(|cell| *cell = u32::MAX - *cell);
    IsMagic::check(outside.map(board).into_iter().chain([huge]));
}

fn an_input_that_is_not_square_is_not_magic() {
    let inputs = [
        vec![],
        vec![vec![]],
        board("1 2"),
        board("8 1 6 0 / 3 5 7 / 4 9 2"),
        board("8 1 6 / 3 5 7 / 4 9 2 0"),
        board("8 1 6 0 / 3 5 7 0 / 4 9 2 0"),
        board("8 1 6 / 3 5 7 3 / 4 9 2"),
        board("8 1 6 8 / 3 5 7 3 / 4 9 2 4"),
        vec![vec![8, 1, 6], vec![3, 5, 7], vec![4, 9, 2], vec![]],
        board("8 1 6 / 3 5 7 / 4 9 2 / 8 1 6"),
        board("8 1 6 / 3 5 7"),
        board("8 1 6 / 3 5 7 / 4 9"),
        board("8 1 6 3 / 5 7 / 4 9 2"),
    ];
    IsMagic::check(inputs);
}

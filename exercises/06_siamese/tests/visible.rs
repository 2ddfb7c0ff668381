//! The lesson: each test adds one requirement.

mod api;
mod judge;

use judge::*;
use kit::Check;

kit::tests! {
    up_right  Small  inside_the_square_nothing_wraps
    up_right  Small  above_the_top_row_is_the_bottom_row
    up_right  Small  right_of_the_last_column_is_the_first
    up_right  Small  in_the_corner_both_wrap
    siamese   Small  order_3_steps_down_when_the_cell_is_taken
    siamese   Small  orders_5_and_7_follow_the_same_rule
    siamese   Edge   order_1_is_a_single_cell
    siamese   Edge   even_orders_have_no_siamese_square
}

fn inside_the_square_nothing_wraps() {
    UpRight::check([(5, 3, 1), (5, 1, 3)]);
}

fn above_the_top_row_is_the_bottom_row() {
    UpRight::check([(5, 0, 2), (3, 0, 1)]);
}

fn right_of_the_last_column_is_the_first() {
    UpRight::check([(5, 3, 4), (4, 1, 3)]);
}

fn in_the_corner_both_wrap() {
    UpRight::check([(5, 0, 4)]);
}

fn order_3_steps_down_when_the_cell_is_taken() {
    Siamese::check([3]);
}

fn orders_5_and_7_follow_the_same_rule() {
    Siamese::check([5, 7]);
}

fn order_1_is_a_single_cell() {
    Siamese::check([1]);
}

fn even_orders_have_no_siamese_square() {
    Siamese::check([2, 4, 0]);
}

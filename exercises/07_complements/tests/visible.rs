//! The lesson: each test adds one requirement.

mod api;
mod judge;

use judge::*;
use kit::Check;

kit::tests! {
    complement         Small  in_order_4_a_pair_adds_up_to_17
    complement         Small  the_sum_of_a_pair_grows_with_the_order
    on_block_diagonal  Small  the_first_block_has_two_diagonals
    on_block_diagonal  Small  every_block_has_the_same_pattern
    doubly_even        Small  order_4_is_magic
    doubly_even        Small  order_8_is_magic
    doubly_even        Small  orders_4_and_8_follow_the_rule
    doubly_even        Edge   other_orders_have_no_complement_square
}

fn in_order_4_a_pair_adds_up_to_17() {
    Complement::check([(4, 2), (4, 1), (4, 16)]);
}

fn the_sum_of_a_pair_grows_with_the_order() {
    Complement::check([(8, 2), (3, 5)]);
}

fn the_first_block_has_two_diagonals() {
    OnBlockDiagonal::check(every_cell(0..4));
}

fn every_block_has_the_same_pattern() {
    OnBlockDiagonal::check(every_cell(0..8));
}

fn order_4_is_magic() {
    Magic::check([4]);
}

fn order_8_is_magic() {
    Magic::check([8]);
}

fn orders_4_and_8_follow_the_rule() {
    ByTheRule::check([4, 8]);
}

fn other_orders_have_no_complement_square() {
    Magic::check([3, 6, 5, 2, 1, 0]);
}

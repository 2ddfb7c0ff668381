//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/07_complements/tests/api/mod.rs"]
mod api;
#[path = "../../../exercises/07_complements/tests/judge/mod.rs"]
mod judge;

use judge::*;
use kit::Check;

kit::tests! {
    complement         Small  every_number_up_to_order_12
    complement         Small  numbers_of_the_largest_orders
    on_block_diagonal  Small  every_cell_up_to_order_20
    on_block_diagonal  Small  cells_far_from_the_corner
    doubly_even        Small  orders_up_to_24_are_magic
    doubly_even        Small  orders_up_to_24_follow_the_rule
    doubly_even        Edge   only_multiples_of_4_get_a_square
    doubly_even        Large  the_largest_order_is_magic
    doubly_even        Large  orders_of_hundreds_follow_the_rule
}

fn every_number_up_to_order_12() {
    Complement::check(every_number(1..=12));
}

fn numbers_of_the_largest_orders() {
    let numbers = |n: usize| [1, 2, n, n * n / 2, n * n - 1, n * n].map(|x| (n, x as u32));
    Complement::check([16, 255, 256, 999, 1000].into_iter().flat_map(numbers));
}

fn every_cell_up_to_order_20() {
    OnBlockDiagonal::check(every_cell(0..20));
}

fn cells_far_from_the_corner() {
    OnBlockDiagonal::check(every_cell((0..4).chain(254..258).chain(996..1000)));
}

fn orders_up_to_24_are_magic() {
    Magic::check((4..=24).step_by(4));
}

fn orders_up_to_24_follow_the_rule() {
    ByTheRule::check((4..=24).step_by(4));
}

fn only_multiples_of_4_get_a_square() {
    Magic::check((0..=18).chain([997, 998, 999]));
}

fn the_largest_order_is_magic() {
    Magic::check([1000]);
}

/// The numbers of order 260 are the first that do not fit 16 bits.
fn orders_of_hundreds_follow_the_rule() {
    ByTheRule::check([100, 260]);
}

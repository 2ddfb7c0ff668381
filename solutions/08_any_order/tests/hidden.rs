//! Sweeps of the small orders, then the edges of the stated range.

#[path = "../../../exercises/08_any_order/tests/api/mod.rs"]
mod api;

use kit::Judge;
use support::any_order::*;

kit::tests! {
    #![use(trybuild)]
    classify      Small  every_order_has_its_kind
    singly_even   Small  singly_even_orders_up_to_34
    singly_even   Large  singly_even_orders_up_to_1002
    magic_square  Small  odd_orders_have_squares_and_0_and_2_have_none
    magic_square  Small  doubly_even_orders_up_to_32
    magic_square  Small  singly_even_orders_get_their_squares
    magic_square  Large  large_orders_of_every_kind
    sealed_types  Small  the_only_way_in_is_a_new_that_checks
}

fn every_order_has_its_kind() {
    Classify::check(orders(0..=1_002));
}

fn singly_even_orders_up_to_34() {
    SinglyEven::check(orders((6..=34).step_by(4)));
}

fn singly_even_orders_up_to_1002() {
    SinglyEven::check(orders([54, 1_002]));
}

fn odd_orders_have_squares_and_0_and_2_have_none() {
    MagicSquare::check(orders([0, 1, 2].into_iter().chain((3..=21).step_by(2))));
}

fn doubly_even_orders_up_to_32() {
    MagicSquare::check(orders((4..=32).step_by(4)));
}

fn singly_even_orders_get_their_squares() {
    MagicSquare::check(orders((6..=22).step_by(4)));
}

/// Past order 256 the numbers no longer fit in 16 bits.
fn large_orders_of_every_kind() {
    MagicSquare::check(orders([257, 260, 1_002]));
}

fn the_only_way_in_is_a_new_that_checks() {
    Kind::ALL.into_iter().for_each(check_sealed);
    Constructors::check(orders(0..=1_002));
}

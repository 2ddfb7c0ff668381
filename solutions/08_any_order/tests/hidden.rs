//! Sweeps of the small orders, then the edges of the stated range.

#[path = "../../../exercises/08_any_order/tests/api/mod.rs"]
mod api;
#[allow(dead_code, unused_imports)] // Only a visible test offers `singly_even` other kinds of order.
#[path = "../../../exercises/08_any_order/tests/judge/mod.rs"]
mod judge;

use api::{Admitted, Kind};
use judge::*;
use kit::{Check, Rule};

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
    Classify::check(0..=1_002);
}

fn singly_even_orders_up_to_34() {
    SinglyEven::check((6..=34).step_by(4));
}

fn singly_even_orders_up_to_1002() {
    SinglyEven::check([54, 1_002]);
}

fn odd_orders_have_squares_and_0_and_2_have_none() {
    MagicSquare::check([0, 1, 2].into_iter().chain((3..=21).step_by(2)));
}

fn doubly_even_orders_up_to_32() {
    MagicSquare::check((4..=32).step_by(4));
}

fn singly_even_orders_get_their_squares() {
    MagicSquare::check((6..=22).step_by(4));
}

/// Past order 256 the numbers no longer fit in 16 bits.
fn large_orders_of_every_kind() {
    MagicSquare::check([257, 260, 1_002]);
}

fn the_only_way_in_is_a_new_that_checks() {
    [Kind::Odd, Kind::DoublyEven, Kind::SinglyEven].into_iter().for_each(check_sealed);
    Constructors::check(0..=1_002);
}

/// The given `new` and `get` of the three types, which sealing must leave as they were.
struct Constructors;

impl Check for Constructors {
    const FUNCTION: &str = "sealed_types";
    const SECTION: &str = "any-order.html#orders-as-types";
    type Input = usize;
    type Output = Admitted;
    // The record holds what the stub's code answers, so any other answer shows a change.
    const RULES: &[Rule<Self>] = &[("given-check-changed", |_, _| true)];

    fn show_call(n: &usize) -> String {
        format!("(Odd::new({n}), DoublyEven::new({n}), SinglyEven::new({n})), and `get` of each")
    }
}

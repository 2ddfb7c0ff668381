//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/06_siamese/tests/api/mod.rs"]
mod api;
#[path = "../../../exercises/06_siamese/tests/judge/mod.rs"]
mod judge;

use judge::*;
use kit::Check;

kit::tests! {
    up_right  Small  every_cell_up_to_order_12
    up_right  Small  the_edges_of_the_largest_squares
    siamese   Small  odd_orders_from_3_to_15
    siamese   Edge   only_odd_orders_get_a_square
    siamese   Large  orders_of_tens_and_hundreds
    siamese   Large  the_largest_order
}

fn every_cell_up_to_order_12() {
    UpRight::check(every_cell((3..=12).chain([2, 1])));
}

fn the_edges_of_the_largest_squares() {
    let near_edges = |n: usize| {
        let indices = [0, 1, n / 2, n - 2, n - 1];
        indices.into_iter().flat_map(move |row| indices.map(|column| (n, row, column)))
    };
    UpRight::check([256, 257, 1000, 1001].into_iter().flat_map(near_edges));
}

fn odd_orders_from_3_to_15() {
    Siamese::check((3..=15).step_by(2));
}

fn only_odd_orders_get_a_square() {
    Siamese::check((0..=12).chain([100, 998, 1000]));
}

fn orders_of_tens_and_hundreds() {
    Siamese::check([17, 21, 33, 49, 101]);
}

fn the_largest_order() {
    Siamese::check([1001]);
}

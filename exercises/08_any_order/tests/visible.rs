//! The lesson: each test adds one requirement. The programs that must not compile are in `compile/`.

mod api;
mod judge;

use api::Kind;
use judge::*;
use kit::Check;

kit::tests! {
    #![use(trybuild)]
    classify      Small  there_are_three_kinds_of_order
    classify      Edge   orders_0_and_2_belong_to_no_kind
    singly_even   Small  order_6_is_magic
    singly_even   Small  order_10_is_magic
    singly_even   Small  the_method_takes_only_its_own_kind_of_order
    magic_square  Small  each_kind_of_order_gets_its_method
    magic_square  Edge   orders_0_and_2_have_no_square
    sealed_types  Small  an_odd_order_cannot_be_forged_or_altered
    sealed_types  Small  a_doubly_even_order_cannot_be_forged_or_altered
    sealed_types  Small  a_singly_even_order_cannot_be_forged_or_altered
}

fn there_are_three_kinds_of_order() {
    Classify::check([1, 3, 4, 6, 8, 10]);
}

fn orders_0_and_2_belong_to_no_kind() {
    Classify::check([0, 2]);
}

fn order_6_is_magic() {
    SinglyEven::check([6]);
}

/// The smallest order in which LUX uses its X.
fn order_10_is_magic() {
    SinglyEven::check([10]);
}

fn the_method_takes_only_its_own_kind_of_order() {
    SinglyEven::check([6]);
    check_other_kinds_are_refused();
}

fn each_kind_of_order_gets_its_method() {
    MagicSquare::check([1, 3, 4, 5, 6, 8]);
}

fn orders_0_and_2_have_no_square() {
    MagicSquare::check([0, 2]);
}

fn an_odd_order_cannot_be_forged_or_altered() {
    check_sealed(Kind::Odd);
}

fn a_doubly_even_order_cannot_be_forged_or_altered() {
    check_sealed(Kind::DoublyEven);
}

fn a_singly_even_order_cannot_be_forged_or_altered() {
    check_sealed(Kind::SinglyEven);
}

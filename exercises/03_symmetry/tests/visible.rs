//! The lesson: each test adds one requirement. A test gives inputs, whose answers are recorded.

mod api;
mod judge;

use judge::{Canonical, Fundamental, Placement, Reflect, Rotate, boards};
use kit::Check;
use support::fixture;

kit::tests! {
    rotate       Small  the_top_row_becomes_the_right_hand_column
    rotate       Small  boards_of_other_sizes_turn_too
    reflect      Small  each_queen_stays_in_her_row
    reflect      Small  boards_of_other_sizes_are_mirrored_too
    canonical    Small  all_eight_images_have_the_same_form
    canonical    Small  later_rows_decide_between_images_that_start_alike
    fundamental  Small  each_placement_is_replaced_by_its_form
    fundamental  Small  the_forms_come_once_each_in_ascending_order
    fundamental  Edge   an_empty_list_has_no_forms
    fundamental  Large  the_92_solutions_make_12_families
}

/// No symmetry leaves this board as it is, so it tells all eight apart.
const LOPSIDED: [usize; 4] = [1, 3, 4, 2];

fn other_sizes() -> [Placement; 4] {
    let largest = vec![5, 1, 12, 3, 9, 11, 2, 8, 4, 7, 6, 10];
    [vec![1], vec![2, 3, 1], vec![1, 5, 8, 6, 3, 7, 2, 4], largest]
}

fn the_top_row_becomes_the_right_hand_column() {
    Rotate::check([LOPSIDED.to_vec()]);
}

fn boards_of_other_sizes_turn_too() {
    Rotate::check(other_sizes());
}

fn each_queen_stays_in_her_row() {
    Reflect::check([LOPSIDED.to_vec()]);
}

fn boards_of_other_sizes_are_mirrored_too() {
    Reflect::check(other_sizes());
}

fn all_eight_images_have_the_same_form() {
    Canonical::check(boards("1342 4132 3124 3241 4213 2431 1423 2314"));
}

fn later_rows_decide_between_images_that_start_alike() {
    let of_five = boards("13425 52431 14235 53241 53241 52431 14235 13425");
    let of_ten = [
        [2, 10, 1, 7, 4, 9, 3, 6, 8, 5],
        [8, 10, 4, 6, 1, 3, 7, 2, 5, 9],
        [6, 3, 5, 8, 2, 7, 4, 10, 1, 9],
        [2, 6, 9, 4, 8, 10, 5, 7, 1, 3],
        [9, 1, 10, 4, 7, 2, 8, 5, 3, 6],
        [5, 8, 6, 3, 9, 4, 7, 1, 10, 2],
        [3, 1, 7, 5, 10, 8, 4, 9, 6, 2],
        [9, 5, 2, 7, 3, 1, 6, 4, 10, 8],
    ];
    Canonical::check(of_five.into_iter().chain(of_ten.map(Vec::from)));
}

fn each_placement_is_replaced_by_its_form() {
    Fundamental::check(["4132", "1342", "4321 4132 3142"].map(boards));
}

fn the_forms_come_once_each_in_ascending_order() {
    Fundamental::check(["3142 4132 2413", "2413 2143 1342 1234"].map(boards));
}

fn an_empty_list_has_no_forms() {
    Fundamental::check([Vec::new()]);
}

/// The boards are packed, because finding them is the task of the exercise before this one.
fn the_92_solutions_make_12_families() {
    let packed = include_str!("fixtures/queens_8_packed.txt");
    let solutions = kit::record::unpack(packed).expect("the file is not damaged");
    Fundamental::check([fixture::rows(&solutions)]);
}

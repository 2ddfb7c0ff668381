//! The lesson: each test adds one requirement. The judges work out each right answer themselves.

mod api;

use kit::Judge;
use support::images::Symmetry;
use support::queens::published_boards;
use support::symmetry::*;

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

fn other_sizes() -> [(Placement, ()); 4] {
    let largest = vec![5, 1, 12, 3, 9, 11, 2, 8, 4, 7, 6, 10];
    [vec![1], vec![2, 3, 1], vec![1, 5, 8, 6, 3, 7, 2, 4], largest].map(|board| (board, ()))
}

fn images(placement: &[usize]) -> [Placement; 8] {
    Symmetry::ALL.map(|symmetry| image(placement, symmetry))
}

fn the_top_row_becomes_the_right_hand_column() {
    Rotate::check([(LOPSIDED.to_vec(), ())]);
}

fn boards_of_other_sizes_turn_too() {
    Rotate::check(other_sizes());
}

fn each_queen_stays_in_her_row() {
    Reflect::check([(LOPSIDED.to_vec(), ())]);
}

fn boards_of_other_sizes_are_mirrored_too() {
    Reflect::check(other_sizes());
}

fn all_eight_images_have_the_same_form() {
    Canonical::check(images(&LOPSIDED).map(|image| (image, ())));
}

fn later_rows_decide_between_images_that_start_alike() {
    let boards = [images(&[1, 3, 4, 2, 5]), images(&[2, 10, 1, 7, 4, 9, 3, 6, 8, 5])].concat();
    Canonical::check(boards.into_iter().map(|board| (board, ())));
}

fn each_placement_is_replaced_by_its_form() {
    Fundamental::check([
        (vec![vec![4, 1, 3, 2]], ()),
        (vec![LOPSIDED.to_vec()], ()),
        (vec![vec![4, 3, 2, 1], vec![4, 1, 3, 2], vec![3, 1, 4, 2]], ()),
    ]);
}

fn the_forms_come_once_each_in_ascending_order() {
    Fundamental::check([
        (vec![vec![3, 1, 4, 2], vec![4, 1, 3, 2], vec![2, 4, 1, 3]], ()),
        (vec![vec![2, 4, 1, 3], vec![2, 1, 4, 3], vec![1, 3, 4, 2], vec![1, 2, 3, 4]], ()),
    ]);
}

fn an_empty_list_has_no_forms() {
    Fundamental::check([(Vec::new(), ())]);
}

fn the_92_solutions_make_12_families() {
    let mut solutions: Vec<_> = published_boards().iter().flat_map(|board| images(board)).collect();
    solutions.sort();
    solutions.dedup();
    Fundamental::check([(solutions, ())]);
}

//! The lesson: each test adds one requirement.
//!
//! A problem is written as the tree of its states, with each state's candidates in brackets after
//! it. `o` is a state that is not complete, `*` a complete one, `*7` one that costs 7, and `x` an
//! invalid choice. Feedback numbers the choices from 1, in the order in which they are written.

mod api;
mod judge;

use judge::*;
use kit::Check;

kit::tests! {
    all_solutions     Small    solutions_come_in_depth_first_order
    all_solutions     Small    invalid_choices_are_skipped_and_all_others_undone
    all_solutions     Small    a_complete_state_is_never_extended
    all_solutions     Edge     the_start_may_be_complete_or_a_dead_end
    first_solution    Small    the_first_solution_may_lie_behind_dead_ends
    first_solution    Small    the_search_stops_at_the_first_and_undoes_it
    first_solution    Edge     no_solution_is_not_the_empty_solution
    best_solution     Small    the_lowest_cost_wins
    best_solution     Small    the_earliest_wins_a_tie
    best_solution     Small    a_cost_may_be_any_number
    best_solution     Edge     the_best_of_one_or_none_keeps_the_rules
    subsets_with_sum  Small    a_subset_is_listed_once_by_its_indices
    subsets_with_sum  Small    values_may_be_unsorted_and_repeated
    subsets_with_sum  Edge     a_target_of_0_has_the_empty_subset
    subsets_with_sum  Pruning  sixty_values_need_pruning
}

fn solutions_come_in_depth_first_order() {
    AllSolutions::<ANSWER>::check(trees(["o(*)", "o(* *)", "o(o(* *) *)", "o(o(o) o(* o(*)))"]));
}

fn invalid_choices_are_skipped_and_all_others_undone() {
    AllSolutions::<ANSWER_AND_CALLS>::check(trees(["o(x *)", "o(o(* x *) o(x) *)"]));
}

fn a_complete_state_is_never_extended() {
    AllSolutions::<ANSWER_AND_CALLS>::check(trees(["o(*(*) *)", "o(o(*(o *)))"]));
}

fn the_start_may_be_complete_or_a_dead_end() {
    AllSolutions::<ANSWER_AND_CALLS>::check(trees(["*", "o", "*(*)", "o(x)"]));
}

fn the_first_solution_may_lie_behind_dead_ends() {
    FirstSolution::<ANSWER>::check(trees(["o(* *)", "o(x o(*) *)", "o(o(x o) o(x * *))"]));
}

fn the_search_stops_at_the_first_and_undoes_it() {
    FirstSolution::<ANSWER_AND_CALLS>::check(trees([
        "o(* *)",
        "o(o(*(*) *) o(*))",
        "o(o(x) o(o(*)) o)",
    ]));
}

fn no_solution_is_not_the_empty_solution() {
    FirstSolution::<ANSWER_AND_CALLS>::check(trees(["o", "*", "o(o(x) x)", "*(*)"]));
}

fn the_lowest_cost_wins() {
    BestSolution::<ANSWER>::check(trees(["o(*5 *3 *4)", "o(*1 *5 *3)", "o(*6 x o(*4 o(*2)) *3)"]));
}

fn the_earliest_wins_a_tie() {
    BestSolution::<ANSWER>::check(trees(["o(*2 *2)", "o(*3 o(*1) *1)"]));
}

fn a_cost_may_be_any_number() {
    let (least, most) = (format!("o(*1 *{})", i64::MIN), format!("o(*{})", i64::MAX));
    // These two costs are equal as floats, and in the wrong order as `i32`.
    let close = format!("o(*{} *{})", (1_i64 << 60) + (1 << 31), (1_i64 << 60) + (1 << 31) - 1);
    BestSolution::<ANSWER>::check(trees(["o(*0 *1)", "o(*1 *-3 *-2)", &least, &most, &close]));
}

fn the_best_of_one_or_none_keeps_the_rules() {
    BestSolution::<ANSWER_AND_CALLS>::check(trees(["o", "*4", "o(x o)", "o(*4(*1) x)"]));
}

fn a_subset_is_listed_once_by_its_indices() {
    SubsetsWithSum::check([(vec![5], 5), (vec![2, 3, 5], 5), (vec![2, 4, 6], 7)]);
}

fn values_may_be_unsorted_and_repeated() {
    SubsetsWithSum::check([(vec![3, 1, 2, 3], 4), (vec![5, 2, 3, 2], 7)]);
}

fn a_target_of_0_has_the_empty_subset() {
    SubsetsWithSum::check([(vec![4, 1], 0), (vec![], 0), (vec![], 3)]);
}

fn sixty_values_need_pruning() {
    // Any two of these fit in the target, and no three do.
    let close: Vec<u32> = (1_000..1_060).rev().collect();
    // Only all the thirteen 1s together reach the target, and any other value is too large.
    let ones: Vec<usize> = (0..13).map(|k| 4 * k + 11).collect();
    let far: Vec<u32> = (0..60).map(|i| if ones.contains(&i) { 1 } else { 1_000_000 }).collect();
    SubsetsWithSum::check([
        // A search that is simply wrong fails here, and is not blamed for its pruning.
        (vec![1, 2, 3, 4, 9], 5),
        (close, 2_115),
        (far, 13),
    ]);
}

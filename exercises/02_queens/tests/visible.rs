//! The lesson: each test adds one requirement. It lists inputs; `answers.txt` has their answers.

mod api;
mod judge;

use judge::*;
use kit::Check;

kit::tests! {
    diagonals          Small  a_square_is_named_by_its_difference_and_its_sum
    diagonals          Small  the_difference_is_negative_in_the_lower_left
    is_safe            Edge   the_top_row_is_always_safe
    is_safe            Small  one_queen_attacks_three_squares_of_the_next_row
    is_safe            Small  every_queen_above_attacks_at_any_distance
    first_solution     Small  four_queens_start_with_2_4_1_3
    first_solution     Edge   two_and_three_queens_have_no_solution
    first_solution     Large  eight_queens_start_with_1_5_8_6_3_7_2_4
    all_solutions      Small  small_boards_have_their_solutions_in_order
    all_solutions      Large  eight_queens_have_92_solutions
    count_completions  Small  an_empty_board_counts_every_solution
    count_completions  Small  the_given_queens_stay_where_they_are
    count_completions  Edge   a_start_with_an_attack_has_no_completion
    trace              Small  the_trace_of_four_queens_ends_on_the_solution
    trace              Edge   with_no_solution_the_trace_covers_the_whole_tree
    format_solution    Small  a_line_has_a_padded_number_and_rows_from_1
}

fn a_square_is_named_by_its_difference_and_its_sum() {
    Diagonals::check([(2, 5), (0, 1)]);
}

fn the_difference_is_negative_in_the_lower_left() {
    Diagonals::check([(3, 1), (7, 2)]);
}

fn the_top_row_is_always_safe() {
    IsSafe::check(below(4, [vec![]]));
}

fn one_queen_attacks_three_squares_of_the_next_row() {
    IsSafe::check(below(4, [vec![2], vec![3]]));
}

/// For each distance and each of the three lines, some square here has that attack and no other.
fn every_queen_above_attacks_at_any_distance() {
    let near = [vec![1, 3], vec![4, 1], vec![2, 4, 1], vec![1, 5, 8, 6]];
    let far = [
        vec![2, 7, 3, 8],
        vec![2, 9, 7, 10, 1, 6],
        vec![2, 7, 5, 3, 8, 6, 4],
        vec![1, 3, 5, 2, 8, 10, 4, 7],
        vec![5, 8, 2, 4, 10, 7, 9, 3],
        vec![9, 2, 4, 10, 8, 3, 5, 7],
        vec![1, 3, 6, 8, 2, 4, 9, 7, 5],
        vec![10, 3, 6, 8, 2, 4, 9, 7, 5],
    ];
    IsSafe::check([below(8, near), below(10, far)].concat());
}

fn four_queens_start_with_2_4_1_3() {
    FirstSolution::check([4]);
}

fn two_and_three_queens_have_no_solution() {
    FirstSolution::check([2, 3]);
}

fn eight_queens_start_with_1_5_8_6_3_7_2_4() {
    FirstSolution::check([8]);
}

fn small_boards_have_their_solutions_in_order() {
    AllSolutions::check(1..=4);
}

fn eight_queens_have_92_solutions() {
    AllSolutions::check([8]);
}

fn an_empty_board_counts_every_solution() {
    CountCompletions::check((1..=5).map(|n| (n, vec![])));
}

fn the_given_queens_stay_where_they_are() {
    CountCompletions::check([(4, vec![1]), (4, vec![2]), (4, vec![2, 4, 1, 3]), (5, vec![3])]);
}

/// The empty rows of these boards can be filled, if the given queens are never compared.
fn a_start_with_an_attack_has_no_completion() {
    CountCompletions::check([
        (4, vec![2, 2]),
        (4, vec![1, 1, 4]),
        (4, vec![1, 3, 2, 4]),
        (4, vec![1, 3, 1, 4]),
        // Each of these has one attack only: in a column, or along one diagonal, near or far.
        (4, vec![1, 4, 1, 3]),
        (4, vec![1, 3, 4, 2]),
        (4, vec![2, 4, 3, 1]),
        (6, vec![1, 3, 5, 2, 4, 6]),
        (6, vec![6, 3, 5, 2, 4, 1]),
    ]);
}

fn the_trace_of_four_queens_ends_on_the_solution() {
    Trace::check([4]);
}

fn with_no_solution_the_trace_covers_the_whole_tree() {
    Trace::check([2, 3]);
}

fn a_line_has_a_padded_number_and_rows_from_1() {
    FormatSolution::check([(1, vec![2, 4, 1, 3]), (92, vec![8, 4, 1, 3, 6, 2, 7, 5])]);
}

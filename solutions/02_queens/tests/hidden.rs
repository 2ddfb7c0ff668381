//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/02_queens/tests/api/mod.rs"]
mod api;

use kit::Judge;
use support::queens::*;

kit::tests! {
    diagonals          Small  every_square_of_the_largest_board_is_named
    is_safe            Small  every_square_below_every_start_of_a_small_board
    is_safe            Small  squares_below_up_to_nine_queens
    first_solution     Small  first_solutions_up_to_six_queens
    first_solution     Large  first_solutions_of_seven_nine_and_ten_queens
    all_solutions      Small  all_solutions_up_to_six_queens
    all_solutions      Large  all_solutions_of_seven_nine_and_ten_queens
    count_completions  Small  every_sound_start_of_a_small_board
    count_completions  Small  starts_with_and_without_attacks_are_told_apart
    count_completions  Large  starts_of_every_length_on_the_largest_boards
    trace              Small  traces_up_to_six_queens
    trace              Large  traces_of_seven_to_ten_queens
    format_solution    Small  lines_of_every_width_and_length
}

/// Every solution in order, found row by row for all boards at once and with bit masks, so that it
/// shares no idea with the reference solution.
fn solutions(n: usize) -> Vec<Vec<usize>> {
    // The columns so far, and the squares of the next row that are attacked along each line.
    let mut boards = vec![([0u8; 10], 0u32, 0u32, 0u32)];
    for row in 0..n {
        let mut longer = Vec::new();
        for (mut columns, down, left, right) in boards {
            for column in (1..=n).filter(|column| (down | left | right) >> column & 1 == 0) {
                let bit = 1 << column;
                columns[row] = column as u8;
                longer.push((columns, down | bit, (left | bit) >> 1, (right | bit) << 1));
            }
        }
        boards = longer;
    }
    boards.iter().map(|board| board.0[..n].iter().map(|&column| column.into()).collect()).collect()
}

/// Starts of the given lengths, from solutions that are spread over the list.
fn starts(all: &[Vec<usize>], lengths: std::ops::RangeInclusive<usize>) -> Vec<Vec<usize>> {
    let of_length =
        |length: usize| all.iter().skip(length).step_by(97).map(move |s| s[..length].to_vec());
    lengths.flat_map(of_length).collect()
}

fn completions(
    n: usize,
    starts: impl IntoIterator<Item = Vec<usize>>,
) -> Vec<((usize, Vec<usize>), u64)> {
    let all = solutions(n);
    let case = |placed: Vec<usize>| {
        let count = all.iter().filter(|solution| solution.starts_with(&placed)).count();
        ((n, placed), count as u64)
    };
    starts.into_iter().map(case).collect()
}

fn every_start(n: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..=n as u32).flat_map(move |length| every_list(n, length))
}

fn first_solutions(sizes: impl IntoIterator<Item = usize>) {
    FirstSolution::check(sizes.into_iter().map(|n| (n, Some(solutions(n).into_iter().next()))));
}

fn every_square_of_the_largest_board_is_named() {
    Diagonals::check(Diagonals::board(10));
}

fn every_square_below_every_start_of_a_small_board() {
    IsSafe::check([IsSafe::sweep(4, 3), IsSafe::sweep(6, 4)].concat());
}

fn squares_below_up_to_nine_queens() {
    IsSafe::check(IsSafe::below(10, starts(&solutions(10), 0..=9)));
}

fn first_solutions_up_to_six_queens() {
    first_solutions(1..=6);
}

fn first_solutions_of_seven_nine_and_ten_queens() {
    first_solutions([7, 9, 10]);
}

fn all_solutions_up_to_six_queens() {
    AllSolutions::check(AllSolutions::for_sizes(1..=6));
}

fn all_solutions_of_seven_nine_and_ten_queens() {
    AllSolutions::check(AllSolutions::for_sizes([7, 9, 10]));
}

fn every_sound_start_of_a_small_board() {
    let sound = |placed: &Vec<usize>| support::board::first_attack(placed).is_none();
    CountCompletions::check((1..=5).flat_map(|n| completions(n, every_start(n).filter(sound))));
}

fn starts_with_and_without_attacks_are_told_apart() {
    // Few enough that filtering all the solutions anew for each start is in time too.
    let of_five = completions(5, every_start(5).step_by(61));
    CountCompletions::check((1..=4).flat_map(|n| completions(n, every_start(n))).chain(of_five));
}

fn starts_of_every_length_on_the_largest_boards() {
    let ten = &solutions(10)[500];
    let mut spoiled = ten.clone();
    spoiled.swap(0, 9);
    let of_eight = completions(8, starts(&solutions(8), 0..=8).into_iter().chain([vec![1, 3, 3]]));
    let of_nine = completions(9, [vec![9], vec![4, 1]]);
    let of_ten = completions(10, [vec![10, 3], ten[..6].to_vec(), ten.clone(), spoiled]);
    CountCompletions::check([of_eight, of_nine, of_ten].concat());
}

fn traces_up_to_six_queens() {
    Trace::check((1..=6).map(|n| (n, ())));
}

fn traces_of_seven_to_ten_queens() {
    Trace::check((7..=10).map(|n| (n, ())));
}

fn lines_of_every_width_and_length() {
    let boards = [1, 4, 5, 9, 10].map(|n| solutions(n).pop().unwrap());
    let numbered = |board: Vec<usize>| [1, 9, 10, 99, 100, 999].map(|i| ((i, board.clone()), ()));
    FormatSolution::check(boards.into_iter().flat_map(numbered));
}

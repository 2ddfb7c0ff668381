//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/02_queens/tests/api/mod.rs"]
mod api;
#[path = "../../../exercises/02_queens/tests/judge/mod.rs"]
mod judge;

use judge::*;
use kit::Check;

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

/// Every solution in order, to make inputs from. It is found row by row for all boards at once.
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

fn completions(n: usize, starts: impl IntoIterator<Item = Board>) -> Vec<(usize, Board)> {
    starts.into_iter().map(|placed| (n, placed)).collect()
}

fn every_start(n: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..=n as u32).flat_map(move |length| every_list(n, length))
}

/// Every square below every start of up to `rows` queens that holds no attack.
fn sweep(n: usize, rows: u32) -> Vec<(Board, usize)> {
    below(n, (0..=rows).flat_map(|length| every_list(n, length)).filter(is_sound))
}

fn every_square_of_the_largest_board_is_named() {
    Diagonals::check((0..10).flat_map(|row| (1..=10).map(move |column| (row, column))));
}

fn every_square_below_every_start_of_a_small_board() {
    IsSafe::check([sweep(4, 3), sweep(6, 4)].concat());
}

fn squares_below_up_to_nine_queens() {
    // Late in a solution, the columns alone rule out nearly every square. Below these, each line
    // is the only attack on some square, from every row and at every distance.
    let lone_attacks = [
        vec![10, 8, 6, 9, 1],
        vec![4, 8, 1, 3, 9, 2],
        vec![9, 6, 2, 10, 8, 1, 5],
        vec![10, 8, 6, 4, 1, 7, 9],
        vec![4, 2, 8, 3, 7, 10, 1, 6],
        vec![10, 6, 9, 1, 4, 7, 3, 8],
        vec![1, 8, 5, 3, 9, 7, 2, 4, 6],
        vec![9, 2, 6, 8, 3, 1, 4, 7, 5],
        vec![10, 5, 7, 1, 4, 2, 9, 6, 3],
        vec![10, 8, 2, 5, 3, 1, 9, 4, 6],
        vec![10, 8, 5, 3, 9, 7, 2, 4, 6],
        vec![10, 8, 6, 1, 9, 2, 5, 7, 4],
    ];
    let of_solutions = starts(&solutions(10), 0..=9);
    IsSafe::check(below(10, of_solutions.into_iter().chain(lone_attacks)));
}

fn first_solutions_up_to_six_queens() {
    FirstSolution::check(1..=6);
}

fn first_solutions_of_seven_nine_and_ten_queens() {
    FirstSolution::check([7, 9, 10]);
}

fn all_solutions_up_to_six_queens() {
    AllSolutions::check(1..=6);
}

fn all_solutions_of_seven_nine_and_ten_queens() {
    AllSolutions::check([7, 9, 10]);
}

fn every_sound_start_of_a_small_board() {
    CountCompletions::check((1..=5).flat_map(|n| completions(n, every_start(n).filter(is_sound))));
}

fn starts_with_and_without_attacks_are_told_apart() {
    // Few enough that filtering all the solutions anew for each start is in time too.
    let of_five = completions(5, every_start(5).step_by(61));
    CountCompletions::check((1..=4).flat_map(|n| completions(n, every_start(n))).chain(of_five));
}

/// Each start of one solution, then the same with its last queen moved to the next column.
fn right_and_wrong_starts(n: usize) -> Vec<(usize, Board)> {
    let solution = &solutions(n)[1];
    let both = |row: usize| {
        [solution[row], solution[row] % n + 1].map(|column| [&solution[..row], &[column]].concat())
    };
    completions(n, [Vec::new()].into_iter().chain((0..n).flat_map(both)))
}

/// The larger the board, the fewer its starts, as an answer may list all solutions for each.
fn starts_of_every_length_on_the_largest_boards() {
    // Each of these has one attack only, two to five rows apart.
    let lone_attacks = [
        [1, 5, 3, 6, 4, 2],
        [1, 3, 6, 4, 2, 5],
        [1, 4, 6, 3, 5, 2],
        [1, 3, 5, 2, 4, 6],
        [1, 4, 6, 1, 3, 5],
        [1, 5, 2, 6, 1, 3],
        [1, 3, 5, 2, 4, 1],
    ];
    let mirrored = lone_attacks.map(|board| board.map(|column| 7 - column));
    let mut cases = completions(6, lone_attacks.into_iter().chain(mirrored).map(Vec::from));
    cases.extend((6..=8).flat_map(right_and_wrong_starts));
    cases.extend(completions(8, [vec![1, 3, 3]]));

    let nine = &solutions(9)[300];
    cases.extend(completions(9, [0, 1, 4, 9].map(|length| nine[..length].to_vec())));
    let ten = &solutions(10)[500];
    let mut spoiled = ten.clone();
    spoiled.swap(0, 9);
    cases.extend(completions(10, [vec![10, 3], ten[..9].to_vec(), ten.clone(), spoiled]));
    CountCompletions::check(cases);
}

fn traces_up_to_six_queens() {
    Trace::check(1..=6);
}

fn traces_of_seven_to_ten_queens() {
    Trace::check(7..=10);
}

fn lines_of_every_width_and_length() {
    // The published lines are of first and last solutions, so these come from the middle.
    let boards = (1..=10).map(solutions).filter_map(|all| all.get(all.len() / 2).cloned());
    let numbers = [1, 2, 3, 9, 10, 92, 99, 100, 999];
    let numbered = |board: Vec<usize>| numbers.map(|number| (number, board.clone()));
    FormatSolution::check(boards.flat_map(numbered));
}

//! The lesson: each test adds one requirement. It lists inputs; `answers.txt` has their answers.

mod api;
mod judge;

use judge::KnightMoves;
use kit::Check;

kit::tests! {
    knight_moves  Small  from_the_centre_there_are_eight_moves
    knight_moves  Small  near_an_edge_there_are_fewer
}

fn from_the_centre_there_are_eight_moves() {
    KnightMoves::check([(5, 2, 2)]);
}

/// Each line of the fixture has a board's size, a row and a column.
fn near_an_edge_there_are_fewer() {
    KnightMoves::check(include_str!("edges.txt").lines().map(|line| {
        let numbers: Vec<usize> = line.split_whitespace().flat_map(str::parse).collect();
        (numbers[0], numbers[1], numbers[2])
    }));
}

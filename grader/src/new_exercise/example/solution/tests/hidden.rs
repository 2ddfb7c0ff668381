#[path = "../../../exercises/09_knights_tour/tests/api/mod.rs"]
mod api;
#[path = "../../../exercises/09_knights_tour/tests/judge/mod.rs"]
mod judge;

use judge::KnightMoves;
use kit::Check;

kit::tests! {
    knight_moves  Small  every_square_of_the_small_boards
    knight_moves  Large  every_square_of_the_largest_board
}

fn every_square(n: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..n * n).map(move |index| (n, index / n, index % n))
}

fn every_square_of_the_small_boards() {
    KnightMoves::check((1..=6).flat_map(every_square));
}

fn every_square_of_the_largest_board() {
    KnightMoves::check(every_square(12));
}

//! Whatever is done to a magic square, the judges refuse it and can draw and diagnose it.

#[path = "../../fixtures/judging.rs"]
mod judging;

use fastrand::Rng;
use kit::Case;
use support::any_order::MagicSquare;

fn spoiled(n: usize, rng: &mut Rng) -> Vec<Vec<u32>> {
    let mut square = any_order::magic_square(n).unwrap();
    let (row, column) = (rng.usize(..n), rng.usize(1..n));
    let odd_value = rng.choice([0, 999, u32::MAX]).unwrap();
    match rng.u8(..6) {
        0 => square[row][column] = odd_value,
        1 => square[row].swap(column - 1, column),
        2 => square[row].truncate(column),
        3 => square.truncate(row),
        4 => square.iter_mut().for_each(|row| row.fill(odd_value)),
        _ => square.iter_mut().flatten().for_each(|value| *value = rng.u32(..)),
    }
    square
}

#[test]
fn spoiled_squares_are_refused_without_a_panic() {
    let rng = &mut Rng::with_seed(8);
    let orders = (3..=14).cycle().take(1_000);
    let case = |n| Case::<MagicSquare> { input: n, got: Some(spoiled(n, rng)), wanted: () };
    assert_eq!(judging::count_wrong(orders.map(case)), 1_000);
}

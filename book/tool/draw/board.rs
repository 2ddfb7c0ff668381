//! Chessboards and queens.

pub use support::draw::board::*;

use super::{SIDE, svg};

/// The number of the line of this kind that passes through a square.
pub fn through(line: Line, square: Square) -> isize {
    let (difference, sum) = queens::diagonals(square.row, square.column);
    [square.column as isize, difference, sum][line as usize]
}

pub fn queens_of(placed: &[usize]) -> impl Iterator<Item = Square> {
    placed.iter().enumerate().map(|(row, &column)| Square { row, column })
}

/// The board after an optional mirroring and then some quarter turns.
pub fn image(placed: &[usize], turns: usize, mirror: bool) -> Vec<usize> {
    let start = if mirror { symmetry::reflect(placed) } else { placed.to_vec() };
    (0..turns).fold(start, |board, _| symmetry::rotate(&board))
}

/// The eight images with their names: four turns, then four turns of the mirror image.
pub fn images(placed: &[usize]) -> Vec<(&'static str, Vec<usize>)> {
    let turned = ["as it is", "90°", "180°", "270°"];
    let mirrored = ["mirror", "mirror, 90°", "mirror, 180°", "mirror, 270°"];
    let names = turned.into_iter().chain(mirrored).enumerate();
    names.map(|(i, name)| (name, image(placed, i % 4, i >= 4))).collect()
}

pub fn distinct_images(placed: &[usize]) -> usize {
    let images = images(placed).into_iter().map(|(_, image)| image);
    images.collect::<std::collections::BTreeSet<_>>().len()
}

/// A board with its queens, the lines on which they attack each other and, if wanted, a dot on
/// each attacked square.
pub fn picture(n: usize, placed: &[usize], with_attacks: bool) -> String {
    let queens: Vec<Square> = queens_of(placed).collect();
    let mut shapes = String::new();
    for square in squares(n) {
        for queen in queens.iter().filter(|queen| queen.attacks(square)) {
            if !queens.contains(&square) {
                shapes += &if with_attacks { dot(square) } else { String::new() };
                break;
            } else if queen.row < square.row {
                shapes += &super::line("ray clash", queen.cell(), square.cell());
            }
        }
    }
    shapes.extend(queens.into_iter().map(queen));
    labelled(n, &describe(n, placed), &shapes)
}

/// A small board without numbers. `under` goes below the queens.
pub fn thumbnail(placed: &[usize], under: &str) -> String {
    let n = placed.len();
    let shapes = checkers(n) + under + &queens_of(placed).map(queen).collect::<String>();
    let size = n as i32 * SIDE;
    svg("thumbnail", &describe(n, placed), [0, 0, size, size], &shapes)
}

fn describe(n: usize, placed: &[usize]) -> String {
    match placed {
        [] => format!("An empty board of {n} rows"),
        _ => format!(
            "A board of {n} rows. From the top, the queens are in columns {}",
            spaced(placed)
        ),
    }
}

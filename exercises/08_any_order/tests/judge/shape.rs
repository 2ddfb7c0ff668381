//! What a wrong square shows of how it was made. Each function accepts an answer of any shape.

use std::collections::BTreeSet;
use support::square::{self, Cell, Line, Square};

fn numbers(square: &Square) -> BTreeSet<u32> {
    square.iter().flatten().copied().collect()
}

/// The least number, if the numbers follow one another with no gap and no repeat.
pub fn run_start(square: &Square) -> Option<u32> {
    let all = numbers(square);
    let (least, most) = (*all.first()?, *all.last()?);
    (all.len() == square.len().pow(2) && (most - least) as usize + 1 == all.len()).then_some(least)
}

pub fn is_cut_short(square: &Square) -> bool {
    let most = square.iter().flatten().max().map_or(0, |&most| most as usize);
    [255, 65_535].contains(&most) && most + 1 < square.len().pow(2)
}

pub fn has_blanks(square: &Square) -> bool {
    let zeros = square.iter().flatten().filter(|&&value| value == 0).count();
    zeros > 1 && numbers(square).len() + zeros == square.len().pow(2) + 1
}

/// If the cells that do not count up from `start` all count down together, where they begin.
pub fn counts_down_from(square: &Square, start: usize) -> Option<usize> {
    let cells = square.iter().flatten().map(|&value| value as usize).enumerate();
    let others = cells.filter(|&(index, value)| value != start + index);
    let tops: Vec<_> = others.map(|(index, value)| value + index).collect();
    (tops.len() > 1 && tops.iter().all(|&top| top == tops[0])).then(|| tops[0])
}

/// The numbers of each 2 x 2 block if `near`, or else those at each place of the four quarters.
pub fn fours(square: &Square, near: bool) -> Vec<[u32; 4]> {
    let half = Some(square.len() / 2).filter(|half| square::has_order(2 * half, square));
    let half = half.unwrap_or(0);
    let (step, gap) = if near { (2, 1) } else { (1, half) };
    let four =
        |(r, c): Cell| [0, 1, 2, 3].map(|k| square[r * step + k / 2 * gap][c * step + k % 2 * gap]);
    square::cells(half).map(four).collect()
}

/// Whether the small square is magic, if each of the `fours` comes from one number of such a square.
pub fn small_is_magic(square: &Square, near: bool) -> Option<bool> {
    let half = square.len() / 2;
    let origin = |value: u32| match near {
        true => value.div_ceil(4),
        false => value.wrapping_sub(1) % (half * half) as u32 + 1,
    };
    let shared = |four: [u32; 4]| Some(origin(four[0])).filter(|&s| four.map(origin) == [s; 4]);
    let small: Vec<u32> = fours(square, near).into_iter().map(shared).collect::<Option<_>>()?;
    let rows: Square = small.chunks(half.max(1)).map(<[u32]>::to_vec).collect();
    (!rows.is_empty()).then(|| square::flaw(half, &rows).is_none())
}

/// For a square grown from a small magic one, which of its four numbers each cell has: 1 to 4.
pub fn offsets(square: &Square, near: bool) -> Option<Square> {
    let range = (square.len() / 2).pow(2) as u32;
    let offset = |&value: &u32| if near { (value - 1) % 4 + 1 } else { value.div_ceil(range) };
    let of_row = |row: &Vec<u32>| row.iter().map(offset).collect();
    small_is_magic(square, near)?.then(|| square.iter().map(of_row).collect())
}

/// The first line with a wrong sum in such a square: rows come first, and diagonals last.
pub fn bad_line(square: &Square, near: bool) -> Option<Line> {
    small_is_magic(square, near)?.then(|| square::bad_lines(square).first().copied())?
}

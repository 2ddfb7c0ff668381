//! Why an answer is not magic. A wrong square still shows which method made it, and where it slips.

use super::{KINDS, Kind, SINGLY_EVEN, blocks, quarters};
use crate::square::{self, Cell, Flaw, Line, cells};
use crate::stops;
use kit::Cause;

const MAGIC: &str = "magic-constant.html#what-makes-a-square-magic";
const COMPLEMENT: &str = "complements.html#the-complement";
const BLOCK_DIAGONALS: &str = "complements.html#the-block-diagonals";

pub fn cause(n: usize, square: &[Vec<u32>]) -> Option<Cause> {
    let kind = Kind::of(n)?;
    if !square::has_order(n, square) {
        return Some(shape(n, kind, square));
    }
    let of_method = || match kind {
        Kind::Odd => None,
        Kind::DoublyEven => complements(square),
        Kind::SinglyEven => blocks::cause(square).or_else(|| quarters::cause(square)),
    };
    wrong_method(kind, square)
        .or_else(|| numbers(kind, square))
        .or_else(of_method)
        .or_else(|| broken_rule(kind, square))
}

fn shape(n: usize, kind: Kind, square: &[Vec<u32>]) -> Cause {
    let halves = kind == Kind::SinglyEven;
    let (name, sentence) = if halves && square::has_order(n / 2, square) {
        (
            "half-the-order",
            "The answer has half the order: the small square is only the start, and each of its \
             cells must become 2 x 2 cells of the answer."
                .into(),
        )
    } else if halves && square::has_order(2 * n, square) {
        (
            "twice-the-order",
            "The answer has twice the order: the small square must have order n / 2, not n.".into(),
        )
    } else {
        let kind = kind.words();
        ("wrong-shape", format!("For this {kind} order the answer is not {n} rows of {n} numbers."))
    };
    Cause::new(name, if halves { SINGLY_EVEN } else { KINDS }, sentence)
}

/// A cell's number when the square is counted row by row from 1.
fn count(n: usize, (row, column): Cell) -> u64 {
    (row * n + column + 1) as u64
}

/// The cells that do not hold their count, each with the sum of the two.
fn changed(square: &[Vec<u32>]) -> Vec<(Cell, u64)> {
    let n = square.len();
    let value = |(row, column): Cell| u64::from(square[row][column]);
    let changed = cells(n).filter(|&cell| value(cell) != count(n, cell));
    changed.map(|cell| (cell, value(cell) + count(n, cell))).collect()
}

fn wrong_method(kind: Kind, square: &[Vec<u32>]) -> Option<Cause> {
    let n = square.len();
    let changed = changed(square);
    let is_complemented = !changed.is_empty() && changed.iter().all(|c| c.1 == (n * n + 1) as u64);
    // Along a row of the given `odd`, the last digit in base n goes up by one. Its first digit too.
    let digits = |value: u32| [n, 1].map(|unit| (value as usize + n * n - 1) / unit % n);
    let steps_up = |pair: &[u32]| digits(pair[0]).map(|digit| (digit + 1) % n) == digits(pair[1]);
    let is_like_odd = || square.iter().all(|row| row.windows(2).all(steps_up));
    let starts_siamese = || (0..n / 2).all(|k| square[(n - k) % n][n / 2 + k] as usize == k + 1);

    let method = match kind {
        Kind::Odd | Kind::SinglyEven if is_complemented => {
            "complements, which work only for multiples of 4"
        }
        Kind::DoublyEven | Kind::SinglyEven if is_like_odd() || starts_siamese() => {
            "a method for odd orders"
        }
        _ => return None,
    };
    let sentence = format!("Order {n} is {}, but this square was made by {method}.", kind.words());
    Some(Cause::new("wrong-method", KINDS, sentence))
}

/// Faults that show in the numbers alone, wherever they stand.
fn numbers(kind: Kind, square: &[Vec<u32>]) -> Option<Cause> {
    let total = square.len().pow(2);
    let mut values = square.concat();
    let zeros = values.iter().filter(|&&value| value == 0).count();
    values.sort_unstable();
    values.dedup();
    let (least, most) = (*values.first()? as usize, *values.last()? as usize);
    let is_a_run = values.len() == total && most - least + 1 == total;

    let (name, section, sentence) = if is_a_run && least == 5 && kind == Kind::SinglyEven {
        (
            "base-one-block-too-high",
            SINGLY_EVEN,
            "Every number is 4 too high: the small square counts from 1, so the block of its \
             number s starts after 4(s - 1), not after 4s."
                .into(),
        )
    } else if is_a_run && least != 1 {
        (
            "numbers-shifted",
            MAGIC,
            format!(
                "The numbers run from {least} to {most} and not from 1 to {total}, so every cell \
                 is off by the same amount: check what counts from 0 and what from 1."
            ),
        )
    } else if most < total && [u8::MAX.into(), u16::MAX.into()].contains(&most) {
        (
            "numbers-cut-short",
            stops::OVERFLOW,
            format!(
                "No number is above {most}, though they should reach {total}: on the way they pass \
                 through a type that is too narrow, and `as` cuts them short."
            ),
        )
    } else if zeros > 1 && values.len() + zeros == total + 1 {
        (
            "cells-never-written",
            if kind == Kind::SinglyEven { SINGLY_EVEN } else { KINDS },
            format!(
                "{zeros} cells are still 0: a loop stops short of them, or what belongs there is \
                 written to other cells."
            ),
        )
    } else {
        return None;
    };
    Some(Cause::new(name, section, sentence))
}

fn complements(square: &[Vec<u32>]) -> Option<Cause> {
    let n = square.len();
    let (changed, wanted) = (changed(square), (n * n + 1) as u64);
    let total = changed.first().map_or(wanted, |first| first.1);
    if changed.iter().any(|cell| cell.1 != total) {
        return None;
    }
    let on_long_diagonal = |(row, column): Cell| row == column || row + column + 1 == n;
    let on_long = changed.iter().filter(|cell| on_long_diagonal(cell.0)).count();
    let (name, section, sentence) = if total != wanted && changed.len() > 1 {
        (
            "complement-miscounted",
            COMPLEMENT,
            format!(
                "The cells that change hold {total} - x, but the complement of x in order {n} is \
                 n² + 1 - x, which is {wanted} - x."
            ),
        )
    } else if changed.is_empty() || changed.len() == n * n {
        (
            "all-cells-alike",
            BLOCK_DIAGONALS,
            "The cells are only counted in order, forwards or backwards: half of them must be \
             complemented and half kept, as the diagonals of the 4 x 4 blocks decide."
                .into(),
        )
    } else if [(2 * n, 2 * n), (0, n * n - 2 * n)].contains(&(on_long, changed.len())) {
        (
            "only-the-long-diagonals",
            BLOCK_DIAGONALS,
            "Only the two diagonals of the whole square are treated differently, but every 4 x 4 \
             block has two of its own: use the row and the column modulo 4."
                .into(),
        )
    } else {
        (
            "wrong-cells-complemented",
            BLOCK_DIAGONALS,
            format!(
                "The complements are right, but the wrong cells get them ({} of {}): the pattern \
                 is both diagonals of every 4 x 4 block, with rows and columns counted from 0.",
                changed.len(),
                n * n
            ),
        )
    };
    Some(Cause::new(name, section, sentence))
}

/// When the method cannot be made out, which rule it breaks.
fn broken_rule(kind: Kind, square: &[Vec<u32>]) -> Option<Cause> {
    let (name, fault) = match square::flaw(square.len(), square)? {
        Flaw::Sum { .. } => {
            let is_diagonal = |line: &Line| matches!(line, Line::MainDiagonal | Line::AntiDiagonal);
            match square::bad_lines(square).iter().all(is_diagonal) {
                true => {
                    ("diagonals-wrong", "gets the rows and columns right, but not the diagonals")
                }
                false => (
                    "numbers-misplaced",
                    "uses the right numbers, but puts them in the wrong cells",
                ),
            }
        }
        _ => (
            "numbers-miscomputed",
            "does not give each of 1..=n² once: check the formula for a cell",
        ),
    };
    let section = match kind {
        Kind::Odd => KINDS,
        Kind::DoublyEven => COMPLEMENT,
        Kind::SinglyEven => SINGLY_EVEN,
    };
    Some(Cause::new(
        name,
        section,
        format!("The method used for this {} order {fault}.", kind.words()),
    ))
}

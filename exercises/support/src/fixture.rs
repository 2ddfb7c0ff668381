//! Reads the plain text files of known answers.

use crate::square::Square;
use std::str::FromStr;

/// The numbers on each line that has any.
pub fn rows<T: FromStr>(text: &str) -> Vec<Vec<T>> {
    let number = |word: &str| word.parse().unwrap_or_else(|_| panic!("{word:?} is not a number"));
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| line.split_whitespace().map(number).collect()).collect()
}

/// Squares of one order, written one below the other.
pub fn squares(text: &str) -> Vec<Square> {
    let rows = rows(text);
    rows.chunks(rows[0].len()).map(<[_]>::to_vec).collect()
}

/// The value on the line `n value`.
pub fn lookup(text: &str, n: usize) -> usize {
    let line = rows::<usize>(text).into_iter().find(|line| line[0] == n);
    line.unwrap_or_else(|| panic!("the fixture has no line for {n}"))[1]
}

//! Which kind of line a function fails to check, from the squares that it lets through.

use crate::square::{self, Line, Square};
use kit::Cause;

/// The squares have the right shape and numbers, and at least one wrong sum each.
pub fn lines<'a>(
    accepted: impl Iterator<Item = &'a Square>,
    section: &'static str,
) -> Option<Cause> {
    let bad: Vec<Vec<Line>> = accepted.map(|square| square::bad_lines(square)).collect();
    let all = |is: fn(&Line) -> bool| !bad.is_empty() && bad.iter().flatten().all(is);
    let diagonals_only = all(|line| matches!(line, Line::MainDiagonal | Line::AntiDiagonal));
    let (name, sentence) = if all(|line| *line == Line::AntiDiagonal) {
        (
            "anti-diagonal-unchecked",
            "Every wrong line that gets through is the anti-diagonal, where row + column is n - 1: \
             its sum is not being checked.",
        )
    } else if all(|line| *line == Line::MainDiagonal) {
        (
            "main-diagonal-unchecked",
            "Every wrong line that gets through is the main diagonal, where row equals column: its \
             sum is not being checked.",
        )
    } else if diagonals_only && bad.iter().all(|lines| lines.len() == 1) {
        (
            "one-diagonal-is-enough",
            "Either diagonal can be wrong, but never both: one right diagonal is being taken as \
             enough, where both are needed.",
        )
    } else if diagonals_only {
        (
            "diagonals-unchecked",
            "Wrong rows and columns are refused, but wrong diagonals get through: each of the two \
             must add up to the constant too.",
        )
    } else if all(|line| matches!(line, Line::Column(_))) {
        (
            "columns-unchecked",
            "Every wrong line that gets through is a column: some or all of their sums are not \
             being checked.",
        )
    } else if all(|line| matches!(line, Line::Row(_))) {
        (
            "rows-unchecked",
            "Every wrong line that gets through is a row: some or all of their sums are not being \
             checked.",
        )
    } else {
        return None;
    };
    Some(Cause::new(name, section, sentence))
}

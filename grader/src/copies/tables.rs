//! Tells a function that looks its answers up from one that works them out.

use super::pieces::Piece;
use crate::source::Source;
use kit::rust::Token;
use std::collections::HashMap;

/// This many characters of data are a table, whatever code goes with them.
const LARGE: usize = 300;
/// So are this many, with little code. A mask or a list of directions has fewer.
const SMALL: usize = 40;
const LITTLE_CODE: usize = 4;

/// Macros and methods whose arguments are for people to read, or are the student's own checks.
const MESSAGES: [&str; 15] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "expect",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
];

/// How much data some pieces hold, if that makes them a table.
pub fn table_in(pieces: &[Piece]) -> Option<usize> {
    let data: usize = pieces.iter().map(|piece| piece.data).sum();
    let size: usize = pieces.iter().map(|piece| piece.size).sum();
    (data >= LARGE || (data >= SMALL && size <= LITTLE_CODE * data)).then_some(data)
}

/// By the last part of each file's path.
pub fn file_sizes(source: &Source) -> HashMap<&str, usize> {
    source.files.iter().map(|(path, content)| (file_name(path), content.len())).collect()
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The characters in the literals, and in the files that they name. Counting characters gives
/// about the same for a list of numbers, a string of them, or one long number.
pub fn data_in(body: &[Token], sizes: &HashMap<&str, usize>) -> usize {
    let text = |at: usize| body.get(at).map_or("", |token| token.text);
    let (mut data, mut message_depth) = (0, 0);
    for (at, token) in body.iter().enumerate() {
        let before = |steps: usize| text(at.wrapping_sub(steps));
        let called = if before(1) == "!" { before(2) } else { before(1) };
        if message_depth > 0 || (token.text == "(" && MESSAGES.contains(&called)) {
            message_depth += token.nesting();
            continue;
        }
        let is_sum = |text: &str| ["+", "-", "*", "/", "%", ".", ";"].contains(&text);
        data += match token.string() {
            // A short string with a `{` is a pattern for `format!`.
            Some(string) if string.contains('{') && string.len() < 100 => 0,
            Some(string) => sizes.get(file_name(&string)).copied().unwrap_or(string.len()),
            // The 1 of `n - 1` is code.
            None if token.text.len() == 1 && (is_sum(before(1)) || is_sum(text(at + 1))) => 0,
            None => length(token.text),
        };
    }
    data
}

/// Of a literal other than a string. It is 0 for any other token.
fn length(text: &str) -> usize {
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        let number = text.split(['u', 'i']).next().unwrap_or(text);
        number.chars().filter(char::is_ascii_hexdigit).count()
    } else if text.contains('"') {
        text.len().saturating_sub("b''".len())
    } else {
        usize::from(text.ends_with('\'') || text == "true" || text == "false")
    }
}

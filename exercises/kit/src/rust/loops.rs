//! The loops in a text.

use super::Code;
use super::functions::length_before;
use std::ops::RangeInclusive;

pub struct Loop {
    pub lines: RangeInclusive<usize>,
    /// It is no `for`, or one over a range with no end.
    pub can_be_endless: bool,
}

impl Code<'_> {
    /// Each loop comes before those that lie in it.
    pub fn loops(&self) -> Vec<Loop> {
        let starting_at = |start: usize| {
            let tokens = &self.tokens[start..];
            let keyword = ["loop", "while", "for"].into_iter().find(|k| *k == tokens[0].text)?;
            let (head, rest) = tokens.split_at(length_before(tokens, &["{"]));
            // `impl Trait for Type` is no loop.
            if keyword == "for" && !head.iter().any(|token| token.text == "in") {
                return None;
            }
            let body = rest.get(1..)?;
            let close = body.get(length_before(body, &["}"]))?;
            Some(Loop {
                lines: self.line_of(&tokens[0])..=self.line_of(close),
                can_be_endless: keyword != "for" || head.last()?.text == ".",
            })
        };
        (0..self.tokens.len()).filter_map(starting_at).collect()
    }
}

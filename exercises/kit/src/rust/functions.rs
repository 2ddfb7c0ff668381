//! The functions that a text defines.

use super::{Code, Token, starts_with};
use std::ops::Range;

pub struct Function<'a> {
    pub name: &'a str,
    pub is_public: bool,
    /// It is in no module, `impl` block or other function.
    pub is_top_level: bool,
    /// Where its name starts, in bytes.
    pub offset: usize,
    code: &'a Code<'a>,
    /// From its first token to the end of the text.
    tokens: &'a [Token<'a>],
}

impl<'a> Code<'a> {
    pub fn functions(&'a self) -> impl Iterator<Item = Function<'a>> {
        let mut depth = 0;
        self.tokens.windows(2).enumerate().filter_map(move |(index, pair)| {
            depth += pair[0].nesting();
            let name = pair[1].word().filter(|_| pair[0].text == "fn")?;
            let is_qualifier = |token: &&Token| {
                ["pub", "const", "async", "unsafe", "extern", "\"C\""].contains(&token.text)
            };
            let qualifiers = self.tokens[..index].iter().rev().take_while(is_qualifier).count();
            let tokens = &self.tokens[index - qualifiers..];
            Some(Function {
                name,
                is_public: tokens[0].text == "pub",
                is_top_level: depth == 0,
                offset: pair[1].offset,
                code: self,
                tokens,
            })
        })
    }

    /// The function of this name, and of several the one that a caller would reach.
    pub fn function(&'a self, name: &str) -> Option<Function<'a>> {
        let named = self.functions().filter(|function| function.name == name);
        named.min_by_key(|function| (!function.is_top_level, !function.is_public))
    }
}

impl<'a> Function<'a> {
    pub fn line(&self) -> usize {
        self.code.line_of(&self.tokens[0])
    }

    /// All before the body, on one line and without comments.
    pub fn signature(&self) -> String {
        let mut text = String::new();
        let mut end = self.tokens[0].offset;
        for token in &self.tokens[..length_before(self.tokens, &["{", ";"])] {
            text.extend((token.offset > end).then_some(' '));
            text += token.text;
            end = token.offset + token.text.len();
        }
        text.replace("( ", "(").replace(", )", ")")
    }

    /// The tokens between its braces.
    pub fn body(&self) -> &'a [Token<'a>] {
        match &self.tokens[length_before(self.tokens, &["{", ";"])..] {
            [open, rest @ ..] if open.text == "{" => &rest[..length_before(rest, &["}"])],
            _ => &[],
        }
    }

    /// The bytes from its opening brace to its closing one. Other brackets need not pair up.
    pub fn braces(&self) -> Option<Range<usize>> {
        let tokens = &self.tokens[length_before(self.tokens, &["{", ";"])..];
        let open = tokens.first().filter(|token| token.text == "{")?;
        let mut depth = 0;
        let close = tokens.iter().find(|token| {
            depth += i32::from(token.text == "{") - i32::from(token.text == "}");
            depth == 0
        })?;
        Some(open.offset..close.offset + 1)
    }

    /// Whether its body is a `todo!` that works nothing out.
    pub fn is_todo(&self) -> bool {
        let only_mentions = |tokens: &[Token]| {
            let is_plain = |(index, token): (usize, &Token)| {
                let counts_from_one = starts_with(&tokens[index..], &["+", "1"]);
                let is_value = token.text.starts_with(|c: char| c.is_alphanumeric() || c == '"');
                is_value
                    || token.word().is_some()
                    || "()[],.:&=;".contains(token.text)
                    || counts_from_one
            };
            tokens.iter().enumerate().all(is_plain)
        };
        let mut rest = self.body();
        // This is how a stub keeps an unused parameter from causing a warning.
        while starts_with(rest, &["let", "_", "="]) || starts_with(rest, &["_", "="]) {
            let (statement, after) = rest.split_at(length_before(rest, &[";"]));
            if !only_mentions(statement) {
                return false;
            }
            rest = after.get(1..).unwrap_or_default();
        }
        let (last, after) = rest.split_at(length_before(rest, &[";"]));
        starts_with(last, &["todo", "!"]) && only_mentions(&last[2..]) && after.len() <= 1
    }
}

/// How many tokens come before the first of `ends` that is outside all brackets.
pub(super) fn length_before(tokens: &[Token], ends: &[&str]) -> usize {
    let mut depth = 0;
    let is_end = |token: &Token| {
        let is_end = depth <= 0 && ends.contains(&token.text);
        depth += token.nesting();
        is_end
    };
    tokens.iter().position(is_end).unwrap_or(tokens.len())
}

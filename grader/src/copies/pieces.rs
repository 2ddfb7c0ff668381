//! Cuts code into functions and constants, each reduced to what a disguise leaves alone.

use super::tables;
use crate::source::Source;
use kit::rust::{Code, Token};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

const KEYWORDS: [&str; 18] = [
    "as", "break", "const", "continue", "else", "false", "fn", "for", "if", "in", "let", "loop",
    "match", "move", "mut", "return", "true", "while",
];

/// The body of a function or a macro, or the value of a constant.
#[derive(Clone, Copy)]
pub struct Piece {
    /// Equal for pieces that differ only in comments, layout, names and the text of strings.
    pub shape: u64,
    /// Equal if the names and the strings are the same too.
    pub wording: u64,
    /// How many tokens `shape` stands for.
    pub size: usize,
    /// How many characters of literal data it holds.
    pub data: usize,
}

/// The pieces of some files, whichever module or `impl` block they are in. Tests are left out.
#[derive(Default)]
pub struct Pieces<'a> {
    /// Each with the names that it mentions.
    all: Vec<(Piece, Vec<&'a str>)>,
    named: HashMap<&'a str, Vec<usize>>,
    /// What each `use old as new` stands for.
    aliases: HashMap<&'a str, &'a str>,
}

impl<'a> Pieces<'a> {
    /// `source` has the files that the texts may include as data.
    pub fn of(texts: impl IntoIterator<Item = &'a str>, source: &Source) -> Pieces<'a> {
        let (mut pieces, sizes) = (Pieces::default(), tables::file_sizes(source));
        for text in texts {
            let code = Code::new(text);
            let mut rest = &code.tokens[..];
            while !rest.is_empty() {
                rest = &rest[pieces.read(rest, &sizes)..];
            }
        }
        pieces
    }

    /// Takes in what `tokens` start with, and returns its length.
    fn read(&mut self, tokens: &[Token<'a>], sizes: &HashMap<&str, usize>) -> usize {
        let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
        let (name, opener) = match [0, 1, 2, 3, 4, 5].map(text) {
            ["#", "[", "test", "]", ..] | ["#", "[", "cfg", "(", "test", ")"] => {
                return item(tokens, "{").1;
            }
            // A generic parameter is no constant.
            ["<" | ",", "const", ..] => return 2,
            [old, "as", new, ..] => {
                self.aliases.insert(new, old);
                return 1;
            }
            ["fn", ..] => (1, "{"),
            ["macro_rules", "!", ..] => (2, "{"),
            ["const" | "static", _, ":", ..] => (1, "="),
            ["static", "mut", _, ":", ..] => (2, "="),
            _ => return 1,
        };
        let Some(name) = tokens.get(name).and_then(Token::word) else { return 1 };
        let (start, end) = item(tokens, opener);
        let body = &tokens[start..end];
        self.named.entry(name).or_default().push(self.all.len());
        let piece = Piece::of(body, tables::data_in(body, sizes));
        self.all.push((piece, body.iter().filter_map(Token::word).collect()));
        end
    }

    pub fn all(&self) -> impl Iterator<Item = Piece> {
        self.all.iter().map(|(piece, _)| *piece)
    }

    /// The pieces with these names and all that they lead to, so that padding counts for nothing.
    pub fn reached_from<'b>(&'b self, names: impl IntoIterator<Item = &'b str>) -> Vec<Piece> {
        let mut waiting: Vec<_> = names.into_iter().collect();
        let (mut seen, mut reached) = (HashSet::new(), Vec::new());
        while let Some(name) = waiting.pop() {
            if seen.insert(name) {
                waiting.extend(self.aliases.get(name));
                for &index in self.named.get(name).into_iter().flatten() {
                    reached.push(self.all[index].0);
                    waiting.extend(&self.all[index].1);
                }
            }
        }
        reached
    }
}

/// Where the body of the first item starts, which is at its `opener`, and where the item ends.
fn item(tokens: &[Token], opener: &str) -> (usize, usize) {
    let (mut depth, mut start) = (0, None);
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0 && token.text == opener {
            start.get_or_insert(at);
        }
        depth += token.nesting();
        let is_last = token.text == ";" || (token.text == "}" && opener == "{");
        if depth < 0 || (depth == 0 && is_last) {
            return (start.unwrap_or(at), at + 1);
        }
    }
    (start.unwrap_or(0), tokens.len())
}

impl Piece {
    fn of(body: &[Token], data: usize) -> Piece {
        let (mut shape, mut wording, mut size) = (DefaultHasher::new(), DefaultHasher::new(), 0);
        let text = |at: usize| body.get(at).map_or("", |token| token.text);
        let mut at = 0;
        while let Some(token) = body.get(at) {
            let is_name = token.word().is_some_and(|word| !KEYWORDS.contains(&word));
            at += match [text(at), text(at + 1), text(at + 2)] {
                // Moving code to a module changes the paths and the imports.
                ["use", ..] => item(&body[at..], "=").1,
                [_, ":", ":"] if is_name => 3,
                // Renaming turns `Cell { row }` into `Cell { row: r }`.
                ["{" | ",", _, ":"] if text(at + 3) != ":" => 3,
                // A formatter adds and removes these.
                ["{" | "}" | "," | ";", ..] => 1,
                [text, ..] => {
                    let is_label = text.starts_with('\'') && !text.ends_with('\'');
                    let is_free = is_name || is_label || text.ends_with(['"', '#']);
                    (if is_free { "" } else { text }).hash(&mut shape);
                    text.hash(&mut wording);
                    size += 1;
                    1
                }
            };
        }
        Piece { shape: shape.finish(), wording: wording.finish(), size, data }
    }
}

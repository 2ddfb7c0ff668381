//! One message of the compiler's: what a student reads of it, and what kind of mistake it shows.

use crate::source::Source;
use crate::text::harmless;
use kit::rust::Token;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The most lines of a message's main part, or of one of its notes or suggestions.
const PART_LINES: usize = 22;
const MOST_NOTES: usize = 2;
const MOST_SUGGESTIONS: usize = 6;
/// The compiler shortens source lines to 140 columns, and may write a suggestion after that.
const WIDTH: usize = 400;

pub const TYPE_GROWS: &str = "error-closure-type-grows";
const CALLS_ITSELF: &str = "error-closure-calls-itself";
/// The errors that beginners meet, by the names of their sentences in the kit's `causes.toml`.
/// An error fits if it has one of the codes and all of the words. The first row that fits counts.
const KINDS: &[(&str, &[&str], &[&str])] = &[
    (TYPE_GROWS, &[""], &["reached the recursion limit while instantiating"]),
    (TYPE_GROWS, &["E0275"], &[]),
    (CALLS_ITSELF, &["E0434"], &[]),
    ("error-moved", &["E0382", "E0505", "E0507", "E0508"], &[]),
    ("error-borrowed", &["E0499", "E0500", "E0501", "E0502", "E0503", "E0506"], &[]),
    ("error-outlives", &["E0106", "E0515", "E0521", "E0597", "E0716"], &[]),
    ("error-not-mutable", &["E0384", "E0594", "E0596"], &[]),
    ("error-negative-unsigned", &["E0600"], &["operator `-`"]),
    ("error-negative-unsigned", &["E0277"], &[": Neg`"]),
    ("error-number-types", &["E0277"], &["cannot be indexed by"]),
    ("error-option", &["E0277"], &["the `?` operator"]),
    ("error-option", &["E0308"], &["expected `Option<"]),
    ("error-option", &["E0308"], &["found `Option<"]),
    ("error-reference", &["E0308"], &["help: consider", "borrowing here"]),
    ("error-reference", &["E0308", "E0277"], &["help: consider dereferencing"]),
    ("error-missing-bound", &["E0277", "E0369", "E0599"], &["help: consider", "restricting"]),
    ("error-trait-not-followed", &["E0046", "E0050", "E0053", "E0407"], &[]),
    ("error-second-file", &["E0583"], &[]),
];
const INTEGERS: [&str; 12] =
    ["usize", "isize", "u8", "u16", "u32", "u64", "u128", "i8", "i16", "i32", "i64", "i128"];

#[derive(Debug, Clone, Deserialize)]
pub struct Diagnostic {
    pub message: String,
    pub level: String,
    pub code: Option<Code>,
    pub spans: Vec<Span>,
    pub rendered: String,
    /// Whether it misses a function that the student wrote as a closure. `look_at` finds out.
    #[serde(skip)]
    pub misses_closure: bool,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Code {
    pub code: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Span {
    pub file_name: String,
    pub line_start: usize,
    pub byte_start: usize,
    pub is_primary: bool,
    /// The use of the macro that this place lies in.
    pub expansion: Option<Box<Expansion>>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Expansion {
    pub span: Span,
}

/// A warning, as the cache keeps it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Warning {
    pub text: String,
    /// Such as `unused_variables`.
    pub lint: String,
    /// The file under `src`, and the byte in it.
    pub place: Option<(String, usize)>,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl Span {
    /// The place itself or, if it lies inside a macro, the place where that is used.
    pub fn outside_macros(&self) -> &Span {
        self.expansion.as_ref().map_or(self, |expansion| expansion.span.outside_macros())
    }
}

impl Diagnostic {
    /// Such as `E0308`, or a lint's name. Some messages have none.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |own| &own.code)
    }

    pub fn has_code(&self, code: &str) -> bool {
        self.code() == code
    }

    fn span(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary).map(Span::outside_macros)
    }

    /// The file under `src` that it is about, and the byte in it.
    pub fn place(&self) -> Option<(String, usize)> {
        let span = self.span()?;
        let file = span.file_name.replace('\\', "/").split_once("/src/")?.1.to_owned();
        Some((file, span.byte_start))
    }

    /// Learns from the source what the message alone does not tell.
    pub fn look_at(&mut self, source: &Source) {
        let finds_closure = || {
            let name = self.message.strip_prefix("cannot find function `")?.split('`').next()?;
            let (file, offset) = self.place()?;
            let before = String::from_utf8_lossy(source.files.get(&file)?.get(..offset)?);
            let is_closure = |tokens: &[Token]| {
                [tokens[0].text, tokens[1].text] == [name, "="]
                    && ["|", "move"].contains(&tokens[2].text)
            };
            Some(kit::rust::Code::new(&before).tokens.windows(3).any(is_closure))
        };
        self.misses_closure = finds_closure() == Some(true);
    }

    pub fn to_warning(&self) -> Warning {
        Warning { text: self.text(), lint: self.code().into(), place: self.place() }
    }

    /// The name of the sentence that explains this kind of error, if there is one.
    pub fn kind(&self) -> Option<&'static str> {
        let fits = |codes: &[&str], words: &[&str]| {
            codes.contains(&self.code()) && words.iter().all(|word| self.rendered.contains(word))
        };
        let listed = KINDS.iter().find(|(_, codes, words)| fits(codes, words)).map(|row| row.0);
        let listed = listed.or(self.misses_closure.then_some(CALLS_ITSELF));
        listed.or_else(|| self.mixes_integers().then_some("error-number-types"))
    }

    /// Whether one line names two integer types, as in "expected `usize`, found `isize`".
    fn mixes_integers(&self) -> bool {
        let names_two = |line: &str| {
            INTEGERS.iter().filter(|name| line.contains(&format!("`{name}`"))).count() > 1
        };
        ["E0308", "E0277"].contains(&self.code()) && self.rendered.lines().any(names_two)
    }

    /// The message in the compiler's words. Each part is shortened by itself, so that a long one
    /// never pushes out a suggestion.
    pub fn text(&self) -> String {
        // These speak of a file with a random name, in a folder that the student never sees.
        let is_for_us = |line: &&str| line.contains(".long-type-") || line.contains("`--verbose`");
        let lines: Vec<_> = self.rendered.trim_end().lines().filter(|l| !is_for_us(l)).collect();
        let mut parts =
            lines.chunk_by(|_, next| !next.starts_with("note:") && !next.starts_with("help:"));
        let main = parts.next();
        let (mut suggestions, notes): (Vec<_>, Vec<_>) =
            parts.partition(|part| part[0].starts_with("help:"));
        // A change to the line that is wrong is likelier to be right than a change elsewhere.
        let number = self.span().map(|span| format!("{} ", span.line_start)).unwrap_or_default();
        suggestions.sort_by_key(|part| !part.iter().any(|l| l.trim_start().starts_with(&number)));

        let shown = (main.into_iter())
            .chain(notes.into_iter().take(MOST_NOTES))
            .chain(suggestions.into_iter().take(MOST_SUGGESTIONS));
        let clip = |line: &str| harmless(&line.chars().take(WIDTH).collect::<String>());
        shown.flat_map(shortened).map(clip).collect::<Vec<_>>().join("\n")
    }
}

/// A long part keeps its two ends, and the lines between them that mark the error or give help.
fn shortened<'a>(part: &[&'a str]) -> Vec<&'a str> {
    if part.len() <= PART_LINES {
        return part.to_vec();
    }
    let end = PART_LINES / 3;
    let is_telling = |at: &usize| part[*at].contains("help:") || part[*at].contains(" ^");
    let telling = (end..part.len() - end).filter(is_telling).take(end);
    // A mark needs the line of source above it.
    let kept: Vec<_> = telling.flat_map(|at| [at - 1, at]).collect();
    let is_kept = |at| at < end || at >= part.len() - end || kept.contains(&at);
    let mut lines: Vec<_> =
        part.iter().enumerate().map(|(at, line)| if is_kept(at) { *line } else { "..." }).collect();
    lines.dedup_by(|one, other| *one == "..." && *other == "...");
    lines
}

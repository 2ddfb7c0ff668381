//! Asks of each piece of a stub why it is there.

use super::pieces::{self, File, Piece, calls, holds, reached};
use super::{Sign, comments};
use crate::course::Exercise;
use crate::source::Source;
use kit::rust::Code;
use std::collections::HashSet;

/// The most tokens of a helper that is small enough to need no use.
const SMALL: usize = 60;
/// A body of fewer tokens is a formula, which a test or a doc comment may well state.
const FORMULA: usize = 20;
/// Copies are found by runs of this many tokens.
const RUN: usize = 8;

pub struct Stub<'a> {
    pub exercise: &'a Exercise,
    /// All that goes out from `src` and `tests`.
    pub files: Vec<File>,
    /// The files of the solution's library.
    pub solution: Vec<File>,
    library: &'a Source,
    hidden_tests: Code<'a>,
}

impl<'a> Stub<'a> {
    pub fn new(
        exercise: &'a Exercise,
        files: Vec<File>,
        library: &'a Source,
        solution: &Source,
        hidden_tests: &'a str,
    ) -> Stub<'a> {
        let files_of = solution.files.iter();
        let solution = files_of.map(|(name, bytes)| File::new(&format!("src/{name}"), bytes));
        let hidden_tests = Code::new(hidden_tests);
        Stub { exercise, files, solution: solution.collect(), library, hidden_tests }
    }

    pub fn first_sign(&self) -> Option<Sign> {
        let sign = |file: &File, (line, what)| Sign { file: file.path.clone(), line, what };
        let in_pieces = |file: &File| {
            let fault = |piece: &Piece| Some((piece.line, self.fault(file, piece)?));
            file.pieces.iter().filter(|p| !p.is_idle || self.quotes_answer(p)).find_map(fault)
        };
        self.files.iter().find_map(|file| {
            let found = in_pieces(file)
                .or_else(|| self.unread(file))
                .or_else(|| comments::code_in(file, self))
                .or_else(|| self.copy_in(file));
            found.map(|found| sign(file, found))
        })
    }

    pub fn is_graded(&self, name: &str) -> bool {
        self.exercise.functions().any(|function| function == name)
    }

    /// The solution's piece that this one is a copy of.
    pub fn original(&self, piece: &Piece) -> Option<&Piece> {
        self.solved().find(|other| is_same(piece, other))
    }

    pub fn solved(&self) -> impl Iterator<Item = &Piece> {
        self.solution.iter().flat_map(|file| &file.pieces)
    }

    /// The pieces of the files that are compiled with this one: its library's, or `tests`, or
    /// the program's.
    pub fn around(&self, file: &File) -> Vec<&Piece> {
        let part = |file: &File| (self.is_in_library(file), file.path.starts_with("src/"));
        let files = self.files.iter().filter(|other| part(other) == part(file));
        files.flat_map(|file| &file.pieces).collect()
    }

    pub fn is_in_library(&self, file: &File) -> bool {
        let name = file.path.strip_prefix("src/");
        name.is_some_and(|name| name != "main.rs" && self.library.files.contains_key(name))
    }

    fn fault(&self, file: &File, piece: &Piece) -> Option<String> {
        let (name, around) = (&piece.name, self.around(file));
        let is_in_library = self.is_in_library(file);
        let is_reached_from = |is_start: &dyn Fn(&Piece) -> bool| {
            let start = around.iter().copied().filter(|piece| is_start(piece)).collect();
            holds(&reached(start, &around), piece)
        };

        if is_in_library && self.is_graded(name) && piece.owner.is_none() && !piece.is_entry {
            return Some(format!("`{name}` holds more than a `todo!`"));
        }
        if is_in_library && self.original(piece).is_some() {
            // What the solution keeps private is its own working, unless given code needs it.
            let is_offered = |piece: &Piece| self.original(piece).is_some_and(|it| it.is_public);
            let helpers = reached(vec![piece], &around).into_iter().filter(|it| !is_offered(it));
            let is_small = helpers.map(|helper| helper.body.len()).sum::<usize>() <= SMALL;
            return (!is_small && !is_reached_from(&is_offered)).then(|| {
                format!("`{name}` is the solution's own helper; to give it, make it `pub` in both")
            });
        }

        let is_offered = |it: &Piece| it.is_public && !it.is_of_trait && it.signature.is_some();
        let is_namesake = |it: &Piece| it.name == *name && it.owner == piece.owner;
        if is_in_library
            && is_offered(piece)
            && self.solved().any(|s| is_offered(s) && is_namesake(s))
        {
            // Both offer it, and the solution has its own way to write it.
            return None;
        }

        // In a library, only a test is a program.
        let is_entry = |piece: &Piece| {
            piece.is_entry
                && (!is_in_library || (piece.signature.is_some() && piece.name != "main"))
        };
        if !file.path.starts_with("src/") {
            // Tests have to work things out. A case that must not compile is called by nothing.
            let is_hidden_judge = |piece: &Piece| {
                let is_named = |owner: &String| self.hidden_tests.has(&[owner]);
                let is_alias = piece.is_idle && piece.signature.is_none();
                (is_alias && is_named(&piece.name))
                    || (piece.is_of_trait && piece.owner.as_ref().is_some_and(is_named))
            };
            let is_used = piece.body.len() <= SMALL
                || is_reached_from(&is_entry)
                || is_reached_from(&is_hidden_judge);
            return (!is_used).then(|| format!("`{name}` is never used by a visible test"));
        }
        if !is_reached_from(&is_entry) {
            let advice = if is_in_library { "; to give it, copy it to the solution" } else { "" };
            return Some(format!("`{name}` is never used, and is not given code{advice}"));
        }
        let all = reached(vec![piece], &around);
        let uses_library = all.iter().flat_map(|piece| &piece.words).any(|word| {
            *word == self.exercise.crate_name
                || self.solved().any(|it| it.is_public && it.name == *word)
        });
        let size: usize = all.iter().map(|piece| piece.body.len()).sum();
        let is_recursive = piece.owner.is_none() && all.iter().any(|other| calls(other, piece));
        let is_like = |it: &Piece| self.is_graded(&it.name) && it.is_shaped_roughly_as(piece);
        // A program may read arguments and lay out results. A stub's test only shows a call.
        let most = if is_entry(piece) || is_recursive {
            FORMULA
        } else if is_in_library || self.solved().any(is_like) {
            SMALL
        } else {
            usize::MAX
        };
        (!uses_library && size > most)
            .then(|| format!("`{name}` works out its answers without the library"))
    }

    /// A file of the library that is neither items nor Markdown could hold anything.
    fn unread(&self, file: &File) -> Option<(usize, String)> {
        let is_given = self.solution.iter().any(|other| other.text == file.text);
        let is_checked = file.is_parsed || file.path.ends_with(".md");
        let is_code = file.path.starts_with("src/") && file.path.ends_with(".rs");
        if is_checked || is_given || !(is_code || self.is_in_library(file)) {
            return None;
        }
        Some(match syn::parse_file(&file.text) {
            Err(error) if is_code => (error.span().start().line, format!("syntax error: {error}")),
            _ => (1, "this file is not given; to give it, make the solution include it".into()),
        })
    }

    /// Most of one of the solution's own pieces, be it in code, a comment, a string or a macro.
    fn copy_in(&self, file: &File) -> Option<(usize, String)> {
        let library = self.files.iter().filter(|file| self.is_in_library(file));
        let given = library.flat_map(|file| &file.pieces).filter(|p| self.original(p).is_some());
        let given: HashSet<_> = given.flat_map(|piece| piece.body.windows(RUN)).collect();

        let (mut tokens, mut lines) = (Vec::new(), Vec::new());
        for (number, line) in (1..).zip(file.text.lines()) {
            // Read a line at a time and without its `//`, a comment or a long string is code too.
            tokens.extend(pieces::tokens(line.trim_start().trim_start_matches(['/', '!', '*'])));
            lines.resize(tokens.len(), number);
        }
        let here: HashSet<_> = tokens.windows(RUN).collect();
        // A judge states the rules of the game, as the solution must: in a table, or a small check.
        let is_a_rule = |piece: &Piece| match &piece.signature {
            None => piece.words.is_empty(),
            Some(signature) => {
                !self.is_graded(&piece.name)
                    && piece.body.len() <= SMALL
                    && pieces::text(&signature.output) == "-> bool"
            }
        };
        let is_test = !file.path.starts_with("src/");
        self.solved().filter(|piece| !(is_test && is_a_rule(piece))).find_map(|piece| {
            let own: Vec<_> = piece.body.windows(RUN).filter(|run| !given.contains(run)).collect();
            let copied: Vec<_> = own.iter().filter(|run| here.contains(*run)).collect();
            if own.len() + RUN <= FORMULA || 3 * copied.len() < 2 * own.len() {
                return None;
            }
            let at = tokens.windows(RUN).position(|run| run == *copied[0])?;
            Some((lines[at], format!("this repeats the solution's `{}`", piece.name)))
        })
    }

    /// Whether a `todo!` "mentions" the very expression that the solution has in its place.
    fn quotes_answer(&self, piece: &Piece) -> bool {
        let is_quoted = |answer: &Piece| {
            answer.body.len() > 1 && piece.body.windows(answer.body.len()).any(|r| r == answer.body)
        };
        self.solved().any(|it| it.name == piece.name && !it.is_idle && is_quoted(it))
    }

    /// Whether this text is the whole body of a graded function in the solution.
    pub fn is_an_answer(&self, code: &Code) -> bool {
        let is_it = |piece: &Piece| code.tokens.iter().map(|token| token.text).eq(&piece.body);
        self.solved().any(|piece| self.is_graded(&piece.name) && is_it(piece))
    }
}

/// Rustfmt adds and removes commas as the lines grow and shrink.
fn is_same(a: &Piece, b: &Piece) -> bool {
    let is_kept = |token: &&String| *token != ",";
    (&a.name, &a.owner) == (&b.name, &b.owner)
        && a.body.iter().filter(is_kept).eq(b.body.iter().filter(is_kept))
}

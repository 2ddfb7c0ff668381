//! The files that a text may ask the compiler for. In doubt it says too many, and never too few.

use crate::names;
use kit::rust::{Code, Token};
use std::collections::BTreeSet;

/// A text with more names than this is taken to mention any.
const MOST_NAMES: usize = 600;

/// Names of single files and folders, as the text spells them.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Mentions {
    /// Those that follow `mod`, `path =` or an `include!`.
    pub certain: BTreeSet<String>,
    /// Those in any other string, which a macro could put in such a place.
    pub possible: BTreeSet<String>,
    /// A macro puts a name together, so it could be any.
    pub has_unknown: bool,
    /// It names a file by a path, which could lead anywhere.
    pub has_paths: bool,
}

impl Mentions {
    pub fn of(code: &Code) -> Mentions {
        let mut mentions = Mentions::default();
        for (index, token) in code.tokens.iter().enumerate() {
            let after = |steps: usize| code.tokens.get(index + steps);
            let text = |steps| after(steps).map_or("", |token| token.text);
            match token.word() {
                Some("mod") => mentions.add_module(after(1).and_then(Token::word), text(2)),
                Some("path") if text(1) == "=" => {
                    mentions.has_paths = true;
                    after(2).and_then(Token::string).inspect(|path| mentions.add(path, true));
                }
                Some("include" | "include_str" | "include_bytes")
                    if text(1) == "as" || (text(1) == "!" && text(2) != "=") =>
                {
                    mentions.has_paths = true;
                    match after(3).and_then(Token::string).filter(|_| text(1) == "!") {
                        Some(path) => mentions.add(&path, true),
                        None => mentions.has_unknown = true,
                    }
                }
                _ => token.string().into_iter().for_each(|path| mentions.add(&path, false)),
            }
        }
        mentions
    }

    fn add_module(&mut self, name: Option<&str>, next: &str) {
        self.has_unknown |= name.is_none() || ![";", "{"].contains(&next);
        let Some(name) = name else { return };
        self.add(name, true);
        // A module that is written in place has a folder for its own modules, but no file.
        if next != "{" {
            self.add(&format!("{name}.rs"), true);
        }
    }

    fn add(&mut self, path: &str, is_certain: bool) {
        let known = if is_certain { &mut self.certain } else { &mut self.possible };
        for name in names::parts(path) {
            if known.len() == MOST_NAMES {
                self.has_unknown = true;
            } else {
                known.insert(name);
            }
        }
    }
}

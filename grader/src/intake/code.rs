//! What a source file defines and declares.
//!
//! The text is searched line by line and not parsed: a file with a syntax error must still find
//! its exercise, so that the student gets the compiler's message.

use crate::source::Source;
use std::collections::BTreeSet;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Outline {
    /// The graded functions that it defines, and those of them that are `pub`.
    pub functions: BTreeSet<String>,
    pub public: BTreeSet<String>,
    /// The files and folders that `mod`, `#[path]` and `include!` may ask for, as they spell them.
    pub mentions: BTreeSet<String>,
    /// It has a `pub use`, so its functions may be written in its modules.
    pub re_exports: bool,
    /// A macro declares its modules, or it mentions too many names to keep.
    pub has_unknown_modules: bool,
    pub has_todo: bool,
}

impl Outline {
    pub fn of(text: &str, graded: &BTreeSet<&str>) -> Outline {
        let mut outline = Outline::default();
        let mut earlier = ["", ""];
        for line in lines(text) {
            outline.has_todo |= line.contains("todo!");
            outline.has_unknown_modules |= line.contains("mod $");
            let names_a_file = |text: &&str| is_path(text) || line.contains("include_");
            for path in line.split('"').skip(1).step_by(2).filter(names_a_file) {
                super::names::parts(path).into_iter().for_each(|part| outline.mention(part));
            }
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '#');
            for word in words.filter(|word| !word.is_empty()) {
                let word = word.strip_prefix("r#").unwrap_or(word);
                match earlier {
                    [before, "fn"] if graded.contains(word) => {
                        outline.functions.insert(word.to_owned());
                        if before == "pub" || before == "const" {
                            outline.public.insert(word.to_owned());
                        }
                    }
                    [_, "mod"] => outline.declare(word, line),
                    [_, "pub"] if word == "use" => outline.re_exports = true,
                    _ => {}
                }
                earlier = [earlier[1], word];
            }
        }
        outline
    }

    /// Whether the file could be the `lib.rs` of an exercise, going by its text.
    pub fn has_library(&self) -> bool {
        self.re_exports || !self.functions.is_empty()
    }

    fn declare(&mut self, module: &str, line: &str) {
        // A module that is written in place has a folder for its own modules, but no file.
        if !line.contains(&format!("mod {module} {{")) {
            self.mention(format!("{module}.rs"));
        }
        self.mention(module.to_owned());
    }

    fn mention(&mut self, name: String) {
        if self.mentions.len() < 3 * Source::MAX_FILES {
            self.mentions.insert(name);
        } else {
            self.has_unknown_modules = true;
        }
    }
}

/// Whether two texts differ in nothing but spacing and line comments.
pub fn is_same_code(a: &str, b: &str) -> bool {
    fn code(text: &str) -> impl Iterator<Item = char> {
        lines(text).flat_map(str::chars).filter(|c| !c.is_whitespace())
    }
    a == b || code(a).eq(code(b))
}

/// A Rust file as a clean copy would have it, whichever editor saved it.
pub fn clean(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.split_once("//").map_or(line, |(code, _comment)| code))
}

fn is_path(text: &str) -> bool {
    text.trim_end_matches('.').contains('.') && !text.contains(['{', ':', '\0'])
}

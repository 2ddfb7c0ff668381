//! What a source file defines and declares.
//!
//! The text is searched line by line and not parsed: a file with a syntax error must still find
//! its exercise, so that the student gets the compiler's message.

use std::collections::BTreeSet;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Outline {
    /// The graded functions that it defines, and those of them that are `pub`.
    pub functions: BTreeSet<String>,
    pub public: BTreeSet<String>,
    /// Its modules, and the parts of the paths in `#[path]` and `include!`, as they are spelled.
    pub mentions: BTreeSet<String>,
    /// It has a `pub use`, so its functions may be written in its modules.
    pub re_exports: bool,
    /// A macro declares its modules, so their names are not known.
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
            for path in line.split('"').skip(1).step_by(2).filter(|text| is_path(text)) {
                outline.mentions.extend(super::names::parts(path));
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
                    [_, "mod"] => _ = outline.mentions.insert(word.to_owned()),
                    [_, "pub"] if word == "use" => outline.re_exports = true,
                    _ => {}
                }
                earlier = [earlier[1], word];
            }
        }
        outline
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
    text.contains('.') && !text.contains(['{', ':', '\0'])
}

//! Tells whether an answer means the same as a module of a worker as it does as a crate.
//!
//! A module's private items stay its own. So the two differ only where code looks outside itself,
//! or says something about its crate. When in doubt, the answer is not plain, which costs only time.

use super::compiler::needs_assertions;
use crate::source::Source;
use kit::rust::{Code, Token};

/// With these words, code can leave its module, learn how it was built, or read its own program.
const OUTWARD: &str = "crate extern static macro_rules module_path type_name type_name_of_val \
    include include_str include_bytes env option_env fs";
/// The attributes that mean the same in both places.
const ATTRIBUTES: &str = "allow cfg default deny derive doc expect forbid inline must_use rustfmt should_panic test warn";

pub fn is_plain(source: &Source) -> bool {
    let text = source.root();
    let tokens = Code::new(&text).tokens;
    let words: Vec<_> = tokens.iter().map(|t: &Token| t.word().unwrap_or(t.text)).collect();
    let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let stays_inside = |at: usize| match words[at..] {
        ["#", "[", name, ..] | ["#", "!", "[", name, ..] => is_in(ATTRIBUTES, name),
        // As a module of tests begins, it leads no further than the answer.
        ["super", ..] => matches!(words[..at], [.., "mod", _, "{", "use"]),
        // This would be looked for among the other files of the build.
        ["mod", _, ";", ..] => false,
        _ => !is_in(OUTWARD, words[at]),
    };
    source.files.len() == 1 && !needs_assertions(source) && (0..words.len()).all(stays_inside)
}

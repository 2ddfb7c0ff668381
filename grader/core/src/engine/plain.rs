//! Tells whether an answer means the same as a module of the worker as it does as a crate.
//!
//! If so, one run of the compiler builds both. A module's private items and its macros stay its
//! own, so the two differ only where code looks outside itself, or says something of its crate.

use crate::source::Source;
use kit::rust::{Code, Token};

/// These words reach outside a module, or make code that cannot be seen here.
const OUTWARD: [&str; 10] = [
    "crate",
    "extern",
    "unsafe",
    "macro_rules",
    "module_path",
    "type_name",
    "type_name_of_val",
    "include",
    "include_str",
    "include_bytes",
];
/// The attributes that mean the same in both places.
const ATTRIBUTES: &str = "allow cfg default deny derive doc expect forbid inline must_use rustfmt should_panic test warn";

/// `crates` are the names of those that the worker can see, and the answer must not.
pub fn is_plain(source: &Source, crates: &[&str]) -> bool {
    let (1, Some(bytes)) = (source.files.len(), source.files.get("lib.rs")) else { return false };
    let text = String::from_utf8_lossy(bytes);
    let tokens = Code::new(&text).tokens;
    let words: Vec<_> = tokens.iter().map(|t: &Token| t.word().unwrap_or(t.text)).collect();
    (0..words.len()).all(|at| match words[at..] {
        ["#", "[", name, ..] | ["#", "!", "[", name, ..] => {
            ATTRIBUTES.split(' ').any(|a| a == name)
        }
        // As a module of tests begins, it leads no further than the answer.
        ["super", ..] => matches!(words[..at], [.., "mod", _, "{", "use"]),
        [name, ":", ":", ..] | [name, "as", ..] | ["use", name, ..] if crates.contains(&name) => {
            false
        }
        _ => !OUTWARD.contains(&words[at]),
    })
}

//! Which of the student's functions call which, as far as a glance at the source can tell.
//!
//! It only decides which failure to explain first. No mark depends on it.

use std::collections::{BTreeMap, BTreeSet};

/// For each function, the names that its body calls. A method's name starts with a dot.
#[derive(Default)]
pub struct Calls(BTreeMap<String, BTreeSet<String>>);

impl Calls {
    pub fn read(source: &BTreeMap<String, Vec<u8>>) -> Calls {
        let mut calls = Calls::default();
        for (_, content) in source.iter().filter(|(name, _)| *name != "main.rs") {
            calls.add_file(&String::from_utf8_lossy(content));
        }
        calls
    }

    /// Whether `caller` calls `callee`, itself or through others.
    pub fn reaches(&self, caller: &str, callee: &str) -> bool {
        let (mut seen, mut to_visit) = (BTreeSet::new(), vec![caller]);
        while let Some(function) = to_visit.pop() {
            let called = self.0.get(function).into_iter().flatten();
            to_visit.extend(called.map(String::as_str).filter(|name| seen.insert(*name)));
        }
        seen.contains(callee)
    }

    fn add_file(&mut self, source: &str) {
        let words = words(source);
        let word = |index: usize| words.get(index).map_or("", String::as_str);
        // The functions that we are inside, each with the depth of braces around it.
        let (mut inside, mut depth) = (Vec::<(String, usize)>::new(), 0_usize);
        for index in 1..words.len() {
            let (before, name, after) = (word(index - 1), word(index), word(index + 1));
            match (before, name, after) {
                ("fn", ..) => {
                    let is_method = (2..=4).any(|ahead| word(index + ahead) == "self");
                    inside.retain(|(_, around)| *around < depth);
                    inside.push((format!("{}{name}", if is_method { "." } else { "" }), depth));
                }
                (_, "{", _) => depth += 1,
                (_, "}", _) => {
                    depth = depth.saturating_sub(1);
                    inside.retain(|(_, around)| *around < depth);
                }
                _ if after == "(" || (before == "(" && word(index.max(2) - 2) == "map") => {
                    if let Some((function, _)) = inside.last() {
                        let called = format!("{}{name}", if before == "." { "." } else { "" });
                        self.0.entry(function.clone()).or_default().insert(called);
                    }
                }
                _ => {}
            }
        }
    }
}

/// Names and single signs, without comments and strings.
fn words(source: &str) -> Vec<String> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let mut words = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let brackets = [("//", "\n"), ("/*", "*/"), ("\"", "\"")];
        if let Some((open, close)) = brackets.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
        } else {
            let name_end = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(name_end.max(first.len_utf8()));
            words.push(word.to_owned());
            rest = after;
        }
        rest = rest.trim_start();
    }
    words
}

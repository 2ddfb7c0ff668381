//! Which of the student's functions call which, as far as a glance at the source can tell.
//!
//! It only decides which failure to explain first. No mark depends on it.

use crate::rust::Code;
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

    fn add_file(&mut self, text: &str) {
        let code = Code::new(text);
        for function in code.functions() {
            let is_method = function.signature().contains("self");
            let name = format!("{}{}", if is_method { "." } else { "" }, function.name);
            let called = self.0.entry(name).or_default();
            let body = function.body();
            let text = |index: usize| body.get(index).map_or("", |token| token.text);
            for (index, token) in body.iter().enumerate() {
                let [earlier, before] = [2, 1].map(|back| text(index.wrapping_sub(back)));
                let is_called = text(index + 1) == "(" || [earlier, before] == ["map", "("];
                if let Some(word) = token.word().filter(|_| is_called && before != "fn") {
                    called.insert(format!(
                        "{}{word}",
                        if before == "." && earlier != "." { "." } else { "" }
                    ));
                }
            }
        }
    }
}

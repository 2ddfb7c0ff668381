//! What a source file tells about the exercise that it is for, and whether that is begun.

use super::course_names::CourseNames;
use grader_core::mentions::Mentions;
use kit::rust::Code;
use std::collections::{BTreeMap, BTreeSet};

#[derive(PartialEq, Eq, Hash)]
pub struct Outline {
    /// The graded functions that it defines.
    pub functions: BTreeMap<String, Definition>,
    /// The graded functions that it names, if it can make one by a macro or by renaming.
    pub made: BTreeSet<String>,
    pub mentions: Mentions,
    /// It defines a graded function, or may bring one in from another file.
    pub may_be_library: bool,
    pub has_todo: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Definition {
    pub is_public: bool,
    pub is_todo: bool,
}

impl Outline {
    pub fn of(code: &Code, course: &CourseNames) -> Outline {
        let named: BTreeSet<_> = code.words().filter(|word| course.owners(word) > 0).collect();
        let definition = |name: &&str| {
            let function = code.function(name)?;
            let (is_public, is_todo) = (function.is_public, function.is_todo());
            Some((name.to_string(), Definition { is_public, is_todo }))
        };
        let functions: BTreeMap<_, _> = named.iter().filter_map(definition).collect();
        let renames = code.has(&["pub", "use"]);
        let can_make = renames || code.has(&["fn", "$"]);
        Outline {
            may_be_library: !functions.is_empty() || renames || code.has(&["include", "!"]),
            functions,
            made: named.into_iter().filter(|_| can_make).map(str::to_owned).collect(),
            mentions: Mentions::of(code),
            has_todo: code.has(&["todo", "!"]),
        }
    }
}

/// The fingerprint of each item of a text, such as a type, that is not a function left as a `todo!`.
pub fn written_items(text: &str) -> Vec<u64> {
    let code = Code::new(text);
    let mut depth = 0;
    let items = code.tokens.split_inclusive(|token| {
        depth += token.nesting();
        depth <= 0 && ["}", ";"].contains(&token.text)
    });
    let written = items.filter_map(|tokens| {
        let (first, last) = (tokens.first()?, tokens.last()?);
        let item = Code::new(&text[first.offset..last.offset + last.text.len()]);
        let is_todo = item.functions().next().is_some_and(|f| f.is_top_level && f.is_todo());
        (!is_todo).then(|| item.fingerprint())
    });
    written.collect()
}

//! What a source file tells about the exercise that it is for.

use grader_core::mentions::Mentions;
use kit::rust::Code;
use std::collections::BTreeSet;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Outline {
    /// The graded functions that it names at all, those that it defines, and those that are `pub`.
    pub named: BTreeSet<String>,
    pub functions: BTreeSet<String>,
    pub public: BTreeSet<String>,
    pub mentions: Mentions,
    /// It has a `pub use` or an `include!`, so its functions may be written in other files.
    pub re_exports: bool,
    /// It may make functions with a macro or by renaming.
    pub makes_functions: bool,
    pub has_todo: bool,
}

impl Outline {
    pub fn of(code: &Code, graded: &BTreeSet<&str>) -> Outline {
        let defined: Vec<_> = code.functions().filter(|f| graded.contains(f.name)).collect();
        Outline {
            named: code.words().filter(|word| graded.contains(word)).map(str::to_owned).collect(),
            functions: defined.iter().map(|f| f.name.to_owned()).collect(),
            public: defined.iter().filter(|f| f.is_public).map(|f| f.name.to_owned()).collect(),
            mentions: Mentions::of(code),
            re_exports: code.has(&["pub", "use"]) || code.has(&["include", "!"]),
            makes_functions: code.has(&["fn", "$"]) || code.has(&["pub", "use"]),
            has_todo: code.has(&["todo", "!"]),
        }
    }

    /// Whether the file could be the `lib.rs` of an exercise, going by its text.
    pub fn has_library(&self) -> bool {
        self.re_exports || !self.functions.is_empty()
    }
}

//! What students hand in, reduced to the only part that is graded: each exercise's library.

use crate::src_folder::SrcFolder;
use anyhow::Result;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

/// The files of one exercise, by their path under `src`, written with `/`. It holds `lib.rs`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Source {
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Source {
    /// The most that one exercise's files may hold together; a long answer has about 20 kB.
    pub const MAX_BYTES: u64 = 1_000_000;
    pub const MAX_FILES: usize = 200;

    /// The library in a `src` folder.
    pub fn read(src: &Path) -> Result<Source> {
        SrcFolder::list(src)?.library()
    }

    /// The text of `lib.rs`.
    pub fn root(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.files["lib.rs"])
    }

    /// Whether any of its files has this text, even in a comment.
    pub fn mentions(&self, text: &str) -> bool {
        self.files.values().any(|content| String::from_utf8_lossy(content).contains(text))
    }

    /// All its Rust files as one text, with `lib.rs` first.
    pub fn text(&self) -> String {
        let mut files: Vec<_> = self.files.iter().filter(|file| file.0.ends_with(".rs")).collect();
        files.sort_by_key(|(path, _)| *path != "lib.rs");
        let texts = files.iter().map(|(_, content)| String::from_utf8_lossy(content));
        texts.collect::<Vec<_>>().join("\n")
    }
}

//! What students hand in, reduced to the only part that is graded: each library's `src` folder.

use crate::report::Student;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use walkdir::WalkDir;

/// The files of one exercise, by their path under `src`, written with `/`. It holds `lib.rs`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Source {
    pub files: BTreeMap<String, Vec<u8>>,
}

/// One student's sources, by the exercise's folder name. An absent exercise has no entry.
/// Equal sources are shared, which keeps a large class small.
pub type Work = BTreeMap<String, Arc<Source>>;

#[derive(Debug, Clone)]
pub struct Submission {
    pub student: Student,
    /// The work, or the reason why a person has to look at this submission.
    pub work: Result<Work, String>,
    /// The exercises that a person has to look at, each with the reason. The others are graded.
    pub unclear: BTreeMap<String, String>,
    /// What a person should know about how the submission was read.
    pub notes: Vec<String>,
}

impl Submission {
    pub fn not_graded(student: Student, reason: String) -> Submission {
        Submission { student, work: Err(reason), unclear: BTreeMap::new(), notes: Vec::new() }
    }
}

impl Source {
    /// The most that one exercise's files may hold together; a long answer has about 20 kB.
    pub const MAX_BYTES: u64 = 1_000_000;
    pub const MAX_FILES: usize = 200;

    /// Reads a `src` folder. Links are not followed, as they could lead to anybody's files.
    pub fn read(src: &Path) -> Result<Source> {
        let mut source = Source::default();
        let mut bytes = 0;
        let entries = WalkDir::new(src).follow_root_links(false).into_iter();
        for entry in entries.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy()))
        {
            let entry = entry?;
            let path = entry.path();
            ensure!(
                !entry.path_is_symlink(),
                "{} is a link; put the file itself there",
                path.display()
            );
            if !entry.file_type().is_file() {
                continue;
            }
            bytes += entry.metadata()?.len();
            ensure!(
                bytes <= Source::MAX_BYTES && source.files.len() < Source::MAX_FILES,
                "{} holds more than {} files or {} bytes",
                src.display(),
                Source::MAX_FILES,
                Source::MAX_BYTES
            );
            let parts: Vec<_> =
                path.strip_prefix(src)?.iter().map(|part| part.to_string_lossy()).collect();
            let content =
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            source.files.insert(parts.join("/"), content);
        }
        ensure!(source.files.contains_key("lib.rs"), "{} has no lib.rs", src.display());
        Ok(source)
    }
}

/// Hidden files and editors' backups, which are no part of anybody's work.
pub fn is_clutter(file_name: &str) -> bool {
    file_name.starts_with(['.', '#']) || file_name.ends_with('~')
}

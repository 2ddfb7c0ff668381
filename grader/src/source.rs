//! What students hand in, reduced to the only part that is graded: each exercise's library.

use crate::report::Student;
use crate::src_folder::SrcFolder;
use anyhow::Result;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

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

    /// The library in a `src` folder.
    pub fn read(src: &Path) -> Result<Source> {
        SrcFolder::list(src)?.library()
    }

    /// The text of `lib.rs`.
    pub fn root(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.files["lib.rs"])
    }
}

/// Hidden files and editors' backups, which are no part of anybody's work.
pub fn is_clutter(file_name: &str) -> bool {
    file_name.starts_with(['.', '#']) || file_name.ends_with('~')
}

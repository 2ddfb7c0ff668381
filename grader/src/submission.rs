//! One student's upload, once it has been read.

use crate::report::Student;
use crate::source::Source;
use std::collections::BTreeMap;
use std::sync::Arc;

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

    pub fn source(&self, exercise: &str) -> Option<&Source> {
        self.work.as_ref().ok()?.get(exercise).map(AsRef::as_ref)
    }
}

//! The one value that a grading run produces. Text, JSON, CSV and HTML are renderings of it.

pub use grader_core::results::{ECHO, ExerciseReport, Status, TestReport};

use crate::mark::Mark;
use serde::{Deserialize, Serialize};

/// The version of `results.json` that this grader writes.
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// The course's title.
    pub course: String,
    pub submissions: Vec<SubmissionReport>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gradebook: Option<GradebookReport>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SubmissionReport {
    #[serde(flatten)]
    pub student: Student,
    /// `None` means "not graded", which is never the same as a zero.
    pub score: Option<Mark>,
    pub max_score: u32,
    /// Why the submission was not graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What a person should know about how the submission was read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The instructor's decisions that `score` includes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<Override>,
    /// Reasons for staff to look. They never change a mark, and never reach the student.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Flag>,
    pub exercises: Vec<ExerciseReport>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub kind: FlagKind,
    pub exercise: String,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    NotCompiled,
}

impl SubmissionReport {
    pub fn exercise(&self, name: &str) -> Option<&ExerciseReport> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Override {
    /// The instructor set the whole mark. `earned` is what it would have been.
    Mark { earned: Option<Mark>, reason: String },
    /// A test gives everybody its points. `gained` is what that added for this student.
    Withdrawn { exercise: String, test: String, gained: u32, reason: String },
}

/// Whose work a submission is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// Unique within a class, and the same on every run over the same download.
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    /// The number that the platform's gradebook knows this student by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub platform_id: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// The group that handed in the work, where the gradebook or Canvas's groups show that one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    #[serde(skip)]
    pub attachment: Option<Attachment>,
}

/// A file of a Canvas download that feedback can answer. The greater is the later upload.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attachment {
    pub number: u64,
    /// The name and the user's number that the download gives it.
    pub name: String,
    pub user: String,
    /// If not, it is text.
    pub is_zip: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// Moodle's default group has none.
    pub number: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Platform {
    Moodle,
    Canvas,
    Gradescope,
}

/// What became of the marks in the platform's gradebook.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GradebookReport {
    /// The heading of the column that takes the marks.
    pub column: String,
    /// How many rows now hold this run's mark.
    pub filled: usize,
    /// How many of those had it already.
    #[serde(default)]
    pub unchanged: usize,
    pub remarks: Vec<Remark>,
}

/// A student whose mark did not simply go into an empty cell.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    /// The submission's id or, for somebody without one, the roster's name and number.
    pub student: String,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RemarkKind {
    NotOnRoster,
    Kept,
    Locked,
    Replaced,
    UnreadableDate,
    UnknownGroup,
    UnevenGroup,
    FeedbackByHand,
    NoSubmission,
}

/// What a student's feedback may say about their mark.
#[derive(Clone, Copy, PartialEq)]
pub enum StatedMark {
    /// No gradebook has a say in it.
    AsGraded,
    /// The gradebook gets this run's mark, scaled to this maximum.
    OutOf(Mark),
    /// The gradebook does not get this run's mark, so the feedback states none.
    Unstated,
}

//! The one value that a grading run produces. Text, JSON, CSV and HTML are renderings of it.

pub use grader_core::results::{ECHO, ExerciseReport, Status, TestReport};

use crate::mark::Mark;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The version of `results.json` that this grader writes.
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// The course's title.
    pub course: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assignment: Option<String>,
    /// What a person should know about the whole run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub submissions: Vec<SubmissionReport>,
    /// For staff only. Groups that share a mistake come first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<CopyGroup>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gradebook: Option<GradebookReport>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SubmissionReport {
    #[serde(flatten)]
    pub student: Student,
    /// `None` means "not graded", which is never the same as a zero.
    pub score: Option<Mark>,
    pub max_score: Mark,
    /// What the gradebook gets, if its scale is not the assignment's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_gradebook: Option<Score>,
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
    /// With an assignment, once every exercise is graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arithmetic: Option<Arithmetic>,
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
    SameCode,
    Table,
}

/// Answers to one exercise that are the same code.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CopyGroup {
    pub exercise: String,
    /// Their ids.
    pub students: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Other>,
    /// The copies fail the same tests.
    pub shared_mistake: bool,
}

/// Code from outside the class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Other {
    /// Such as "the solution" or "2025/ana".
    pub label: String,
    /// It may be the solution's, so `results.json` does not hold it.
    #[serde(skip)]
    pub code: String,
}

impl SubmissionReport {
    pub fn exercise(&self, name: &str) -> Option<&ExerciseReport> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }

    pub fn set_mark(&self) -> Option<&Override> {
        self.overrides.iter().find(|decision| matches!(decision, Override::Mark { .. }))
    }

    /// The mark on another scale. One that was typed on that scale comes back as it was typed.
    pub fn score_out_of(&self, maximum: Mark) -> Option<Mark> {
        match self.set_mark() {
            Some(Override::Mark { typed: Some(typed), .. }) => {
                Some(typed.score.scaled(typed.max_score, maximum))
            }
            _ => Some(self.score?.scaled(self.max_score, maximum)),
        }
    }

    /// Whether all that the mark lacks is how late the work is.
    pub fn waits_for_lateness(&self) -> bool {
        self.score.is_none() && self.arithmetic.is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: Mark,
    pub max_score: Mark,
}

/// How the exercises' points became a mark on the assignment's scale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Arithmetic {
    pub weights: BTreeMap<String, f64>,
    /// The mark before any penalty, to four decimals. It is for showing; `mark` does not use it.
    pub weighted: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub penalty: Option<Penalty>,
    /// `None` while it is not known how late the work is.
    pub mark: Option<Mark>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Penalty {
    pub late_seconds: u64,
    pub grace_minutes: u32,
    pub extension_seconds: u64,
    /// The days begun after the grace and the extension.
    pub days: u64,
    pub percent_a_day: f64,
    pub percent: f64,
}

/// `by` is the name in the file that holds the decision.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Override {
    /// The instructor set the whole mark. `earned` is what it would have been.
    Mark {
        earned: Option<Mark>,
        reason: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<String>,
        /// The mark as it was typed, if that was on another scale.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        typed: Option<Score>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stale: Option<Stale>,
        /// The gradebook's maximum, which a mark kept from release 0.1.0 may have been meant for.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        doubtful_scale: Option<Mark>,
    },
    /// A test gives everybody its points. `gained` is what that added for this student.
    Withdrawn {
        exercise: String,
        test: String,
        gained: u32,
        reason: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<String>,
    },
    /// Points for one exercise, or a comment. `gained` is what 0 and the maximum left of them.
    Adjustment {
        exercise: Option<String>,
        points: i64,
        gained: Option<i64>,
        reason: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<String>,
    },
    Extension(Period),
    /// How late the work is, as a person typed it in.
    Late(Period),
}

/// What the work earns has changed since its mark was set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stale {
    /// What it earned then.
    pub was: Option<Mark>,
}

/// What the last run knew of a mark that is still set.
#[derive(Clone, Copy)]
pub struct EarlierMark {
    /// What the work earned when the mark was first set.
    pub earned: Option<Mark>,
    /// Release 0.1.0 took it, and asked for no scale.
    pub predates_scales: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub seconds: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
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
    /// How late, where that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late_seconds: Option<u64>,
    /// Only Gradescope's export gives the time.
    #[serde(skip)]
    pub handed_in: Option<Timestamp>,
    /// The student is only on the gradebook's roster.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_upload: bool,
    /// The group that handed in the work, where the gradebook or Canvas's groups show that one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    /// Names a group whose members each have their own copy of its work.
    #[serde(skip)]
    pub team: Option<String>,
    #[serde(skip)]
    pub attachment: Option<Attachment>,
}

impl Student {
    /// Equal for students who handed in together, and for no others.
    pub fn team(&self) -> (Option<&Group>, Option<&str>) {
        match &self.group {
            None => (None, Some(self.team.as_ref().unwrap_or(&self.id))),
            group => (group.as_ref(), None),
        }
    }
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

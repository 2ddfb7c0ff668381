//! How one exercise of one submission did, test by test.

pub use kit::feedback::ECHO;
pub use kit::feedback::layout::page;
pub use kit::protocol::Status;

use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ExerciseReport {
    /// The exercise's folder, such as `02_queens`.
    pub name: String,
    pub score: u32,
    pub max_score: u32,
    /// Shared, because most of a large class has the same results as somebody else.
    pub tests: Vec<Arc<TestReport>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TestReport {
    /// Unique within its exercise.
    pub name: String,
    pub function: String,
    pub hidden: bool,
    pub status: Status,
    pub score: u32,
    pub max_score: u32,
    /// The likely cause in one sentence.
    pub diagnosis: Option<String>,
    /// A fixed name for the diagnosis, whose wording can mention the student's own values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// The part of the book to reread, such as `queens.html#naming-the-diagonals`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// The earlier test whose feedback already explains this failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_as: Option<String>,
    /// Plain text, with no control character but line ends. Empty for a pass.
    pub feedback: String,
}

//! How one exercise of one submission did, test by test.

pub use kit::feedback::ECHO;
pub use kit::feedback::layout::page;
pub use kit::protocol::Status;

use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The cause of every test of an exercise that is absent.
pub const NOT_HANDED_IN: &str = "not-handed-in";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ExerciseReport {
    /// The exercise's folder, such as `02_queens`.
    pub name: String,
    pub score: u32,
    pub max_score: u32,
    /// What `score` owes to marking as a teacher would.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub additions: Vec<Addition>,
    /// Shared, because most of a large class has the same results as somebody else.
    pub tests: Vec<Arc<TestReport>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Addition {
    pub kind: AdditionKind,
    pub function: String,
    pub points: u32,
    /// As the student reads it.
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdditionKind {
    /// Tests that pass with the course's own helper. Their scores hold these points.
    Carried,
    /// Points for a small slip, on top of the tests' scores.
    Credit,
}

impl ExerciseReport {
    /// Whether the exercise was not handed in.
    pub fn is_absent(&self) -> bool {
        self.tests.iter().any(|test| test.cause.as_deref() == Some(NOT_HANDED_IN))
    }

    /// The names of the functions, in the order of the lesson.
    pub fn functions(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for test in &self.tests {
            if !names.contains(&test.function.as_str()) {
                names.push(test.function.as_str());
            }
        }
        names
    }

    /// A function's points, with its credit, and its maximum.
    pub fn points_of(&self, function: &str) -> (u32, u32) {
        let tests = self.tests.iter().filter(|test| test.function == function);
        let (earned, most) =
            tests.fold((0, 0), |sum, test| (sum.0 + test.score, sum.1 + test.max_score));
        // A withdrawn test can leave less room than the credit was given for.
        ((earned + self.credit(function)).min(most), most)
    }

    pub fn credit(&self, function: &str) -> u32 {
        let credits =
            self.additions.iter().filter(|addition| addition.kind == AdditionKind::Credit);
        credits.filter(|credit| credit.function == function).map(|credit| credit.points).sum()
    }

    /// Works `score` out again, after a change to a test or an addition.
    pub fn add_up(&mut self) {
        self.score = self.functions().iter().map(|function| self.points_of(function).0).sum();
    }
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

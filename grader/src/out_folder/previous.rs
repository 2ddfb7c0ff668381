//! The marks of the last run, to tell whose have changed.

use crate::mark::Mark;
use crate::report::{FORMAT, Report};
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// Only what is compared. The rest of a large class's file is skipped, not held in memory.
#[derive(Deserialize)]
pub struct Previous {
    format: u32,
    submissions: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    score: Option<Mark>,
    max_score: u32,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// A mark and its maximum. No mark means "not graded".
pub type Score = (Option<Mark>, u32);

pub struct Change {
    pub id: String,
    /// `None` if the student is absent from that run.
    pub before: Option<Score>,
    pub after: Option<Score>,
}

impl Previous {
    /// `None` if there is no file, or one too damaged to compare with.
    pub fn read(path: &Path) -> Result<Option<Previous>> {
        let previous: Option<Previous> = parse(path);
        let format = match &previous {
            Some(previous) => Some(previous.format),
            None => parse::<Version>(path).map(|version| version.format),
        };
        ensure!(
            format.is_none_or(|format| format <= FORMAT),
            "its results.json has a newer format than this grader's {FORMAT}. \
             Install a newer grader, or choose another folder"
        );
        Ok(previous)
    }

    pub fn changes(self, report: &Report) -> Vec<Change> {
        let mut before: BTreeMap<_, _> =
            self.submissions.into_iter().map(|s| (s.id, (s.score, s.max_score))).collect();
        let mut changes = Vec::new();
        for submission in &report.submissions {
            let id = submission.student.id.clone();
            let after = Some((submission.score, submission.max_score));
            changes.push(Change { before: before.remove(&id), after, id });
        }
        let gone = before.into_iter();
        changes.extend(gone.map(|(id, score)| Change { id, before: Some(score), after: None }));
        changes.retain(|change| change.before != change.after);
        changes
    }
}

fn parse<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_reader(BufReader::new(File::open(path).ok()?)).ok()
}

//! The last run's results: what they were for, and whose marks have changed since.

use crate::mark::Mark;
use crate::report::{EarlierMark, FORMAT, Override, Platform, Report, Student};
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// Only what is compared. The rest of a large class's file is skipped, not held in memory.
#[derive(Deserialize)]
pub struct Previous {
    format: u32,
    pub assignment: Option<String>,
    /// Only the folder's ledger tells.
    #[serde(skip)]
    pub is_from_first_release: bool,
    pub gradebook: Option<Gradebook>,
    submissions: Vec<Entry>,
}

#[derive(Deserialize)]
pub struct Gradebook {
    pub column: String,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    score: Option<Mark>,
    max_score: Mark,
    name: Option<String>,
    platform: Option<Platform>,
    platform_id: Option<String>,
    error: Option<String>,
    #[serde(default)]
    overrides: Vec<Override>,
    #[serde(default)]
    exercises: Vec<Exercise>,
}

#[derive(Deserialize)]
struct Exercise {
    name: String,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// A mark and its maximum. No mark means "not graded".
pub type Score = (Option<Mark>, Mark);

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

    /// The exercises that were set, unless they may be those that are set `now`. An exercise
    /// that was not graded is left out of a student's results.
    pub fn other_exercises(&self, now: &BTreeSet<&str>) -> Option<BTreeSet<&str>> {
        let exercises = self.submissions.iter().flat_map(|entry| &entry.exercises);
        let seen: BTreeSet<_> = exercises.map(|exercise| exercise.name.as_str()).collect();
        let is_whole = self.submissions.iter().any(|entry| entry.error.is_none());
        let fits = if is_whole { seen == *now } else { seen.is_subset(now) };
        (!fits).then_some(seen)
    }

    /// Moodle numbers its participants afresh for each assignment. So the same people, all under
    /// other numbers, have handed in for another one.
    pub fn is_other_moodle_assignment(&self, students: &[&Student]) -> bool {
        let then = self.submissions.iter().filter(|entry| entry.platform == Some(Platform::Moodle));
        let (names, numbers): (BTreeSet<_>, BTreeSet<_>) =
            then.map(|entry| (&entry.name, (&entry.name, &entry.platform_id))).unzip();
        let now = students.iter().filter(|student| student.platform == Some(Platform::Moodle));
        let again: Vec<_> = now.filter(|student| names.contains(&student.name)).collect();
        // One could be a namesake.
        again.len() > 1 && !again.iter().any(|s| numbers.contains(&(&s.name, &s.platform_id)))
    }

    /// `None` unless the last run set this very mark.
    pub fn earlier_mark(&self, id: &str, mark: Mark) -> Option<EarlierMark> {
        let entry = self.submissions.iter().find(|e| e.id == id && e.score == Some(mark))?;
        entry.overrides.iter().find_map(|decision| match decision {
            Override::Mark { earned, stale, doubtful_scale, .. } => Some(EarlierMark {
                earned: stale.map_or(*earned, |stale| stale.was),
                predates_scales: self.is_from_first_release || doubtful_scale.is_some(),
            }),
            _ => None,
        })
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

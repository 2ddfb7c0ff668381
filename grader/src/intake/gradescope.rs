//! Reads who handed in each folder of a Gradescope export.

use super::platforms;
use crate::lateness::parse_time;
use crate::report::{Platform, Student};
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::Read;

pub const METADATA: &str = "submission_metadata.yml";

/// The students of each folder; a group has several.
pub type Submitters = BTreeMap<String, Vec<Student>>;

#[derive(Deserialize)]
struct Record {
    #[serde(default, rename = ":submitters", alias = "submitters")]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at", alias = "created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name", alias = "name")]
    name: Option<String>,
    #[serde(rename = ":sid", alias = "sid")]
    sid: Option<String>,
    #[serde(rename = ":email", alias = "email")]
    email: Option<String>,
}

/// Streams the file, which also holds the output of every earlier attempt.
pub fn submitters(mut file: &mut dyn Read) -> Result<Submitters> {
    // The file is Gradescope's own, and a large class passes the parser's default budget.
    let options = serde_saphyr::options! { budget: None, with_snippet: false };
    let mut submitters = Submitters::new();
    // An export can have a `...` line between two records, which starts another document.
    for document in serde_saphyr::read_with_options(&mut file, options) {
        let records: BTreeMap<String, Record> = document?;
        for (folder, record) in records {
            // In YAML, a time without an offset is in UTC.
            let time = record.created_at.unwrap_or_default();
            let handed_in = parse_time(&time).or_else(|_| parse_time(&format!("{time}Z"))).ok();
            let team = || Some(folder.clone());
            let student =
                |one: Submitter| Student { handed_in, team: team(), ..one.student(&folder) };
            let students = record.submitters.into_iter().map(student).collect();
            submitters.insert(folder, students);
        }
    }
    Ok(submitters)
}

pub fn is_submission(name: &str) -> bool {
    name.strip_prefix("submission_").is_some_and(platforms::is_number)
}

impl Submitter {
    fn student(self, folder: &str) -> Student {
        let [name, sid, email] = [self.name, self.sid, self.email]
            .map(|field| field.filter(|text| !text.trim().is_empty()));
        let name = name.as_deref().or(email.as_deref()).unwrap_or(folder);
        let mut student = platforms::student(Platform::Gradescope, name, sid.as_deref());
        if sid.is_none() && email.as_deref() != Some(name) {
            student.id = format!("{name}_{}", email.as_deref().unwrap_or(folder));
        }
        student
    }
}

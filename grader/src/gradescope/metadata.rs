//! Gradescope's `submission_metadata.json`, which says when the upload came and when it was due.

use crate::course::Course;
use crate::lateness::{self, parse_time};
use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::Value;
use std::fs;
use std::path::Path;

/// It lies beside the upload's folder.
pub const FILE: &str = "submission_metadata.json";

/// The clock has no part in it, so a regrade gives the same answer.
pub fn seconds_late(path: &Path, course: &Course) -> Result<u64> {
    let metadata: Value = serde_json::from_slice(&fs::read(path)?)?;
    let time = |value: &Value| -> Result<Option<Timestamp>> {
        let parse = |text| parse_time(text).with_context(|| format!("{text:?} is not a time"));
        value.as_str().map(parse).transpose()
    };
    let handed_in = time(&metadata["created_at"])?.context("it has no `created_at`")?;
    let for_all = time(&metadata["assignment"]["due_date"])?;
    let mut due = lateness::deadline(course)?.or(for_all).context("it has no `due_date`")?;
    // A student with an extension has a date of their own. A group goes by its latest.
    for user in metadata["users"].as_array().into_iter().flatten() {
        let own = time(&user["assignment"]["due_date"])?.filter(|own| Some(*own) != for_all);
        due = due.max(own.unwrap_or(due));
    }
    Ok(lateness::seconds_late(handed_in, due))
}

//! Times as platforms and people write them, and how late that makes a submission.

use crate::course::Course;
use crate::text::count;
use anyhow::{Context, Result};
use jiff::Timestamp;

pub const MINUTE: u64 = 60;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;

/// A time must have its offset: a guess at the zone could cost a student a day.
pub fn parse_time(text: &str) -> Result<Timestamp> {
    // Ruby and people put a space before the offset.
    let (date, time) = text.trim().split_once([' ', 'T', 't']).unwrap_or_default();
    let time = time.replace(' ', "").replace("UTC", "Z");
    let parsed = format!("{date}T{time}").parse().ok();
    parsed.context("write a date, a time and an offset, as in 2027-02-12T23:59:00+01:00")
}

/// The deadline that `course.toml` gives the chosen assignment.
pub fn deadline(course: &Course) -> Result<Option<Timestamp>> {
    let deadline = course.assignment.as_ref().and_then(|assignment| assignment.deadline);
    deadline.map(|time| parse_time(&time.to_string())).transpose()
}

/// 0 for work that is on time.
pub fn seconds_late(handed_in: Timestamp, deadline: Timestamp) -> u64 {
    u64::try_from(handed_in.as_second() - deadline.as_second()).unwrap_or(0)
}

/// Such as `2 days 3 hours`. No part is left out, as one second can begin a day.
pub fn in_words(mut seconds: u64) -> String {
    let mut parts = Vec::new();
    for (length, unit) in [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")] {
        if seconds >= length {
            parts.push(count((seconds / length) as usize, unit));
            seconds %= length;
        }
    }
    parts.join(" ")
}

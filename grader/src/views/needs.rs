//! What a person still has to decide about a submission.

use super::words;
use crate::mark::Mark;
use crate::report::{Override, SubmissionReport};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NeedKind {
    NotGraded,
    LatenessUnknown,
    StaleMark,
    DoubtfulScale,
}

pub struct Need {
    pub kind: NeedKind,
    /// For staff. Where an entry in the overrides settles it, this has the text to paste.
    pub message: String,
}

pub fn of(submission: &SubmissionReport) -> Vec<Need> {
    let mut needs = Vec::new();
    let mut add = |kind, message: &str| needs.push(Need { kind, message: words::lines(message) });
    if submission.waits_for_lateness() {
        let id = toml::Value::from(submission.student.id.as_str());
        let message = format!(
            "look it up on the platform, and add this to the overrides with the right number\n\
             [[late]]\nid = {id}\ndays = 1   # or hours, or minutes; 0 if it was on time"
        );
        add(NeedKind::LatenessUnknown, &message);
    } else if let (None, Some(error)) = (submission.score, &submission.error) {
        add(NeedKind::NotGraded, error);
    }

    let Some(Override::Mark { earned, stale, doubtful_scale, .. }) = submission.set_mark() else {
        return needs;
    };
    let state = |mark: Option<Mark>| words::out_of(mark, submission.max_score);
    let set = state(submission.score);
    if let Some(stale) = stale {
        let message = format!(
            "set to {set} when the result was {}; the result is now {}\n\
             Change or remove the [[student]] entry, or keep it with the line `earned = {}`",
            state(stale.was),
            state(*earned),
            earned.map_or("\"not graded\"".to_owned(), |earned| earned.to_string())
        );
        add(NeedKind::StaleMark, &message);
    }
    if let Some(other) = doubtful_scale {
        let own = submission.max_score;
        let message = format!(
            "taken as {set}, as before; say which with the line `out_of = {own}` or `out_of = {other}`"
        );
        add(NeedKind::DoubtfulScale, &message);
    }
    needs
}

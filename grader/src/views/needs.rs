//! What a person still has to decide about a submission.

use super::words;
use crate::mark::Mark;
use crate::report::{Override, SubmissionReport};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NeedKind {
    NotGraded,
    LatenessUnknown,
    StaleMark,
}

pub struct Need {
    pub kind: NeedKind,
    /// For staff. Where an entry in the overrides settles it, this has the text to paste.
    pub message: String,
}

pub fn of(submission: &SubmissionReport) -> Option<Need> {
    let need = |kind, message: &str| Some(Need { kind, message: words::lines(message) });
    if submission.waits_for_lateness() {
        let id = toml::Value::from(submission.student.id.as_str());
        let message = format!(
            "look it up on the platform, and add this to the overrides with the right number\n\
             [[late]]\nid = {id}\ndays = 1   # or hours, or minutes; 0 if it was on time"
        );
        return need(NeedKind::LatenessUnknown, &message);
    }
    let Some(score) = submission.score else {
        return need(NeedKind::NotGraded, submission.error.as_deref()?);
    };
    let Override::Mark { earned, stale: Some(stale), .. } = submission.set_mark()? else {
        return None;
    };
    let state = |mark: Option<Mark>| words::out_of(mark, submission.max_score);
    let message = format!(
        "set to {} when the result was {}, which is now {}\n\
         Change or remove the [[student]] entry, or keep it with the line `earned = {}`",
        state(Some(score)),
        state(stale.was),
        state(*earned),
        earned.map_or("\"not graded\"".to_owned(), |earned| earned.to_string())
    );
    need(NeedKind::StaleMark, &message)
}

//! How the feedback on one test is laid out.

use super::difference;
use crate::protocol::{Cause, Finding};
use crate::text::{WIDTH, clip, harmless};

const MAX_WRAPPED_LINES: usize = 4;
const MAX_PICTURE_LINES: usize = 20;
const MAX_LINES: usize = 25;
const PRINTED_LINES: usize = 5;

/// Where a `section` of the book is, from the top of the course.
pub fn page(section: &str) -> String {
    format!("book/book/{section}")
}

/// A label and its text, wrapped under itself. Nothing at all, if there is no text.
pub fn field(label: &str, content: &str) -> String {
    if content.is_empty() {
        return String::new();
    }
    let label = format!("{:<7} ", format!("{label}:"));
    let indent = format!("\n{:1$}", "", label.len());
    label + &wrap(content).join(&indent)
}

/// The fields that have any text, one below the other.
pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let lines = fields.into_iter().map(|(label, content)| field(label, content));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Sends the reader to the earlier test, with this title, that has told the same.
pub fn see(title: &str) -> String {
    field("see", &format!("the feedback on \"{title}\""))
}

/// Ends the feedback on a test that explains `more` tests too.
pub fn also(more: &str) -> String {
    field("also", &format!("the same is true of {more}"))
}

/// One failure, with all that is known about it.
pub struct Failure<'a> {
    pub finding: &'a Finding,
    pub cause: Option<&'a Cause>,
    pub section: &'a str,
    /// The file and line of a panic or a hang, and the text of that line.
    pub place: String,
    pub line: String,
}

impl Failure<'_> {
    pub fn not_started(&self, function: &str) -> String {
        let advice = match (self.finding.advice.as_str(), self.place.as_str()) {
            ("", "") => format!("`{function}` reaches the todo!()."),
            ("", place) => format!("`{function}` reaches the todo!() at {place}."),
            (advice, _) => advice.to_owned(),
        };
        format!("Not started: {}\n{}", harmless(&advice), field("read", &page(self.section)))
    }

    /// If an earlier test has told the same, this only points there.
    pub fn tell(&self, told_by: Option<&str>) -> String {
        let finding = self.finding;
        let mut parts = vec![fields([
            ("call", finding.call.as_str()),
            ("got", &finding.got),
            ("at", &self.place),
            ("line", &self.line),
            ("alone", &finding.alone),
            ("wanted", &finding.wanted),
        ])];
        let reread = field("reread", &page(self.section));
        if let Some(title) = told_by {
            return [parts.remove(0), see(title), reread].join("\n");
        }

        let difference = finding.difference.as_ref().map(difference::show).unwrap_or_default();
        let pictures = [difference.as_str(), &finding.picture].join("\n\n");
        if !pictures.trim().is_empty() {
            parts.push(format!("\n{}\n", block(pictures.trim_matches('\n'), MAX_PICTURE_LINES)));
        }
        parts.extend(self.cause.map(|cause| field("cause", &cause.sentence)));
        parts.push(reread);
        if !finding.printed.is_empty() {
            let room = MAX_LINES.saturating_sub(parts.join("\n").lines().count() + 1);
            let shown = block(&finding.printed, room.clamp(2, PRINTED_LINES));
            parts.push(format!("printed (`cargo test -- --nocapture` shows it all):\n{shown}"));
        }
        parts.join("\n")
    }
}

/// Breaks text at spaces into a few harmless lines.
pub fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let mut line: Option<String> = None;
        // A formula such as j - k stays on one line. Harmless text has no NUL of its own.
        let tied = harmless(paragraph).replace(" - ", "\0-\0").replace(" + ", "\0+\0");
        for word in tied.split(' ') {
            let word = &word.replace('\0', " ");
            match &mut line {
                Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                    *line += &format!(" {word}");
                }
                _ => lines.extend(line.replace(clip(word, WIDTH))),
            }
        }
        lines.extend(line);
    }
    if lines.len() > MAX_WRAPPED_LINES {
        lines.truncate(MAX_WRAPPED_LINES);
        lines[MAX_WRAPPED_LINES - 1] += " ...";
    }
    lines
}

/// Indents up to `most` harmless lines.
fn block(text: &str, most: usize) -> String {
    let indented = |line| format!("    {}", clip(&harmless(line), WIDTH + 4)).trim_end().to_owned();
    let mut lines: Vec<_> = text.lines().take(most + 1).map(indented).collect();
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push("    ...".into());
    }
    lines.join("\n")
}

//! One failure for a page of any width: the feedback without the terminal's line breaks, and the
//! lines of the source that it is about.

use crate::assess::with_definition;
use crate::report::{ExerciseReport, Status, TestReport};
use crate::source::Source;
use crate::text::harmless;
use crate::views::statistics::has_run;
use anstream::adapter::strip_str;
use grader_core::failures;
use kit::feedback::layout;
use serde::Serialize;
use serde_json::{Value, json};

/// Where the text of a `layout::field` starts.
const LABEL_WIDTH: usize = 8;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Part {
    Field {
        label: String,
        text: String,
    },
    Sentence {
        text: String,
    },
    /// A board, a compiler's message or what was printed, whose columns must stay in line.
    Picture {
        text: String,
    },
}

pub fn describe(exercise: &ExerciseReport, index: usize, source: Option<&Source>) -> Value {
    let test = &exercise.tests[index];
    let text = strip_str(&failures::failure(exercise, test)).to_string();
    let (heading, body) = text.split_once('\n').unwrap_or((&text, ""));
    let lines = body.lines().map(|line| line.strip_prefix("    ").unwrap_or(line));
    let marks = source.map(|source| marks(&exercise.name, test, source)).unwrap_or_default();
    json!({ "test": index, "heading": heading, "parts": parts(lines), "marks": marks })
}

/// Why a function lost points, from the first of its tests that did not pass.
pub fn in_short(exercise: &ExerciseReport, test: &TestReport) -> String {
    let teller = exercise.tests.iter().find(|other| Some(&other.name) == test.same_as.as_ref());
    let word = failures::word(test.status).to_lowercase();
    match teller.filter(|teller| teller.function != test.function) {
        Some(teller) if test.status != Status::NotCompiled && teller.diagnosis.is_some() => {
            format!("{word}; see {}", teller.function)
        }
        _ if has_run(test.status) => format!("{word}: {}", test.name),
        _ => word,
    }
}

fn parts<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Part> {
    let (mut parts, mut above) = (Vec::new(), "");
    for line in lines {
        let (start, rest) = line.split_at_checked(LABEL_WIDTH).unwrap_or((line, ""));
        let label = start.trim_end().strip_suffix(':').filter(|label| {
            start.ends_with(' ') && label.bytes().all(|byte| byte.is_ascii_lowercase())
        });
        match (label, parts.last_mut()) {
            (Some(label), _) => parts.push(Part::Field { label: label.into(), text: rest.into() }),
            (_, Some(Part::Field { text, .. })) if start.trim().is_empty() && !rest.is_empty() => {
                // A break that wrapping would make again is the terminal's. Any other is meant.
                let wrapped = layout::wrap(&format!("{above} {rest}"));
                text.push(if wrapped[0] == above { ' ' } else { '\n' });
                text.push_str(rest);
            }
            _ if line.starts_with(|c: char| c.is_alphabetic() || c == '`') => {
                parts.push(Part::Sentence { text: line.into() })
            }
            (_, Some(Part::Picture { text })) => *text += &format!("\n{line}"),
            _ => parts.push(Part::Picture { text: line.into() }),
        }
        above = rest;
    }
    parts
}

/// Each as a file and a line: the places that the feedback names, then the function that failed.
fn marks(exercise: &str, test: &TestReport, source: &Source) -> Vec<(String, usize)> {
    let mut marks = Vec::new();
    for file in source.files.keys().map(|file| harmless(file)) {
        for after in test.feedback.split(&format!("{exercise}/src/{file}:")).skip(1) {
            let digits = after.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            marks.extend(digits.parse().map(|line| (file.clone(), line)));
        }
    }
    // A compile error is told under the first function that it stops, wherever it lies.
    if test.status != Status::NotCompiled {
        marks.extend(with_definition(source, &test.function, |file, function| {
            Some((harmless(file), function.line()))
        }));
    }
    marks
}

//! Each student's feedback and source, as blocks of JSON for `report.js`.

use crate::report::{Report, Status};
use crate::submission::Submission;
use crate::text::harmless;
use crate::views::{feedback, words};
use anyhow::Result;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::collections::{BTreeSet, HashMap};
use std::io::Write;

pub fn write(out: &mut impl Write, report: &Report, submissions: &[Submission]) -> Result<()> {
    let mut blocks = Blocks { out, ids: HashMap::new() };
    for (index, (graded, handed_in)) in report.submissions.iter().zip(submissions).enumerate() {
        let mut exercises = Vec::new();
        for exercise in &graded.exercises {
            let source = handed_in.work.as_ref().ok().and_then(|work| work.get(&exercise.name));
            let mut files = Vec::new();
            for (path, bytes) in source.iter().flat_map(|source| &source.files) {
                let text = blocks.text(&source_text(bytes))?;
                files.push(json!({ "path": format!("src/{}", harmless(path)), "text": text }));
            }
            let passed = exercise.tests.iter().filter(|test| test.status == Status::Passed);
            let told = exercise.tests.iter().filter(|test| test.same_as.is_none());
            let failing = told.filter(|test| test.status != Status::Passed);
            exercises.push(json!({
                "name": exercise.name,
                "score": exercise.score,
                "maximum": exercise.max_score,
                "passed": passed.count(),
                "tests": exercise.tests.len(),
                "feedback": blocks.text(&feedback::plain_exercise(exercise))?,
                "failing": failing.map(|test| &test.function).collect::<BTreeSet<_>>(),
                "files": files,
            }));
        }
        let student = json!({
            "name": words::label(&graded.student),
            "total": feedback::total(graded),
            "notes": feedback::preamble(graded),
            "exercises": exercises,
        });
        blocks.write(&format!("student-{index}"), &student)?;
    }
    Ok(())
}

fn source_text(bytes: &[u8]) -> String {
    if bytes.contains(&0) {
        return format!("(a binary file of {} bytes)", bytes.len());
    }
    let text = String::from_utf8_lossy(bytes);
    words::lines(&text.trim_start_matches('\u{feff}').replace('\t', "    "))
}

struct Blocks<'a, W> {
    out: &'a mut W,
    /// By the digest of the text, so that a text that many students share is stored once.
    ids: HashMap<[u8; 32], String>,
}

impl<W: Write> Blocks<'_, W> {
    /// Returns the id of the block that holds the text.
    fn text(&mut self, text: &str) -> Result<String> {
        let digest = Sha256::digest(text).into();
        if !self.ids.contains_key(&digest) {
            let id = format!("text-{}", self.ids.len());
            self.write(&id, &text.into())?;
            self.ids.insert(digest, id);
        }
        Ok(self.ids[&digest].clone())
    }

    fn write(&mut self, id: &str, value: &Value) -> Result<()> {
        // Without a `<`, no text can close the element.
        let json = serde_json::to_string(value)?.replace('<', "\\u003c");
        Ok(writeln!(self.out, "<script type=\"application/json\" id=\"{id}\">{json}</script>")?)
    }
}

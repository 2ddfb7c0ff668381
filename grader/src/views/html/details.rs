//! Each student's feedback and source, and each group of copies, as blocks of JSON. `page.js`
//! has their types.

use super::failure;
use crate::course::Course;
use crate::report::{CopyGroup, ExerciseReport, Report, Status, SubmissionReport};
use crate::source::Source;
use crate::submission::Submission;
use crate::text::harmless;
use crate::views::statistics::Attempt;
use crate::views::{feedback, queue, words};
use anyhow::Result;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::io::Write;
use std::ptr;

pub fn write(
    out: &mut impl Write,
    course: &Course,
    report: &Report,
    submissions: &[Submission],
) -> Result<()> {
    let mut blocks = Blocks { out, ids: HashMap::new(), files: HashMap::new() };
    let mut groups = HashMap::<_, Vec<_>>::new();
    for (index, group) in report.copies.iter().enumerate() {
        let link = json!({ "copies": index, "text": queue::likeness(group) });
        group.students.iter().for_each(|id| groups.entry(id).or_default().push(link.clone()));
    }
    for (index, (graded, handed_in)) in report.submissions.iter().zip(submissions).enumerate() {
        let mut student = student(&mut blocks, course, graded, handed_in)?;
        student["groups"] = groups.remove(&graded.student.id).unwrap_or_default().into();
        blocks.write(&format!("student-{index}"), &student.to_string())?;
    }
    let places = submissions.iter().enumerate();
    let places: HashMap<_, _> = places.map(|(index, one)| (&one.student.id, index)).collect();
    for (index, group) in report.copies.iter().enumerate() {
        let members = group.students.iter().map(|id| (places[id], &submissions[places[id]]));
        let copies = copies(&mut blocks, group, members)?;
        blocks.write(&format!("copies-{index}"), &copies.to_string())?;
    }
    Ok(())
}

fn student(
    blocks: &mut Blocks,
    course: &Course,
    graded: &SubmissionReport,
    handed_in: &Submission,
) -> Result<Value> {
    let mut exercises = Vec::new();
    for exercise in course.exercises.iter().filter(|_| handed_in.work.is_ok()) {
        let (result, source) = (graded.exercise(&exercise.name), handed_in.source(&exercise.name));
        exercises.push(json!({
            "name": exercise.name,
            "attempt": Attempt::of(result).words(),
            "score": result.map(|result| result.score),
            "maximum": exercise.max_score(),
            "result": result.map(|result| blocks.shared(&outcome(result, source))).transpose()?,
            "files": files(blocks, source)?,
        }));
    }
    let flags = graded.flags.iter().map(|flag| format!("{}: {}", flag.exercise, flag.message));
    Ok(json!({
        "id": graded.student.id,
        "name": words::label(&graded.student),
        "total": feedback::total(graded),
        "maximum": graded.max_score,
        "waitsForLateness": graded.waits_for_lateness(),
        "notes": feedback::preamble(graded),
        "flags": flags.map(|flag| words::lines(&flag)).collect::<Value>(),
        "exercises": exercises,
    }))
}

fn outcome(result: &ExerciseReport, source: Option<&Source>) -> Value {
    let function = |name: &str| {
        let (points, maximum) = result.points_of(name);
        let additions: Vec<_> = result.additions.iter().filter(|a| a.function == name).collect();
        let failing =
            result.tests.iter().find(|t| t.function == name && t.status != Status::Passed);
        let why = failing.map(|test| failure::in_short(result, test));
        json!({ "name": name, "points": points, "maximum": maximum, "why": why, "additions": additions })
    };
    let told = result.tests.iter().enumerate();
    let told = told.filter(|(_, test)| test.status != Status::Passed && test.same_as.is_none());
    let failures = told.map(|(index, _)| failure::describe(result, index, source));
    json!({
        "passed": result.tests.iter().filter(|test| test.status == Status::Passed).count(),
        "tests": result.tests.len(),
        "functions": result.functions().into_iter().map(function).collect::<Value>(),
        "failures": failures.collect::<Value>(),
    })
}

fn copies<'a>(
    blocks: &mut Blocks,
    group: &CopyGroup,
    members: impl Iterator<Item = (usize, &'a Submission)>,
) -> Result<Value> {
    let mut copies = Vec::new();
    for other in &group.others {
        let text = blocks.shared(&source_text(other.code.as_bytes()).into())?;
        let files = [json!({ "path": "", "text": text })];
        copies.push(json!({ "name": harmless(&other.label), "student": null, "files": files }));
    }
    for (index, member) in members {
        let files = files(blocks, member.source(&group.exercise))?;
        copies.push(
            json!({ "name": words::label(&member.student), "student": index, "files": files }),
        );
    }
    Ok(
        json!({ "exercise": group.exercise, "sharedMistake": group.shared_mistake, "copies": copies }),
    )
}

fn files(blocks: &mut Blocks, source: Option<&Source>) -> Result<Vec<Value>> {
    let Some(source) = source else { return Ok(Vec::new()) };
    if let Some(known) = blocks.files.get(&ptr::from_ref(source)) {
        return Ok(known.clone());
    }
    let mut files: Vec<_> = source.files.iter().collect();
    files.sort_by_key(|(path, _)| *path != "lib.rs");
    let file = |(path, bytes): (&String, &Vec<u8>)| {
        Ok(json!({ "path": harmless(path), "text": blocks.shared(&source_text(bytes).into())? }))
    };
    let files: Vec<_> = files.into_iter().map(file).collect::<Result<_>>()?;
    blocks.files.insert(source, files.clone());
    Ok(files)
}

fn source_text(bytes: &[u8]) -> String {
    if bytes.contains(&0) {
        return format!("(a binary file of {} bytes)", bytes.len());
    }
    let text = String::from_utf8_lossy(bytes);
    words::lines(&text.trim_start_matches('\u{feff}').replace('\t', "    "))
}

struct Blocks<'a> {
    out: &'a mut dyn Write,
    /// By the digest of the content, so that what many students share is stored once.
    ids: HashMap<[u8; 32], String>,
    /// By the address, as students with equal sources share one, which is then prepared once.
    files: HashMap<*const Source, Vec<Value>>,
}

impl Blocks<'_> {
    /// Returns the id of the block that holds the value.
    fn shared(&mut self, value: &Value) -> Result<String> {
        let json = serde_json::to_string(value)?;
        let digest = Sha256::digest(&json).into();
        if !self.ids.contains_key(&digest) {
            let id = format!("shared-{}", self.ids.len());
            self.write(&id, &json)?;
            self.ids.insert(digest, id);
        }
        Ok(self.ids[&digest].clone())
    }

    fn write(&mut self, id: &str, json: &str) -> Result<()> {
        // Without a `<`, no text can close the element.
        let json = json.replace('<', "\\u003c");
        Ok(writeln!(self.out, "<script type=\"application/json\" id=\"{id}\">{json}</script>")?)
    }
}

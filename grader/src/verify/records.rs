//! The files that `grader record` writes: the right answers, and those of the known mistakes.

use super::claim::{Claim, Expect};
use crate::assess::{Assessed, Assessor, SLIPS, Slip};
use crate::course::{Course, Exercise};
use crate::engine::{Engine, Graded};
use crate::files;
use crate::report::Status;
use crate::source::Source;
use anyhow::{Context, Result, bail};
use kit::feedback::{ANSWERS, CAUSES, SIGNATURES, Signature};
use kit::protocol::{Answers, Outcome};
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

/// Students get an answer up to this long as plain text, and one up to the second length packed.
const PLAIN: usize = 200;
const PACKED: usize = 4000;
const HEADING: &str = "# Written by `grader record`. Do not edit.\n";

/// A file as it should be. With no lines, it should not exist.
pub struct Record {
    pub path: PathBuf,
    lines: Vec<String>,
}

impl Record {
    fn text(&self) -> Option<String> {
        (!self.lines.is_empty()).then(|| format!("{HEADING}{}\n", self.lines.join("\n")))
    }

    pub fn is_current(&self) -> bool {
        let stored = fs::read_to_string(&self.path).ok();
        stored.map(|text| text.replace("\r\n", "\n")) == self.text()
    }

    pub fn write(&self) -> Result<()> {
        let path = self.path.display();
        if fs::read(&self.path).is_ok_and(|stored| !stored.starts_with(HEADING.trim().as_bytes())) {
            bail!("{path} exists, and `record` did not write it; move it away");
        }
        match self.text() {
            Some(text) => files::put(&self.path, text),
            None => fs::remove_file(&self.path).with_context(|| format!("cannot remove {path}")),
        }
    }
}

/// The one that students get, and the one that stays with the solution.
fn pair(course: &Course, exercise: &Exercise, name: &str, lines: [Vec<String>; 2]) -> [Record; 2] {
    let [visible, hidden] = lines;
    [(exercise.folder.clone(), visible), (course.solution_folder(exercise), hidden)]
        .map(|(folder, lines)| Record { path: folder.join("tests").join(name), lines })
}

/// The solution's answers, and the points of the tests that the students' share of them settles.
pub fn answers(engine: &Engine, exercise: &Exercise) -> Result<([Record; 2], u32)> {
    let solution = Source::read(&engine.course.solution_folder(exercise).join("src"))?;
    let Graded { run, .. } = engine.record(exercise, &solution)?;
    let (mut visible, mut hidden) = (Vec::new(), Vec::new());
    let (mut labels, mut published) = (HashSet::new(), HashSet::new());
    for Outcome { test, answers, .. } in &run.outcomes {
        for list in answers.iter().filter(|list| labels.insert(&list.label)) {
            let lengths = list.calls.iter().filter_map(|(.., text)| Some(text.as_ref()?.len()));
            if test.is_hidden() || lengths.max() > Some(PACKED) {
                hidden.push(line(list, |text| Some(text.to_owned())));
            }
            if !test.is_hidden() {
                visible.push(line(list, for_students));
                let told =
                    list.calls.iter().filter(|c| c.2.as_ref().is_some_and(|t| t.len() <= PACKED));
                published.extend(told.map(|(input, ..)| (&test.function, *input)));
            }
        }
    }

    let is_settled = |Outcome { test, answers, .. }: &&Outcome| {
        let mut calls =
            answers.iter().filter(|list| list.is_graded).flat_map(|l| &l.calls).peekable();
        !test.is_hidden()
            || (calls.peek().is_some()
                && calls.all(|call| published.contains(&(&test.function, call.0))))
    };
    let settled = run.outcomes.iter().filter(|_| !visible.is_empty()).filter(is_settled);
    let points =
        settled.filter_map(|one| exercise.points(&one.test.name, one.test.is_hidden())).sum();
    Ok((pair(engine.course, exercise, ANSWERS, [visible, hidden]), points))
}

fn for_students(text: &str) -> Option<String> {
    match text.len() {
        ..=PLAIN => Some(text.to_owned()),
        length if length <= PACKED => Some(kit::record::pack(text)),
        _ => None,
    }
}

fn line(list: &Answers, written: impl Fn(&str) -> Option<String>) -> String {
    let entry = |(_, fingerprint, text): &(u64, u64, Option<String>)| {
        text.as_deref().and_then(&written).unwrap_or_else(|| format!("#{fingerprint:x}"))
    };
    format!("{}\t{}", list.label, list.calls.iter().map(entry).collect::<Vec<_>>().join("\t"))
}

/// What each catalogued mistake answers, by which it is diagnosed and credited.
pub fn mistakes(
    assessor: &Assessor,
    exercise: &Exercise,
    graded: &[(&Claim, Assessed)],
) -> Vec<Record> {
    let course = assessor.engine.course;
    let slip = |(claim, Assessed { run, .. }): &(&Claim, Assessed)| match &claim.expect {
        Expect::Diagnosis { functions, cause, .. } => Some(Slip::of(cause, functions, run)?.line()),
        _ => None,
    };
    let has_scheme = !assessor.scheme(exercise).file.text.is_empty();
    let slips: BTreeSet<_> = graded.iter().filter(|_| has_scheme).filter_map(slip).collect();
    let [_, slips] = pair(course, exercise, SLIPS, [Vec::new(), slips.into_iter().collect()]);
    signatures(course, exercise, graded).into_iter().chain([slips]).collect()
}

/// An exercise with no sentences has no use for these.
fn signatures(course: &Course, exercise: &Exercise, graded: &[(&Claim, Assessed)]) -> [Record; 2] {
    let lines = |with_hidden: bool| {
        let mut lines = BTreeSet::new();
        for (claim, Assessed { run, .. }) in graded {
            let Expect::Diagnosis { functions, cause, .. } = &claim.expect else { continue };
            let mut outcomes = run.outcomes.clone();
            outcomes.retain(|one| {
                one.status != Status::Passed && (with_hidden || !one.test.is_hidden())
            });
            let all = functions.iter().map(|function| Signature::of(function, cause, &outcomes));
            lines.extend(
                all.filter(|one| one.tests.values().any(Option::is_some)).map(|one| one.line()),
            );
        }
        lines.into_iter().filter(|_| exercise.folder.join(CAUSES).exists()).collect()
    };
    pair(course, exercise, SIGNATURES, [lines(false), lines(true)])
}

//! Settles which copy of each exercise is graded, or why a person has to decide.

use super::course_names::CourseNames;
use super::names;
use super::recognise::{self, Candidate, Fit};
use super::upload::{File, Upload};
use crate::files::is_clutter;
use crate::source::Source;
use std::collections::{BTreeMap, HashSet};

/// For each exercise that is set and was handed in, its source or the reason why that is unclear.
/// It fails if no exercise at all can be graded.
pub fn work(
    upload: &mut Upload,
    course: &CourseNames,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<String, Result<Source, String>>, String> {
    if let Some(fault) = &upload.fault {
        return Err(fault.clone());
    }
    // Folders list their files in any order, and messages should not depend on it.
    upload.files.sort_by(|a, b| a.path.cmp(&b.path));
    let candidates = recognise::candidates(&upload.files, course)?;

    let mut work = BTreeMap::new();
    let mut not_set = Vec::new();
    for (index, known) in course.exercises.iter().enumerate() {
        let name = &known.exercise.name;
        let copies: Vec<_> = candidates.iter().filter(|c| c.exercise == index).collect();
        if !known.is_set {
            if copies.iter().any(|copy| copy.fit <= Fit::Possible) {
                not_set.push(name.as_str());
            }
        } else if let Some(fault) = upload.faults.get(&index) {
            work.insert(name.clone(), Err(fault.clone()));
        } else if let Some(reason) = fits_several(&copies, &candidates, course) {
            work.insert(name.clone(), Err(reason));
        } else if let Some(source) = one_copy(name, &copies, notes).transpose() {
            work.insert(name.clone(), source);
        } else if let Some((_, path)) = upload.named.iter().find(|(named, _)| *named == index) {
            notes.push(format!("{name} counts as absent: {path} holds no source for it"));
        }
    }
    if work.is_empty() {
        return Err(format!("found {}; wanted {}", found(upload, &not_set), course.wanted()));
    }
    if work.values().all(Result::is_err) {
        let mut reasons: Vec<_> = work.into_values().filter_map(Result::err).collect();
        reasons.dedup();
        return Err(reasons.join("; also "));
    }
    notes.extend(left_out(&upload.files, &candidates, course));
    Ok(work)
}

/// Why one of an exercise's `copies` may just as well be meant for another.
fn fits_several(copies: &[&Candidate], all: &[Candidate], course: &CourseNames) -> Option<String> {
    let path = &copies.iter().find(|copy| copy.fit == Fit::Shared)?.library.root.path;
    let rivals = all.iter().filter(|other| other.library.root.path == *path);
    let names: Vec<_> =
        rivals.map(|c| course.exercises[c.exercise].exercise.name.as_str()).collect();
    let names = names.join(" and ");
    Some(format!(
        "found {path}, whose functions fit {names} alike; wanted it named after its exercise"
    ))
}

/// A note on the files that fit no exercise, where one of them may be work that scores nothing.
fn left_out(files: &[File], candidates: &[Candidate], course: &CourseNames) -> Option<String> {
    let is_started = |index| candidates.iter().any(|c| c.exercise == index && c.fit < Fit::Empty);
    if (0..course.set.len()).all(is_started) {
        return None;
    }
    let used: HashSet<_> =
        candidates.iter().flat_map(|c| c.library.files()).map(|f| &f.path).collect();
    let is_left_out = |file: &&File| {
        let is_beside_stub =
            |c: &Candidate| !is_started(c.exercise) && c.library.root.folder() == file.folder();
        !used.contains(&file.path)
            && !file.is_program()
            && !is_clutter(file.name())
            && !course.is_given(file.name())
            && (file.is_called("lib")
                || file.folder().is_empty()
                || candidates.iter().any(is_beside_stub))
    };
    let paths: Vec<_> = files.iter().filter(is_left_out).map(|file| file.path.as_str()).collect();
    let list = names::list(paths.iter().copied(), paths.len());
    (!paths.is_empty()).then(|| format!("left out {list}, in which no exercise was recognised"))
}

fn one_copy(
    exercise: &str,
    all: &[&Candidate],
    notes: &mut Vec<String>,
) -> Result<Option<Source>, String> {
    let Some(best) = all.iter().map(|copy| copy.fit).min() else { return Ok(None) };
    let is_replaced = |copy: &Candidate| {
        all.iter().any(|c| c.fit == best && c.library.root.replaces(copy.library.root))
    };
    let (copies, others): (Vec<&Candidate>, Vec<_>) =
        all.iter().partition(|copy| copy.fit == best && !is_replaced(copy));
    let path = &copies[0].library.root.path;
    if best == Fit::Misplaced {
        return Err(format!(
            "found the work for {exercise} in {path}, which is not a library; \
             wanted it in {exercise}/src/lib.rs, as `pub` functions"
        ));
    }

    let source = copies[0].library.source()?;
    for copy in &copies[1..] {
        if copy.library.source()? != source && best != Fit::Untouched {
            let paths = copies.iter().map(|copy| copy.library.root.path.as_str());
            let paths = names::list(paths, copies.len());
            return Err(format!("found different copies of {exercise}: {paths}; wanted one"));
        }
    }
    for other in others.iter().filter(|other| other.library.source().as_ref() != Ok(&source)) {
        let why = match other.fit {
            Fit::Untouched => "the untouched stub",
            Fit::Unreadable => "which cannot be read",
            Fit::Empty => "which has none of the functions",
            _ if is_replaced(other) => "an earlier upload",
            _ => "which has some of the same functions",
        };
        notes.push(format!("{exercise}: graded {path}, not {}, {why}", other.library.root.path));
    }
    Ok(Some(source))
}

fn found(upload: &Upload, not_set: &[&str]) -> String {
    if !not_set.is_empty() {
        format!("only work for {}, which is not set", not_set.join(", "))
    } else if upload.found.is_empty() {
        "no files".to_owned()
    } else {
        let files = names::list(upload.found.iter().map(String::as_str), upload.found_count);
        format!("no work for this course in {files}")
    }
}

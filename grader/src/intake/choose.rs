//! Settles which copy of each exercise is graded, or why a person has to decide.

use super::course_names::CourseNames;
use super::file::{File, Pool};
use super::outline;
use super::recognise::{self, Candidate, Fit};
use super::upload::Upload;
use crate::files::is_clutter;
use crate::names;
use crate::report::Student;
use crate::source::Source;
use crate::submission::{Submission, Work};
use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

pub fn submission(student: Student, mut upload: Upload, sources: &Pool<Source>) -> Submission {
    // Folders list their files in any order, and messages should not depend on it.
    upload.files.sort_by(|a, b| a.path.cmp(&b.path));
    upload.paths.sort();
    let course = upload.course;
    let fault =
        |exercise| Some(format!("{}; wanted {}", upload.faults.get(&exercise)?, course.wanted));
    let not_graded =
        |student, reason: &str| Submission::not_graded(student, names::readable(reason));
    if let Some(fault) = fault(None) {
        return not_graded(student, &fault);
    }
    let all = match recognise::candidates(&upload.files, course) {
        Ok(candidates) => candidates,
        Err(error) => return not_graded(student, &error.to_string()),
    };

    let (mut work, mut unclear, mut notes) = (Work::new(), BTreeMap::new(), Vec::new());
    for (index, exercise) in course.set().iter().enumerate() {
        let name = exercise.name.clone();
        match fault(Some(index)).map_or_else(|| one_copy(index, &all, course, &mut notes), Err) {
            Ok(Some(source)) => _ = work.insert(name, sources.share(source)),
            Err(reason) => _ = unclear.insert(name, names::readable(&reason)),
            Ok(None) => notes.extend(absent(index, &upload)),
        }
    }
    if work.is_empty() {
        let mut reasons: Vec<_> = unclear.into_values().collect();
        reasons.dedup();
        if reasons.is_empty() {
            reasons.push(format!("found {}; wanted {}", found(&upload, &all), course.wanted));
        }
        return not_graded(student, &reasons.join("; also "));
    }
    notes.extend(left_out(&upload.files, &all, course));
    notes.extend(outdated(&upload, &work));
    let notes = notes.iter().map(|note| names::readable(note)).collect();
    Submission { student, work: Ok(work), unclear, notes }
}

/// The work that was checked against other visible tests than it is graded with.
fn outdated(upload: &Upload, work: &Work) -> Vec<String> {
    let exercises = upload.course.set().iter().map(|exercise| &exercise.name);
    let note = |(name, tests): (&String, &String)| {
        let origin = upload.handout.as_ref()?.exercises.get(name)?;
        (work.contains_key(name) && origin.tests != *tests).then(|| {
            let version: String = origin.version.chars().take(8).collect();
            format!(
                "{name}: done in handout {version}, whose visible tests differ from those used here"
            )
        })
    };
    exercises.zip(&upload.course.tests).filter_map(note).collect()
}

/// An exercise's source, if it was handed in, or the reason why that is unclear.
fn one_copy(
    index: usize,
    all: &[Candidate],
    course: &CourseNames,
    notes: &mut Vec<String>,
) -> Result<Option<Source>, String> {
    let exercise = &course.exercises[index].name;
    let copies: Vec<_> = all.iter().filter(|copy| copy.exercise == index).collect();
    let Some(fit) = copies.iter().map(|copy| copy.fit).min() else { return Ok(None) };
    let is_replaced = |copy: &Candidate| {
        copies.iter().any(|c| c.fit == fit && c.library.root.replaces(copy.library.root))
    };
    let mut best = copies.clone();
    best.retain(|copy| copy.fit == fit && !is_replaced(copy));
    if fit == Fit::Stub && best.len() > 1 {
        // Stubs may be worded differently. One that has all that is written in the others will do.
        let everything: HashSet<_> = best.iter().flat_map(|copy| written(copy)).collect();
        let full = best.iter().filter(|copy| written(copy) == everything);
        if let Some(fullest) = full.min_by_key(|copy| is_empty(copy)) {
            best = vec![fullest];
        }
    }
    let path = &best[0].library.root.path;
    if fit == Fit::Shared {
        let rivals = all.iter().filter(|other| other.library.root.path == *path);
        let names: Vec<_> = rivals.map(|c| course.exercises[c.exercise].name.as_str()).collect();
        return Err(format!(
            "found {path}, whose functions fit {} alike; wanted it named after its exercise",
            names.join(" and ")
        ));
    } else if fit == Fit::Misplaced {
        return Err(format!(
            "found the work for {exercise} in {path}, which is not a library; \
             wanted it in {exercise}/src/lib.rs, as `pub` functions"
        ));
    }
    let source = best[0].library.source()?;
    for copy in &best[1..] {
        if copy.library.source()? != source {
            let paths = names::list(best.iter().map(|copy| &copy.library.root.path));
            return Err(format!("found different copies of {exercise}: {paths}; wanted one"));
        }
    }

    let graded = LazyCell::new(|| written(best[0]));
    for other in copies.iter().filter(|other| other.library.source().as_ref() != Ok(&source)) {
        let why = match other.fit {
            Fit::Stub if is_empty(other) => "which has none of the functions",
            Fit::Stub if written(other).is_subset(&graded) => "the untouched stub",
            // A task that is no function, such as a change to a type, may be done there.
            Fit::Stub => "whose graded functions are all `todo!`s, though its other code differs",
            Fit::Unreadable => "which cannot be read",
            _ if is_replaced(other) => "an earlier upload",
            _ => "which has some of the same functions",
        };
        notes.push(format!("{exercise}: graded {path}, not {}, {why}", other.library.root.path));
    }
    Ok(Some(source))
}

fn is_empty(copy: &Candidate) -> bool {
    copy.library.files().filter_map(File::outline).all(|outline| outline.functions.is_empty())
}

/// What a copy holds besides its `todo!`s.
fn written(copy: &Candidate) -> HashSet<u64> {
    let contents = copy.library.files().filter_map(|file| file.content.as_ref().ok());
    contents.flat_map(|c| outline::written_items(&String::from_utf8_lossy(&c.bytes))).collect()
}

/// A note on a file or folder that is named after an exercise of which there is no copy.
fn absent(index: usize, upload: &Upload) -> Option<String> {
    let is_named = |part: &str| upload.course.named(part) == Some(index);
    let path = upload.paths.iter().find_map(|path| {
        let parts: Vec<_> = path.split('/').collect();
        Some(parts[..=parts.iter().position(|part| is_named(part))?].join("/"))
    })?;
    let name = &upload.course.exercises[index].name;
    Some(format!("{name} counts as absent: {path} holds no source for it"))
}

/// A note on the files that fit no exercise, where one of them may be work that scores nothing.
fn left_out(files: &[File], all: &[Candidate], course: &CourseNames) -> Option<String> {
    let is_begun = |index| all.iter().any(|c| c.exercise == index && c.fit < Fit::Stub);
    if (0..course.set().len()).all(is_begun) {
        return None;
    }
    let used: HashSet<_> = all.iter().flat_map(|c| c.library.files()).map(|f| &f.path).collect();
    let stubs = all.iter().filter(|copy| !is_begun(copy.exercise));
    let places: HashSet<_> = stubs.map(|stub| stub.library.root.folder()).chain([""]).collect();
    let is_left_out = |file: &&File| {
        !used.contains(&file.path)
            && !file.is_program()
            && !is_clutter(file.name())
            && !course.is_given(file.name())
            && (file.is_called("lib") || places.contains(file.folder()))
    };
    let paths = names::list(files.iter().filter(is_left_out).map(|file| &file.path));
    (!paths.is_empty()).then(|| format!("left out {paths}, in which no exercise was recognised"))
}

/// What an upload holds that has no exercise that is set.
fn found(upload: &Upload, all: &[Candidate]) -> String {
    let is_begun = |index| all.iter().any(|c| c.exercise == index && c.fit <= Fit::Possible);
    let begun = upload.course.exercises.iter().enumerate().filter(|(index, _)| is_begun(*index));
    let not_set = names::list(begun.map(|(_, exercise)| &exercise.name));
    let files = names::list(upload.paths.iter().filter(|path| !path.ends_with('/')));
    if !not_set.is_empty() {
        format!("only work for {not_set}, which is not set")
    } else if files.is_empty() {
        "no files".to_owned()
    } else {
        format!("no work for this course in {files}")
    }
}

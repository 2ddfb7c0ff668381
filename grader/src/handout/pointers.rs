//! Checks that each pointer into the book, which feedback tells students to read, leads somewhere.

use super::book::Book;
use crate::course::{Exercise, TomlFile};
use crate::engine::{Engine, Run};
use anyhow::Result;
use kit::feedback::{CAUSES, read_causes};
use kit::rust::{Code, Token};
use std::collections::BTreeSet;
use std::fs;

/// Looks in the exercise's settings and tests, and in `runs` for what code elsewhere points to.
pub fn problems<'a>(
    engine: &Engine,
    exercise: &Exercise,
    runs: impl IntoIterator<Item = &'a Run>,
) -> Result<Vec<String>> {
    let Some(book) = Book::open(engine.course)? else { return Ok(Vec::new()) };
    // Each pointer, with the start of a message about it.
    let mut pointers = Vec::new();

    let chapter = &exercise.settings.chapter;
    let place = exercise.file.mistake(chapter.span(), "").to_string();
    pointers.push((chapter.get_ref().clone(), place));

    let causes = TomlFile::read_if_there(&exercise.folder.join(CAUSES))?;
    for (start, cause) in read_causes(&causes.text).unwrap_or_default() {
        let at = start + causes.text[start..].find(&cause.section).unwrap_or_default();
        pointers.push((cause.section, causes.mistake(at..at, "").to_string()));
    }

    let files = ["visible", "hidden"].map(|name| engine.files_read(exercise, name)).concat();
    let paths = files.iter().filter(|file| file.ends_with(".rs"));
    let paths = paths.map(|file| dunce::canonicalize(engine.course.root.join(file)));
    for path in paths.collect::<Result<BTreeSet<_>, _>>()? {
        let text = fs::read_to_string(&path)?;
        let code = Code::new(&text);
        for (index, token) in code.tokens.iter().enumerate() {
            if let Some(text) = token.string().filter(|t| is_pointer(&code.tokens[..index], t)) {
                pointers.push((text, format!("{}:{}: ", path.display(), code.line_of(token))));
            }
        }
    }

    for outcome in runs.into_iter().flat_map(|run| &run.outcomes) {
        let Some(finding) = &outcome.finding else { continue };
        let of_cause = finding.cause.iter().map(|cause| &cause.section);
        for section in of_cause.chain([&finding.section]) {
            if !pointers.iter().any(|(known, _)| known == section) {
                let path = engine.course.root.join(&outcome.test.file);
                let title = outcome.test.title();
                let place = format!("{}:1: in the feedback of \"{title}\", ", path.display());
                pointers.push((section.clone(), place));
            }
        }
    }

    let mut problems = Vec::new();
    for (pointer, place) in pointers {
        if !pointer.is_empty() && !pointer.contains("://") {
            problems.extend(book.fault(&pointer)?.map(|fault| place + &fault));
        }
    }
    Ok(problems)
}

/// Whether a string, by the tokens `before` it, is a pointer and not a test's data.
fn is_pointer(before: &[Token], text: &str) -> bool {
    let last = before[before.len().saturating_sub(7)..].iter().map(|token| token.text);
    match last.filter(|text| *text != "'static").collect::<Vec<_>>()[..] {
        [.., "SECTION", ":", "&", "str", "="] | [.., "Cause", ":", ":", "new", "(", _, ","] => true,
        [.., "str", "="] | [.., ".", "about", "("] => {
            text.contains(".html#") && !text.contains(char::is_whitespace)
        }
        _ => false,
    }
}

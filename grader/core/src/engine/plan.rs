//! Checks what an exercise's tests say about themselves against its `exercise.toml`.

use crate::course::Exercise;
use anyhow::{Error, Result, anyhow};
use kit::protocol::{Plan, Size, Test};
use std::fs;
use std::path::Path;

/// Refuses a course that would give wrong marks, such as one with a test that has no points.
pub fn check(
    plan: &Plan,
    exercise: &Exercise,
    course_root: &Path,
    with_hidden: bool,
) -> Result<()> {
    let (settings, file) = (&exercise.settings, &exercise.file);
    let points = settings.points.get_ref();
    let tables = [(false, &points.visible), (true, &points.hidden)];
    for (hidden, table) in tables.into_iter().filter(|(hidden, _)| with_hidden || !hidden) {
        for name in table.keys() {
            if !plan.tests.iter().any(|t| t.name == *name.get_ref() && t.is_hidden() == hidden) {
                let list = if hidden { "hidden.rs" } else { "visible.rs" };
                let cause = format!("{name} has points, but {list} lists no such test");
                return Err(file.mistake(name.span(), cause));
            }
        }
    }
    for (index, test) in plan.tests.iter().enumerate() {
        let cause = if plan.tests[..index].iter().any(|other| other.name == test.name) {
            "is listed twice".to_owned()
        } else if !plan.functions.iter().any(|function| function.name == test.function) {
            format!("names `{}`, which tests/api/mod.rs does not list", test.function)
        } else if exercise.points(&test.name, test.is_hidden()).is_none() {
            let table = if test.is_hidden() { "hidden" } else { "visible" };
            format!("has no points under [points.{table}] in {}", file.path.display())
        } else {
            continue;
        };
        return Err(mistake(test, course_root, &cause));
    }

    for name in settings.hints.get_ref().keys() {
        if !plan.functions.iter().any(|function| function.name == *name.get_ref()) {
            let cause = format!("{name} has hints, but tests/api/mod.rs does not list it");
            return Err(file.mistake(name.span(), cause));
        }
    }
    for function in &plan.functions {
        if settings.hints.get_ref().get(function.name.as_str()).is_none_or(Vec::is_empty) {
            let cause = format!("`{}` has no hints", function.name);
            return Err(file.mistake(settings.hints.span(), cause));
        }
    }
    let has_pruning = plan.tests.iter().any(|test| test.size == Size::Pruning);
    if has_pruning && settings.limits.get_ref().pruning_ms.is_none() {
        return Err(
            file.mistake(settings.limits.span(), "the tests of pruning need a limit, pruning_ms")
        );
    }
    Ok(())
}

/// An error in the form `file:line: cause`, at the test's line in its file's list.
fn mistake(test: &Test, course_root: &Path, cause: &str) -> Error {
    let path = course_root.join(&test.file);
    let text = fs::read_to_string(&path).unwrap_or_default();
    let lines = text.lines().zip(1..).filter(|(line, _)| line.ends_with(&test.name));
    let line = lines.last().map_or(1, |(_, number)| number);
    anyhow!("{}:{line}: the test {} {cause}", path.display(), test.name)
}

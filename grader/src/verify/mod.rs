//! Proves a course sound. Each problem is worded as `file:line: cause`.

mod catalogue;
mod claim;
mod signatures;

pub use catalogue::claims;
pub use claim::{Claim, Expect, summary};

use crate::course::Exercise;
use crate::engine::Engine;
use crate::engine::plan::{Size, Test};
use crate::source::Source;
use anyhow::Result;

/// The problems of an exercise that show without grading any answer.
pub fn structure(all: &Engine, visible: &Engine, exercise: &Exercise) -> Result<Vec<String>> {
    let plan = all.plan(exercise);
    let solution = all.course.solution_folder(exercise).join("src/lib.rs");
    let stub = exercise.folder.join("src");
    let mut problems = signatures::compare(&stub.join("lib.rs"), &solution, plan)?;

    for warning in visible.grade(exercise, Some(&Source::read(&stub)?))?.warnings {
        problems.push(format!("{}: the stub compiles with a warning\n{warning}", stub.display()));
    }

    let mut report =
        |span, cause: String| problems.push(exercise.file.mistake(span, cause).to_string());
    let chapter = &exercise.settings.chapter;
    let pages = all.course.root.join("book/src");
    let page =
        pages.join(chapter.get_ref().split('#').next().unwrap_or_default()).with_extension("md");
    if pages.is_dir() && !page.is_file() {
        report(chapter.span(), format!("the book has no page {}", page.display()));
    }

    let points = exercise.settings.points.span();
    for function in &plan.functions {
        let tests: Vec<_> = plan.tests.iter().filter(|t| t.function == function.name).collect();
        for (hidden, kind) in [(false, "visible"), (true, "hidden")] {
            if !tests.iter().any(|test| test.is_hidden() == hidden) {
                report(points.clone(), format!("`{}` has no {kind} test", function.name));
            }
        }
        let mut pruning = tests.iter().filter(|test| test.size == Size::Pruning).peekable();
        if pruning.peek().is_some() && pruning.all(|test| test.is_hidden()) {
            report(points.clone(), format!("`{}` has no visible test of pruning", function.name));
        }
    }
    let pruning = plan.tests.iter().filter(|test| test.size == Size::Pruning);
    let worth = |test: &Test| exercise.points(&test.name, test.is_hidden());
    if 5 * pruning.filter_map(worth).sum::<u32>() > exercise.max_score() {
        report(points, "the tests of pruning hold more than a fifth of the points".into());
    }
    Ok(problems)
}

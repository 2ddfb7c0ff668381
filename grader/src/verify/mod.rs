//! Proves a course sound. Each problem is worded as `file:line: cause`.

mod catalogue;
mod causes;
mod claim;
mod marking;
pub mod records;
mod signatures;

pub use catalogue::claims;
pub use claim::{Claim, Expect, summary};

use crate::assess::{Assessed, Assessor};
use crate::course::Exercise;
use crate::engine::Engine;
use crate::handout::pointers;
use crate::source::Source;
use anyhow::{Context, Result};
use kit::protocol::{Size, Test};
use rayon::prelude::*;
use records::Record;

/// All that is wrong with an exercise. It calls `progress` after each of the `claims`.
pub fn problems(
    all: &Engine,
    visible: &Engine,
    exercise: &Exercise,
    claims: &[Claim],
    progress: impl Fn() + Sync,
) -> Result<Vec<String>> {
    let out_of_date = |records: &[Record]| -> Vec<_> {
        let stale = records.iter().filter(|record| !record.is_current());
        let advice = format!("it is out of date; run `grader record {}`", exercise.name);
        stale.map(|record| format!("{}:1: {advice}", record.path.display())).collect()
    };
    // No test can be trusted, or even run, with the wrong answers in hand.
    let (answers, published) = records::answers(all, exercise)?;
    if let problems @ [_, ..] = &out_of_date(&answers)[..] {
        return Ok(problems.to_vec());
    }

    let mut problems = structure(all, visible, exercise)?;
    if 4 * published > exercise.max_score() {
        let (path, advice) = (answers[0].path.display(), "give the hidden tests other inputs");
        problems.push(format!(
            "{path}:1: its answers earn {published} points, over a quarter; {advice}"
        ));
    }
    let assessor = &Assessor::new(all, &[exercise])?;
    let graded = grade(assessor, exercise, claims, progress)?;
    let made_up = marking::claims(assessor, exercise)?;
    let made_up = grade(assessor, exercise, &made_up, || {})?;
    problems.extend(made_up.iter().filter_map(|(claim, graded)| claim.problem(&graded.report)));
    problems.extend(marking::idle_credits(assessor, exercise));
    problems.extend(out_of_date(&records::mistakes(assessor, exercise, &graded)));
    problems.extend(graded.iter().filter_map(|(claim, graded)| claim.problem(&graded.report)));
    problems.extend(causes::problems(all, exercise, &graded)?);
    problems.extend(pointers::problems(all, exercise, graded.iter().map(|(_, one)| &one.run))?);
    Ok(problems)
}

pub fn grade<'a>(
    assessor: &Assessor,
    exercise: &Exercise,
    claims: &'a [Claim],
    progress: impl Fn() + Sync,
) -> Result<Vec<(&'a Claim, Assessed)>> {
    let grade = |claim: &'a Claim| {
        let graded = assessor.assess(exercise, Some(&claim.source));
        progress();
        Ok((claim, graded.with_context(|| format!("{} cannot be graded", claim.origin))?))
    };
    claims.par_iter().with_max_len(1).map(grade).collect()
}

/// The problems of an exercise that show without grading any answer.
fn structure(all: &Engine, visible: &Engine, exercise: &Exercise) -> Result<Vec<String>> {
    let plan = all.plan(exercise);
    let solution = all.course.solution_folder(exercise).join("src/lib.rs");
    let stub = exercise.folder.join("src");
    let mut problems = signatures::compare(&stub.join("lib.rs"), &solution, plan)?;

    for warning in visible.grade(exercise, Some(&Source::read(&stub)?))?.run.warnings {
        problems.push(format!("{}: the stub compiles with a warning\n{warning}", stub.display()));
    }

    let mut report =
        |span, cause: String| problems.push(exercise.file.mistake(span, cause).to_string());
    for (name, number) in &exercise.settings.first_hint {
        let test = plan.tests.iter().find(|t| t.name == *name.get_ref() && !t.is_hidden());
        let hints = test.and_then(|test| exercise.settings.hints.get_ref().get(&*test.function));
        if hints.is_none_or(|hints| hints.len() < number.get()) {
            report(name.span(), format!("{name} is no visible test with a hint {number}"));
        }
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

//! Puts a run into words, and gives each test its points.

use super::built_tests::BuiltTests;
use super::exercise::Run;
use super::places::Places;
use super::worker::Missing;
use crate::course::Exercise;
use crate::results::{ExerciseReport, NOT_HANDED_IN, Status, TestReport};
use crate::source::Source;
use crate::text::harmless;
use kit::feedback::{Context, explain, layout};
use kit::protocol::{Test, title};
use std::sync::Arc;

pub fn absent(exercise: &Exercise, built: &BuiltTests) -> Run {
    let feedback = format!("Not handed in: the submission has no {}/src/lib.rs.", exercise.name);
    let cause = NOT_HANDED_IN.into();
    let why = Missing { cause, diagnosis: None, feedback, kind: None, repeatable: true };
    Run::without_functions(built, why)
}

pub fn report(
    exercise: &Exercise,
    built: &BuiltTests,
    source: &Source,
    run: &Run,
    places: &Places,
) -> ExerciseReport {
    let context = Context {
        folder: &exercise.name,
        chapter: exercise.settings.chapter.get_ref(),
        catalogue: &built.catalogue,
        source: &source.files,
        replaced: &run.replaced,
    };
    let mut explained = explain(&run.outcomes, &context).into_iter();
    let mut tests = Vec::new();
    for test in &built.plan.tests {
        tests.push(match run.missing.get(&test.name) {
            Some(why) => not_run(exercise, built, test, why, &tests),
            None => {
                let one = explained.next().expect("every test that can be run has an outcome");
                TestReport {
                    diagnosis: one.cause.as_ref().map(|cause| harmless(&cause.sentence)),
                    cause: one.cause.map(|cause| cause.name),
                    section: one.section,
                    same_as: one.same_as.map(title),
                    feedback: places.hide(&one.feedback),
                    ..with_points(exercise, test, one.outcome.status)
                }
            }
        });
    }
    ExerciseReport {
        name: exercise.name.clone(),
        score: tests.iter().map(|test| test.score).sum(),
        max_score: tests.iter().map(|test| test.max_score).sum(),
        additions: Vec::new(),
        tests: tests.into_iter().map(Arc::new).collect(),
    }
}

/// The report on a test whose function cannot be called. Each reason is told once.
fn not_run(
    exercise: &Exercise,
    built: &BuiltTests,
    test: &Test,
    why: &Missing,
    earlier: &[TestReport],
) -> TestReport {
    if why.cause == NOT_HANDED_IN {
        return TestReport {
            cause: Some(why.cause.clone()),
            same_as: earlier.first().map(|first| first.name.clone()),
            feedback: why.feedback.clone(),
            ..with_points(exercise, test, Status::NotAttempted)
        };
    }
    let kind = why.kind.as_ref().and_then(|kind| built.catalogue.causes.get(kind));
    let section = kind.map(|kind| &kind.section).filter(|section| !section.is_empty());
    let section = section.unwrap_or(exercise.settings.chapter.get_ref());
    let sentence = kind.map_or("", |kind| &kind.sentence);
    let advice = layout::fields([("cause", sentence), ("reread", &layout::page(section))]);
    let feedback = format!("{}\n{advice}", why.feedback);
    let same_as = earlier.iter().find(|other| other.feedback == feedback).map(|o| o.name.clone());
    let first_line = why.feedback.lines().next().unwrap_or_default();
    TestReport {
        diagnosis: why.diagnosis.as_deref().map(harmless),
        cause: Some(why.cause.clone()),
        section: Some(section.clone()),
        feedback: match &same_as {
            Some(name) => format!("{first_line}\n{}", layout::see(name)),
            None => feedback,
        },
        same_as,
        ..with_points(exercise, test, Status::NotCompiled)
    }
}

fn with_points(exercise: &Exercise, test: &Test, status: Status) -> TestReport {
    let max_score = exercise.points(&test.name, test.is_hidden()).unwrap_or_default();
    TestReport {
        name: test.title(),
        function: test.function.clone(),
        hidden: test.is_hidden(),
        status,
        score: if status == Status::Passed { max_score } else { 0 },
        max_score,
        diagnosis: None,
        cause: None,
        section: None,
        same_as: None,
        feedback: String::new(),
    }
}

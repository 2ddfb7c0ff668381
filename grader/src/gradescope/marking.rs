//! Grades one upload so that the visible tests' feedback owes nothing to the hidden ones.

use crate::confine;
use crate::course::{Course, Exercise};
use crate::engine::{Engine, Scope};
use crate::report::{ExerciseReport, Status};
use crate::source::Source;
use crate::submission::Work;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::Path;

pub struct Marker<'a> {
    all: Engine<'a>,
    visible: Engine<'a>,
}

impl<'a> Marker<'a> {
    /// Fails unless a submission can be kept from the course and from the `private` paths, and
    /// the solutions get full marks.
    pub fn new(course: &'a Course, private: &[&Path]) -> Result<Marker<'a>> {
        let engine = |scope| -> Result<Engine> {
            let mut engine = Engine::new(course, scope)?;
            engine.reuse_results = false;
            engine.sandbox = confine::sandbox(&engine, private)
                .context("submissions cannot be confined in this container")?;
            engine.prepare(&course.exercises.iter().collect::<Vec<_>>())?;
            Ok(engine)
        };
        let all = engine(Scope::All)?;
        for exercise in &course.exercises {
            let name = &exercise.name;
            all.prove(exercise)
                .with_context(|| format!("the tests of {name} are unfit to mark"))?;
        }
        Ok(Marker { all, visible: engine(Scope::Visible)? })
    }

    /// Marks every exercise but those that are `unclear`.
    pub fn mark(
        &self,
        work: &Work,
        unclear: &BTreeMap<String, String>,
    ) -> Result<Vec<ExerciseReport>> {
        println!("Sandbox: {}", self.all.sandbox.name());
        let mark = |exercise: &Exercise| {
            println!("Grading {}", exercise.name);
            self.exercise(exercise, work.get(&exercise.name).map(AsRef::as_ref))
        };
        let exercises = self.all.course.exercises.iter();
        exercises.filter(|exercise| !unclear.contains_key(&exercise.name)).map(mark).collect()
    }

    fn exercise(&self, exercise: &Exercise, source: Option<&Source>) -> Result<ExerciseReport> {
        let mut report = self.all.grade(exercise, source)?.report;
        if may_point_to_hidden(&report) {
            report.tests.retain(|test| test.hidden);
            report.tests.splice(..0, self.visible.grade(exercise, source)?.report.tests);
            report.score = report.tests.iter().map(|test| test.score).sum();
        }
        Ok(report)
    }
}

/// Feedback can blame a failure on another function that fails, even if only in a hidden test.
fn may_point_to_hidden(report: &ExerciseReport) -> bool {
    let failures = || report.tests.iter().filter(|test| test.status != Status::Passed);
    let never_ran = [Status::NotCompiled, Status::NotAttempted];
    let mut visible = failures().filter(|test| !test.hidden && !never_ran.contains(&test.status));
    visible.any(|test| failures().any(|other| other.hidden && other.function != test.function))
}

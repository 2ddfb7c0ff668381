//! Grades one upload so that the visible tests' feedback owes nothing to the hidden ones.

use crate::assess::{Assessor, by_tests_alone};
use crate::confine;
use crate::course::{Course, Exercise};
use crate::engine::{Engine, Scope};
use crate::report::{ExerciseReport, TestReport};
use crate::submission::Work;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub struct Marker<'a> {
    all: Engine<'a>,
    visible: Engine<'a>,
}

pub struct Marked {
    pub report: ExerciseReport,
    /// The visible tests as they run at home, which the student reads at once.
    pub visible: Vec<Arc<TestReport>>,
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
    pub fn mark(&self, work: &Work, unclear: &BTreeMap<String, String>) -> Result<Vec<Marked>> {
        println!("Sandbox: {}", self.all.sandbox.name());
        let exercises = self.all.course.exercises.iter();
        let exercises: Vec<_> = exercises.filter(|one| !unclear.contains_key(&one.name)).collect();
        let assessor = Assessor::new(&self.all, &exercises)?;
        let mark = |exercise: &Exercise| {
            println!("Grading {}", exercise.name);
            let source = work.get(&exercise.name).map(AsRef::as_ref);
            let report = assessor.assess(exercise, source)?.report;
            // What is carried, and the cause that is named, can both depend on a hidden test.
            let is_faultless = report.score == report.max_score && report.additions.is_empty();
            let visible = match source {
                Some(source) if !is_faultless => {
                    by_tests_alone(&self.visible, exercise, source)?.tests
                }
                _ => report.tests.iter().filter(|test| !test.hidden).cloned().collect(),
            };
            Ok(Marked { report, visible })
        };
        exercises.into_iter().map(mark).collect()
    }
}

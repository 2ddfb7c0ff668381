//! Grades one exercise of one submission as a teacher would, so that each mistake costs once.

mod carry;
mod credits;
mod edit;
mod scheme;
mod set_aside;

pub use credits::{SLIPS, Slip};
pub use edit::{with_body, with_definition};
pub use scheme::Scheme;

use crate::course::Exercise;
use crate::engine::{Answer, Engine, Run};
use crate::report::ExerciseReport;
use crate::source::Source;
use anyhow::Result;
use std::collections::BTreeMap;

pub struct Assessor<'a> {
    pub engine: &'a Engine<'a>,
    schemes: BTreeMap<String, Scheme>,
}

pub struct Assessed {
    pub report: ExerciseReport,
    /// The run before any helper was replaced.
    pub run: Run,
}

impl<'a> Assessor<'a> {
    /// The engine has prepared the `exercises`.
    pub fn new(engine: &'a Engine<'a>, exercises: &[&Exercise]) -> Result<Assessor<'a>> {
        let scheme =
            |exercise: &&Exercise| Ok((exercise.name.clone(), Scheme::read(engine, exercise)?));
        Ok(Assessor { engine, schemes: exercises.iter().map(scheme).collect::<Result<_>>()? })
    }

    pub fn scheme(&self, exercise: &Exercise) -> &Scheme {
        &self.schemes[&exercise.name]
    }

    /// `None` stands for an exercise that was not handed in.
    pub fn assess(&self, exercise: &Exercise, source: Option<&Source>) -> Result<Assessed> {
        let Some(source) = source else {
            let graded = self.engine.grade(exercise, None)?;
            return Ok(Assessed { report: graded.report, run: graded.run });
        };
        self.assess_together(&[(exercise, source)]).remove(0)
    }

    /// Some answers of one student's, which the engine may build in one go.
    pub fn assess_together(&self, answers: &[Answer]) -> Vec<Result<Assessed>> {
        let runs = answers.iter().zip(self.engine.test_together(answers));
        runs.map(|(&answer, first)| self.assess_run(answer, first?)).collect()
    }

    fn assess_run(&self, (exercise, source): Answer, first: Run) -> Result<Assessed> {
        let (engine, scheme) = (self.engine, self.scheme(exercise));
        let (compiling, first) = set_aside::run(engine, exercise, source, first)?;
        let mut run = first.clone();
        let mut additions = Vec::new();
        if engine.course.marking.carry && first.errors.is_empty() {
            additions =
                carry::retest_callers(engine, exercise, scheme, source, &compiling, &mut run)?;
        }
        let graded = engine.graded(exercise, source, run);
        let mut report = ExerciseReport { additions, ..graded.report };
        if engine.course.marking.credits {
            credits::give(&mut report, &graded.run, scheme);
        }
        Ok(Assessed { report, run: first })
    }
}

/// The report that the tests alone give, once any function that does not compile is set aside.
pub fn by_tests_alone(
    engine: &Engine,
    exercise: &Exercise,
    source: &Source,
) -> Result<ExerciseReport> {
    let first = engine.test(exercise, source, |_| true, None)?;
    let (_, run) = set_aside::run(engine, exercise, source, first)?;
    Ok(engine.graded(exercise, source, run).report)
}

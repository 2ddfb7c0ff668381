//! Grades many submissions side by side.

use crate::assess::Assessor;
use crate::course::Exercise;
use crate::engine::{BrokenTests, Engine};
use crate::report::{ExerciseReport, TestReport};
use crate::source::Source;
use crate::submission::Submission;
use anyhow::{Error, Result, bail};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

/// For each exercise of one submission, its report or the reason why it has none.
pub type Results = Vec<Result<ExerciseReport, String>>;

/// The work that a class needs, as one job for each exercise of each submission.
pub struct Jobs<'a> {
    assessor: Assessor<'a>,
    engine: &'a Engine<'a>,
    jobs: Vec<(&'a Exercise, Option<&'a Source>)>,
    /// For each submission and exercise, the place of its job or the reason why it has none.
    places: Vec<Vec<Result<usize, &'a String>>>,
}

impl<'a> Jobs<'a> {
    pub fn new(engine: &'a Engine<'a>, submissions: &'a [Submission]) -> Result<Jobs<'a>> {
        let assessor = Assessor::new(engine, &engine.course.exercises.iter().collect::<Vec<_>>())?;
        let mut jobs = Vec::new();
        let mut known = HashMap::new();
        let mut place_of = |exercise: &'a Exercise, source: Option<&'a Source>| {
            // Equal sources, such as untouched stubs, are graded once.
            if let Some(&place) = known.get(&(&exercise.name, source)) {
                return place;
            }
            if engine.reuse_results {
                known.insert((&exercise.name, source), jobs.len());
            }
            jobs.push((exercise, source));
            jobs.len() - 1
        };
        let mut places = Vec::new();
        for submission in submissions {
            let Ok(work) = &submission.work else {
                places.push(Vec::new());
                continue;
            };
            let place = |exercise: &'a Exercise| match submission.unclear.get(&exercise.name) {
                Some(reason) => Err(reason),
                None => Ok(place_of(exercise, work.get(&exercise.name).map(Arc::as_ref))),
            };
            places.push(engine.course.exercises.iter().map(place).collect());
        }
        Ok(Jobs { assessor, engine, jobs, places })
    }

    pub fn count(&self) -> usize {
        self.jobs.len()
    }

    /// Calls `progress` after each job. It fails if the course is unfit to mark anybody.
    pub fn grade(&self, progress: impl Fn() + Sync) -> Result<Vec<Results>> {
        let unproved = self.prove_course()?;
        let distinct = Mutex::new(HashSet::new());
        let run = |&(exercise, source): &(&Exercise, Option<&Source>)| {
            let graded = match unproved.get(exercise.name.as_str()).filter(|_| source.is_some()) {
                Some(reason) => Err(reason.clone()),
                None => {
                    self.assessor.assess(exercise, source).map_err(|e| self.reason(exercise, &e))
                }
            };
            progress();
            graded.map(|graded| share_tests(graded.report, &distinct))
        };
        let results: Vec<_> = self.jobs.par_iter().with_max_len(1).map(run).collect();

        let result = |place: &Result<usize, &String>| {
            results[*place.as_ref().map_err(|why| (*why).clone())?].clone()
        };
        Ok(self.places.iter().map(|places| places.iter().map(result).collect()).collect())
    }

    /// The exercises whose solutions the machine kept from being graded, each with the reason.
    fn prove_course(&self) -> Result<HashMap<&'a str, String>> {
        let is_handed_in = |exercise: &&Exercise| {
            self.jobs.iter().any(|(other, source)| other.name == exercise.name && source.is_some())
        };
        let exercises: Vec<_> = self.engine.course.exercises.iter().filter(is_handed_in).collect();
        let proofs = exercises.par_iter().with_max_len(1).map(|e| self.engine.prove(e));
        let proofs: Vec<_> = proofs.collect();
        let mut unproved = HashMap::new();
        for (exercise, proof) in exercises.iter().zip(proofs) {
            let Err(error) = proof else { continue };
            if error.is::<BrokenTests>() {
                bail!(
                    "nothing was graded, because the tests of {} do not pass the course's own solution:\n\
                     {error:#}\nFix the test or the solution, or withdraw the test in the overrides",
                    exercise.name
                );
            }
            unproved.insert(exercise.name.as_str(), self.reason(exercise, &error));
        }
        Ok(unproved)
    }

    /// Why an exercise was not graded, in words that its student will read too.
    fn reason(&self, exercise: &Exercise, error: &Error) -> String {
        self.engine.hide_paths(&format!("{}: {error:#}", exercise.name))
    }
}

/// Keeps one copy of each distinct result, so that memory hardly grows with the class.
fn share_tests(
    mut report: ExerciseReport,
    distinct: &Mutex<HashSet<Arc<TestReport>>>,
) -> ExerciseReport {
    let mut distinct = distinct.lock().expect("no job panics while it holds the lock");
    for test in &mut report.tests {
        match distinct.get(test) {
            Some(same) => *test = same.clone(),
            None => drop(distinct.insert(test.clone())),
        }
    }
    report
}

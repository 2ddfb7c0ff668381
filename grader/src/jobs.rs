//! Grades many submissions side by side.

use crate::assess::{Assessed, Assessor};
use crate::course::Exercise;
use crate::engine::{BrokenTests, Engine};
use crate::report::{ExerciseReport, TestReport};
use crate::source::Source;
use crate::submission::Submission;
use anyhow::{Error, Result, bail};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};

/// For each exercise of one submission, its report or the reason why it has none.
pub type Results = Vec<Result<ExerciseReport, String>>;

/// The work that a class needs, as one job for each exercise of each submission.
pub struct Jobs<'a> {
    assessor: Assessor<'a>,
    engine: &'a Engine<'a>,
    jobs: Vec<(&'a Exercise, Option<&'a Source>)>,
    /// The places of the jobs, in batches: answers of one student that are built together.
    batches: Vec<Vec<usize>>,
    /// For each submission and exercise, the place of its job or the reason why it has none.
    places: Vec<Vec<Result<usize, &'a String>>>,
}

impl<'a> Jobs<'a> {
    pub fn new(engine: &'a Engine<'a>, submissions: &'a [Submission]) -> Result<Jobs<'a>> {
        let assessor = Assessor::new(engine, &engine.course.exercises.iter().collect::<Vec<_>>())?;
        let mut jobs = Vec::new();
        let mut known = HashMap::new();
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        let mut place_of = |student, exercise: &'a Exercise, source: Option<&'a Source>| {
            // Equal sources, such as untouched stubs, are graded once.
            if let Some(&place) = known.get(&(&exercise.name, source)) {
                return place;
            }
            if engine.reuse_results {
                known.insert((&exercise.name, source), jobs.len());
            }
            let joins = source.is_some_and(|source| engine.can_join(source));
            // The slowest come first, so that no core is left alone with one at the end.
            let batch = (Reverse(exercise.opt_level), student, (!joins).then_some(jobs.len()));
            batches.entry(batch).or_default().push(jobs.len());
            jobs.push((exercise, source));
            jobs.len() - 1
        };
        let mut places = Vec::new();
        for (student, submission) in submissions.iter().enumerate() {
            let Ok(work) = &submission.work else {
                places.push(Vec::new());
                continue;
            };
            let place = |exercise: &'a Exercise| match submission.unclear.get(&exercise.name) {
                Some(reason) => Err(reason),
                None => Ok(place_of(student, exercise, work.get(&exercise.name).map(Arc::as_ref))),
            };
            places.push(engine.course.exercises.iter().map(place).collect());
        }
        Ok(Jobs { assessor, engine, jobs, batches: batches.into_values().collect(), places })
    }

    pub fn count(&self) -> usize {
        self.jobs.len()
    }

    /// Calls `progress` after each job. It fails if the course is unfit to mark anybody.
    pub fn grade(&self, progress: impl Fn() + Sync) -> Result<Vec<Results>> {
        let unproved = self.prove_course()?;
        let distinct = Mutex::new(HashSet::new());
        let run = |batch: &Vec<usize>| {
            let graded = self.grade_batch(batch, &unproved).into_iter().inspect(|_| progress());
            graded
                .map(|(place, report)| (place, report.map(|r| share_tests(r, &distinct))))
                .collect::<Vec<_>>()
        };
        let results: HashMap<_, _> = self.batches.iter().par_bridge().flat_map_iter(run).collect();

        let result = |place: &Result<usize, &String>| {
            results[place.as_ref().map_err(|why| (*why).clone())?].clone()
        };
        Ok(self.places.iter().map(|places| places.iter().map(result).collect()).collect())
    }

    /// Each job's place, and its result.
    fn grade_batch(
        &self,
        batch: &[usize],
        unproved: &HashMap<&str, String>,
    ) -> Vec<(usize, Result<ExerciseReport, String>)> {
        let result = |place: usize, assessed: Result<Assessed>| {
            (place, assessed.map(|it| it.report).map_err(|e| self.reason(self.jobs[place].0, &e)))
        };
        let (mut results, mut due) = (Vec::new(), Vec::new());
        for &place in batch {
            let (exercise, source) = self.jobs[place];
            match (source, unproved.get(exercise.name.as_str())) {
                (None, _) => results.push(result(place, self.assessor.assess(exercise, None))),
                (Some(_), Some(reason)) => results.push((place, Err(reason.clone()))),
                (Some(source), None) => due.push((place, (exercise, source))),
            }
        }
        let (places, answers): (Vec<_>, Vec<_>) = due.into_iter().unzip();
        let assessed = places.into_iter().zip(self.assessor.assess_together(&answers));
        results.extend(assessed.map(|(place, assessed)| result(place, assessed)));
        results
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

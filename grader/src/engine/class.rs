//! Grades many submissions side by side.

use super::Engine;
use crate::course::Exercise;
use crate::report::{ExerciseReport, FORMAT, Report, SubmissionReport, TestReport};
use crate::source::{Source, Submission};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

/// The work that a class needs, as one job for each exercise of each submission.
pub struct Class<'a> {
    engine: &'a Engine<'a>,
    submissions: &'a [Submission],
    jobs: Vec<(&'a Exercise, Option<&'a Source>)>,
    /// For each submission, the places of its jobs.
    places: Vec<Vec<usize>>,
}

impl<'a> Class<'a> {
    pub fn new(engine: &'a Engine<'a>, submissions: &'a [Submission]) -> Class<'a> {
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
            let exercises = engine.course.exercises.iter();
            places
                .push(exercises.map(|e| place_of(e, work.get(&e.name).map(Arc::as_ref))).collect());
        }
        Class { engine, submissions, jobs, places }
    }

    pub fn job_count(&self) -> usize {
        self.jobs.len()
    }

    /// Calls `progress` after each job.
    pub fn grade(&self, progress: impl Fn() + Sync) -> Report {
        let distinct = Mutex::new(HashSet::new());
        let run = |&(exercise, source): &(&Exercise, Option<&Source>)| {
            let graded = self.engine.grade(exercise, source);
            progress();
            match graded {
                Ok(graded) => Ok(share_tests(graded.report, &distinct)),
                Err(error) => Err(format!("{}: {error:#}", exercise.name)),
            }
        };
        let results: Vec<_> = self.jobs.par_iter().with_max_len(1).map(run).collect();

        let course = self.engine.course;
        let report = |(submission, places): (&Submission, &Vec<usize>)| {
            let exercises: Result<Vec<ExerciseReport>, String> = match &submission.work {
                Ok(_) => places.iter().map(|&place| results[place].clone()).collect(),
                Err(reason) => Err(reason.clone()),
            };
            let score = exercises.as_ref().map(|all| all.iter().map(|e| e.score).sum::<u32>());
            SubmissionReport {
                student: submission.student.clone(),
                score: score.ok().map(Into::into),
                max_score: course.max_score(),
                error: exercises.as_ref().err().cloned(),
                notes: submission.notes.clone(),
                overrides: Vec::new(),
                exercises: exercises.unwrap_or_default(),
            }
        };
        let submissions = self.submissions.iter().zip(&self.places).map(report).collect();
        Report { format: FORMAT, course: course.title.clone(), submissions, gradebook: None }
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

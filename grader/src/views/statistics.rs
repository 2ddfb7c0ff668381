//! What a class's results say when they are taken together.

use crate::mark::Mark;
use crate::report::{ExerciseReport, Report, Status, TestReport};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub struct Summary {
    pub mean: Mark,
    pub median: Mark,
}

impl Summary {
    /// Leaves out those who were not graded. `None` if nobody was.
    pub fn of(report: &Report) -> Option<Summary> {
        let scores = report.submissions.iter().filter_map(|submission| submission.score);
        let mut points: Vec<_> = scores.map(Mark::points).collect();
        points.sort_by(f64::total_cmp);
        let count = points.len();
        let middle = points.get(count / 2)? + points[(count - 1) / 2];
        let mean = Mark::nearest(points.iter().sum::<f64>() / count as f64)?;
        Some(Summary { mean, median: Mark::nearest(middle / 2.0)? })
    }
}

/// The students in each tenth of the scale, by their place in the report. The last includes 100%.
pub fn distribution(report: &Report) -> [Vec<usize>; 10] {
    let mut tenths: [Vec<usize>; 10] = Default::default();
    for (student, submission) in report.submissions.iter().enumerate() {
        if let Some(score) = submission.score {
            let tenth = score.whole_percent_of(submission.max_score) / 10;
            tenths[tenth.min(9) as usize].push(student);
        }
    }
    tenths
}

pub struct HardTest<'a> {
    pub exercise: &'a str,
    pub test: &'a TestReport,
    pub tried: usize,
    pub failed: Vec<usize>,
}

/// For each function, the test that most students failed; its other tests would crowd the list.
/// Code that is missing or does not compile says nothing about one test, so it does not count.
pub fn hardest_tests(report: &Report) -> Vec<HardTest<'_>> {
    let mut tests = BTreeMap::new();
    for (student, exercise, test) in results(report) {
        if matches!(test.status, Status::NotAttempted | Status::NotCompiled) {
            continue;
        }
        let exercise = exercise.name.as_str();
        let fresh = || HardTest { exercise, test, tried: 0, failed: Vec::new() };
        let entry = tests.entry((exercise, &test.name)).or_insert_with(fresh);
        entry.tried += 1;
        if test.status != Status::Passed {
            entry.failed.push(student);
        }
    }
    let mut tests: Vec<_> = tests.into_values().filter(|test| !test.failed.is_empty()).collect();
    tests.sort_by_key(|test| (Reverse(test.failed.len()), test.tried));
    let mut functions = BTreeSet::new();
    tests.retain(|hard| functions.insert((hard.exercise, &hard.test.function)));
    tests
}

pub struct Diagnosis<'a> {
    pub exercise: &'a str,
    /// One student's wording of it.
    pub example: &'a str,
    pub section: Option<&'a str>,
    pub functions: BTreeSet<&'a str>,
    pub students: BTreeSet<usize>,
}

/// The causes that most students were told. A student counts once, however many tests it cost.
pub fn common_diagnoses(report: &Report) -> Vec<Diagnosis<'_>> {
    let mut causes = BTreeMap::new();
    for (student, exercise, test) in results(report) {
        let Some(example) = test.diagnosis.as_deref() else { continue };
        // A failure that follows from another one is nothing new to teach.
        if test.status == Status::NotAttempted || test.same_as.is_some() {
            continue;
        }
        let exercise = exercise.name.as_str();
        let cause = test.cause.as_deref().unwrap_or(example);
        let entry = causes.entry((exercise, cause)).or_insert_with(|| Diagnosis {
            exercise,
            example,
            section: test.section.as_deref(),
            functions: BTreeSet::new(),
            students: BTreeSet::new(),
        });
        entry.functions.insert(&test.function);
        entry.students.insert(student);
    }
    let mut causes: Vec<_> = causes.into_values().collect();
    causes.sort_by_key(|cause| Reverse(cause.students.len()));
    causes
}

fn results(report: &Report) -> impl Iterator<Item = (usize, &ExerciseReport, &TestReport)> {
    report.submissions.iter().enumerate().flat_map(|(student, submission)| {
        submission.exercises.iter().flat_map(move |exercise| {
            exercise.tests.iter().map(move |test| (student, exercise, test.as_ref()))
        })
    })
}

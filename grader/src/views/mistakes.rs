//! The class's mistakes, added up by section of the book and by test.

use super::statistics::has_run;
use crate::report::{ECHO, Report, Status, TestReport};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Students by their place in the report, each with the exercise and the test that show it first.
pub type Students<'a> = BTreeMap<usize, (&'a str, usize)>;

/// A section that students were sent to. A student counts once, however many mistakes lead there.
pub struct Lesson<'a> {
    pub section: &'a str,
    pub students: Students<'a>,
    /// The most common comes first.
    pub causes: Vec<Cause<'a>>,
}

pub struct Cause<'a> {
    pub exercise: &'a str,
    /// One student's wording of it. `None` stands for failures that no rule explains.
    pub example: Option<&'a str>,
    pub functions: BTreeSet<&'a str>,
    pub students: Students<'a>,
}

/// The section with the most students comes first.
pub fn lessons(report: &Report) -> Vec<Lesson<'_>> {
    let mut sections = BTreeMap::<_, (Students, BTreeMap<_, Cause>)>::new();
    for (student, place, test) in results(report).filter(|(.., test)| shows_a_mistake(test)) {
        let Some(section) = test.section.as_deref() else { continue };
        let (students, causes) = sections.entry(section).or_default();
        students.entry(student).or_insert(place);
        let (exercise, example) = (place.0, test.diagnosis.as_deref());
        let fresh =
            || Cause { exercise, example, functions: BTreeSet::new(), students: Students::new() };
        let cause =
            causes.entry((exercise, test.cause.as_deref().or(example))).or_insert_with(fresh);
        cause.functions.insert(&test.function);
        cause.students.entry(student).or_insert(place);
    }
    let mut lessons = Vec::new();
    for (section, (students, causes)) in sections {
        let mut causes: Vec<_> = causes.into_values().collect();
        causes.sort_by_key(|cause| Reverse(cause.students.len()));
        lessons.push(Lesson { section, students, causes });
    }
    lessons.sort_by_key(|lesson| Reverse(lesson.students.len()));
    lessons
}

pub struct HardTest<'a> {
    pub exercise: &'a str,
    pub test: &'a TestReport,
    pub tried: usize,
    /// Those whose mistake this test is the first to show.
    pub failed: Students<'a>,
    /// How many more failed it through a mistake that another test shows.
    pub followed: usize,
}

/// For each function, the test that caught most students; its other tests would crowd the list.
/// A carried test counts as it went with the course's helper, which is how the caller itself does.
pub fn hardest_tests(report: &Report) -> Vec<HardTest<'_>> {
    let mut tests = BTreeMap::new();
    for (student, place, test) in results(report).filter(|(.., test)| has_run(test.status)) {
        let exercise = place.0;
        let fresh = || HardTest { exercise, test, tried: 0, failed: Students::new(), followed: 0 };
        let entry = tests.entry((exercise, &test.name)).or_insert_with(fresh);
        entry.tried += 1;
        if shows_a_mistake(test) {
            entry.failed.insert(student, place);
        } else if test.status != Status::Passed {
            entry.followed += 1;
        }
    }
    let mut tests: Vec<_> = tests.into_values().filter(|test| !test.failed.is_empty()).collect();
    tests.sort_by_key(|test| (Reverse(test.failed.len()), test.tried));
    let mut functions = BTreeSet::new();
    tests.retain(|hard| functions.insert((hard.exercise, &hard.test.function)));
    tests
}

/// A failure that follows from another is nothing new to teach, and nor is code that never ran.
fn shows_a_mistake(test: &TestReport) -> bool {
    let follows = test.same_as.is_some() || test.cause.as_deref() == Some(ECHO);
    has_run(test.status) && test.status != Status::Passed && !follows
}

fn results(report: &Report) -> impl Iterator<Item = (usize, (&str, usize), &TestReport)> {
    report.submissions.iter().enumerate().flat_map(|(student, submission)| {
        submission.exercises.iter().flat_map(move |exercise| {
            let tests = exercise.tests.iter().enumerate();
            tests.map(move |(index, test)| (student, (exercise.name.as_str(), index), &**test))
        })
    })
}

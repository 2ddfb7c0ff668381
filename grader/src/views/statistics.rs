//! What a class's results say when they are taken together.

use crate::course::{Course, Exercise};
use crate::mark::Mark;
use crate::report::{ExerciseReport, Report, Status};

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

/// How far a student got with an exercise. Only a try says how hard the exercise is.
#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    Tried,
    NotCompiled,
    NotStarted,
    NotHandedIn,
    NotGraded,
}

impl Attempt {
    pub const ALL: [Attempt; 5] = {
        use Attempt::*;
        [Tried, NotCompiled, NotStarted, NotHandedIn, NotGraded]
    };

    pub fn of(result: Option<&ExerciseReport>) -> Attempt {
        let Some(result @ ExerciseReport { tests, .. }) = result else { return Attempt::NotGraded };
        if tests.iter().any(|test| has_run(test.status)) {
            Attempt::Tried
        } else if tests.iter().any(|test| test.status == Status::NotCompiled) {
            Attempt::NotCompiled
        } else if result.is_absent() {
            Attempt::NotHandedIn
        } else {
            Attempt::NotStarted
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Attempt::Tried => "tried",
            Attempt::NotCompiled => "not compiled",
            Attempt::NotStarted => "not started",
            Attempt::NotHandedIn => "not handed in",
            Attempt::NotGraded => "not graded",
        }
    }
}

/// Whether a test with this status put the student's own work to the test.
pub fn has_run(status: Status) -> bool {
    !matches!(status, Status::NotAttempted | Status::NotCompiled | Status::Skipped)
}

/// How the class did in one exercise.
pub struct Turnout<'a> {
    pub exercise: &'a Exercise,
    /// The students in each state that anybody is in.
    pub attempts: Vec<(Attempt, Vec<usize>)>,
    pub tried: usize,
    /// The points of those who tried. `None` if nobody did.
    pub mean: Option<f64>,
}

pub fn turnouts<'a>(course: &'a Course, report: &Report) -> Vec<Turnout<'a>> {
    let turnout = |exercise: &'a Exercise| {
        let mut attempts = Attempt::ALL.map(|attempt| (attempt, Vec::new())).to_vec();
        let (mut tried, mut points) = (0, 0.0);
        for (student, submission) in report.submissions.iter().enumerate() {
            let result = submission.exercise(&exercise.name);
            let attempt = Attempt::of(result);
            attempts[attempt as usize].1.push(student);
            if let (Attempt::Tried, Some(result)) = (attempt, result) {
                tried += 1;
                points += f64::from(result.score);
            }
        }
        attempts.retain(|(_, students)| !students.is_empty());
        Turnout { exercise, attempts, tried, mean: (tried > 0).then(|| points / tried as f64) }
    };
    course.exercises.iter().map(turnout).collect()
}

impl Turnout<'_> {
    /// Rounded down, so that the maximum means that everybody has it.
    pub fn mean_in_words(&self) -> String {
        self.mean.map_or("no mean".to_owned(), |mean| {
            format!("{} / {}", (mean * 10.0 + 1e-9).floor() / 10.0, self.exercise.max_score())
        })
    }
}

/// The exercise in which those who tried did worst, if there are several to compare.
pub fn weakest<'a>(turnouts: &'a [Turnout<'a>]) -> Option<&'a Turnout<'a>> {
    let share = |one: &'a Turnout| Some((one.mean? / f64::from(one.exercise.max_score()), one));
    let shares: Vec<_> = turnouts.iter().filter_map(share).collect();
    let &(share, weakest) = shares.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    (shares.len() > 1 && share < 1.0).then_some(weakest)
}

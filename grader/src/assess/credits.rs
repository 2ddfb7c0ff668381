//! A small slip keeps most of its function, if it answers just as a catalogued mistake does.

use super::scheme::Scheme;
use crate::engine::Run;
use crate::report::{ExerciseReport, Status};
use grader_core::results::{Addition, AdditionKind};
use kit::Fingerprint;
use std::collections::{BTreeMap, BTreeSet};

/// Beside `hidden.rs`.
pub const SLIPS: &str = "slips.txt";

/// What one catalogued mistake answers, on every input of each function that it spoils.
pub struct Slip {
    pub cause: String,
    /// The functions that it may lie in. The others only call one of those.
    homes: Vec<String>,
    answers: BTreeMap<String, Fingerprint>,
}

impl Slip {
    pub fn of(cause: &str, homes: &[String], run: &Run) -> Option<Slip> {
        let answers = all_answers(run);
        let has_home = homes.iter().any(|home| answers.contains_key(home));
        has_home.then(|| Slip { cause: cause.into(), homes: homes.to_vec(), answers })
    }

    /// As a line of `SLIPS`.
    pub fn line(&self) -> String {
        let answers = self.answers.iter().map(|(function, all)| format!(" {function}={all:x}"));
        format!("{} {}{}", self.cause, self.homes.join(","), answers.collect::<String>())
    }

    pub fn read(line: &str) -> Option<Slip> {
        let mut words = line.split(' ').filter(|_| !line.starts_with('#'));
        let (cause, homes) =
            (words.next()?.into(), words.next()?.split(',').map(Into::into).collect());
        let answer = |word: &str| {
            let (function, digits) = word.split_once('=')?;
            Some((function.into(), u64::from_str_radix(digits, 16).ok()?))
        };
        Some(Slip { cause, homes, answers: words.map(answer).collect::<Option<_>>()? })
    }

    /// The function in which `answers` show this slip, if it accounts for those of `function`.
    fn home_for<'a>(
        &'a self,
        function: &'a String,
        answers: &BTreeMap<String, Fingerprint>,
    ) -> Option<&'a String> {
        let agrees = |name: &String| {
            answers.get(name).is_some_and(|all| self.answers.get(name) == Some(all))
        };
        let home = if self.homes.contains(function) { function } else { &self.homes[0] };
        (agrees(function) && agrees(home)).then_some(home)
    }
}

/// For each failing function that was tried on all its inputs, the fingerprint of its answers.
/// One that always gives the same answer is left out: a constant is no slip.
fn all_answers(run: &Run) -> BTreeMap<String, Fingerprint> {
    let mut failures = BTreeMap::<_, Vec<_>>::new();
    for outcome in run.outcomes.iter().filter(|outcome| outcome.status != Status::Passed) {
        failures.entry(&outcome.test.function).or_default().push(outcome);
    }
    let sum_up = |(function, failures): (&String, Vec<&kit::protocol::Outcome>)| {
        let (mut tests, mut samples) = (Vec::new(), BTreeSet::<&Fingerprint>::new());
        for outcome in failures {
            let finding = outcome.finding.as_ref()?;
            tests.push((outcome.test.name.clone(), finding.all_answers?));
            samples.extend(&finding.samples);
        }
        (samples.len() > 1).then(|| (function.clone(), kit::fingerprint(&tests)))
    };
    failures.into_iter().filter_map(sum_up).collect()
}

/// Raises each function that answers as a credited mistake does to that share of its points.
pub fn give(report: &mut ExerciseReport, run: &Run, scheme: &Scheme) {
    let answers = all_answers(run);
    let is_whole = |function: &&String| {
        report
            .tests
            .iter()
            .all(|test| test.function != **function || test.status != Status::NotCompiled)
    };
    let mut credits = Vec::new();
    for function in answers.keys().filter(is_whole) {
        let alike = scheme.slips.iter().filter_map(|slip| {
            let percent =
                scheme.credits.get(slip.cause.as_str()).map_or(0, |credit| *credit.get_ref());
            Some((percent, slip.home_for(function, &answers)?))
        });
        // Mistakes that answer alike cannot be told apart, so the least of their credits counts.
        let Some((percent, home)) = alike.min() else { continue };
        let (earned, most) = report.points_of(function);
        let slip = match home == function {
            true => "the known mistake that is explained below".to_owned(),
            false => format!("the known mistake in `{home}`"),
        };
        credits.push(Addition {
            kind: AdditionKind::Credit,
            function: function.clone(),
            points: (most * percent / 100).saturating_sub(earned),
            reason: format!(
                "Its answers are exactly those of {slip}, so it keeps {percent}% of its points."
            ),
        });
    }
    report.additions.extend(credits.into_iter().filter(|credit| credit.points > 0));
    report.add_up();
}

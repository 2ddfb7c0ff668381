//! What the course says that an answer should get, checked by grading it.

use crate::engine::Run;
use crate::report::{ECHO, ExerciseReport, Status, TestReport};
use crate::source::Source;
use crate::text::count;
use std::collections::BTreeSet;

/// Feedback should fit a screen: about 25 lines, and a little for a difference and a cause that wraps.
const MAX_FEEDBACK_LINES: usize = 30;

pub struct Claim {
    /// Where the answer is written, and what it is.
    pub origin: String,
    pub source: Source,
    pub expect: Expect,
}

pub enum Expect {
    Stub,
    Solution,
    /// Another correct solution.
    FullMarks,
    /// Constant or memorised answers.
    AQuarterAtMost,
    /// The same, for made-up constants, which not every function's type has.
    Constants,
    /// Only this helper loses points, as its callers are carried.
    CostsOnce {
        helper: String,
    },
    /// It loses points, `cause` is found in the first of `functions`, and no cause but those in `also` is found.
    Diagnosis {
        functions: Vec<String>,
        cause: String,
        also: Vec<String>,
    },
}

/// What an exercise's catalogue holds, in words.
pub fn summary(claims: &[Claim]) -> String {
    let number = |kind: fn(&Expect) -> bool| claims.iter().filter(|c| kind(&c.expect)).count();
    format!(
        "{}, {}, {} memorised",
        count(number(|expect| matches!(expect, Expect::Diagnosis { .. })), "mistake"),
        count(number(|expect| matches!(expect, Expect::FullMarks)), "other solution"),
        number(|expect| matches!(expect, Expect::AQuarterAtMost)),
    )
}

impl Claim {
    pub fn problem(&self, report: &ExerciseReport) -> Option<String> {
        self.judge(report).map(|problem| format!("{} {problem}", self.origin))
    }

    /// A signature hides a rule from this very mistake, but not from the many that are like it.
    pub fn false_rules(&self, run: &Run, rules: &BTreeSet<&String>) -> Vec<String> {
        let Expect::Diagnosis { functions, cause, also } = &self.expect else { return Vec::new() };
        let own = run.outcomes.iter().filter(|outcome| functions.contains(&outcome.test.function));
        let found =
            own.filter_map(|one| Some((&one.finding.as_ref()?.cause.as_ref()?.name, &one.test)));
        let mut settled: BTreeSet<_> = also.iter().chain([cause]).collect();
        let advice = "narrow the rule or, if it is true too, list it under `also`";
        found
            .filter(|(name, _)| rules.contains(name) && settled.insert(name))
            .map(|(rule, test)| {
                format!("{} fits the rule {rule} in \"{}\"; {advice}", self.origin, test.title())
            })
            .collect()
    }

    fn judge(&self, report: &ExerciseReport) -> Option<String> {
        let marks = format!("{} of {}", report.score, report.max_score);
        let first = |is: &dyn Fn(&TestReport) -> bool| report.tests.iter().find(|test| is(test));
        let show = |test: &TestReport| format!("\"{}\"\n{}", test.name, test.feedback);
        let must_compile = !matches!(self.expect, Expect::Constants);
        if let Some(test) = first(&|test| must_compile && test.status == Status::NotCompiled) {
            return Some(format!("does not compile\n{}", test.feedback));
        }
        if let Some(test) = first(&|test| test.feedback.lines().count() > MAX_FEEDBACK_LINES) {
            return Some(format!(
                "gets over {MAX_FEEDBACK_LINES} lines of feedback in {}",
                show(test)
            ));
        }
        match &self.expect {
            Expect::Stub => first(&|test| test.status != Status::NotAttempted)
                .map(|test| format!("should read \"not started\" in {}", show(test))),
            Expect::Solution | Expect::FullMarks => first(&|test| test.status != Status::Passed)
                .map(|test| format!("gets {marks}, and fails {}", show(test))),
            Expect::CostsOnce { helper } => {
                first(&|test| test.score == 0 && test.function != *helper)
                    .map(|test| format!("is not carried in {}", show(test)))
            }
            Expect::AQuarterAtMost | Expect::Constants => (4 * report.score > report.max_score)
                .then(|| {
                    let passed = report.tests.iter().filter(|test| test.status == Status::Passed);
                    let names: Vec<_> = passed.map(|test| test.name.as_str()).collect();
                    format!(
                        "gets {marks}, which is over a quarter; it passes\n{}",
                        names.join("\n")
                    )
                }),
            Expect::Diagnosis { functions, cause, also } => {
                let function = &functions[0];
                let of_function = |test: &TestReport| test.function == *function;
                let (points, most) = report.points_of(function);
                let Some(failed) =
                    first(&|test| of_function(test) && test.score == 0).filter(|_| points < most)
                else {
                    return Some(format!("loses no points in `{function}`"));
                };
                let unexpected =
                    |found: &String| found != cause && found != ECHO && !also.contains(found);
                if let Some(test) = first(&|test| test.cause.as_ref().is_some_and(unexpected)) {
                    let found = test.cause.as_deref().unwrap_or_default();
                    return Some(format!("is diagnosed as {found} in {}", show(test)));
                }
                let found = first(&|test| of_function(test) && test.cause.as_ref() == Some(cause));
                found.is_none().then(|| format!("is not diagnosed as {cause} in {}", show(failed)))
            }
        }
    }
}

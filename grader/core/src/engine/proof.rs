//! Before tests mark anybody, they must give the course's own solution full marks.

use super::Engine;
use super::exercise::BrokenTests;
use crate::course::Exercise;
use crate::results::{Status, TestReport};
use crate::source::Source;
use anyhow::{Context, Result, bail};
use std::sync::Arc;

impl Engine<'_> {
    /// Fails with `BrokenTests` if the course is at fault, and in another way if the machine is.
    pub fn prove(&self, exercise: &Exercise) -> Result<()> {
        let source = Source::read(&self.course.solution_folder(exercise).join("src"))
            .context(BrokenTests("the solution cannot be read".into()))?;
        let withdrawn = self.withdrawn_from(exercise);
        let orders = self.orders(exercise, |_| true, withdrawn);
        // It is the course's own, like a build, so `--no-cache` keeps it.
        let entry = self.cache.builds().join(self.key(exercise, &source, &orders, None));
        if self.cache.load::<()>(&entry).is_some() {
            return Ok(());
        }

        let run = self.run(exercise, &source, orders, None)?;
        let report = self.graded(exercise, &source, run).report;
        let loses_points = |test: &&Arc<TestReport>| {
            test.status != Status::Passed && !withdrawn.contains(&test.name.replace(' ', "_"))
        };
        if let Some(test) = report.tests.iter().find(loses_points) {
            let (marks, name) =
                (format!("{} of {}", report.score, report.max_score), &exercise.name);
            bail!(BrokenTests(format!(
                "the solution of {name} gets {marks} points, and fails \"{}\":\n{}",
                test.name, test.feedback
            )));
        }
        let _ = self.cache.store(&entry, &());
        Ok(())
    }
}

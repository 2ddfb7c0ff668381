//! Keeps an exercise's sentences, rules and catalogue in step.

use super::claim::{Claim, Expect};
use crate::assess::Assessed;
use crate::course::{Exercise, TomlFile};
use crate::engine::Engine;
use anyhow::Result;
use kit::feedback::{CAUSES, Catalogue, read_causes};
use std::collections::BTreeSet;

pub fn problems(
    engine: &Engine,
    exercise: &Exercise,
    graded: &[(&Claim, Assessed)],
) -> Result<Vec<String>> {
    let outcomes = || graded.iter().flat_map(|(_, graded)| &graded.run.outcomes);
    let rules: BTreeSet<_> = outcomes().flat_map(|outcome| &outcome.rules).collect();
    let causes = outcomes().filter_map(|outcome| outcome.finding.as_ref()?.cause.as_ref());
    let found: BTreeSet<_> =
        causes.filter(|cause| cause.sentence.is_empty()).map(|cause| &cause.name).collect();
    let file = TomlFile::read_if_there(&exercise.folder.join(CAUSES))?;
    let mut problems = Vec::new();
    let mut report =
        |at: usize, cause: String| problems.push(file.mistake(at..at, cause).to_string());

    for rule in rules.difference(&found) {
        report(
            0,
            format!(
                "no answer in the catalogue triggers the rule {rule}; add one, or remove the rule"
            ),
        );
    }
    let known = &engine.catalogue(exercise).causes;
    for name in rules.union(&found).filter(|name| !known.contains_key(**name)) {
        report(0, format!("the cause {name} has no sentence"));
    }
    let general = Catalogue::new("", "").unwrap_or_default().causes;
    let is_catalogued = |name: &String| {
        graded.iter().any(
            |(claim, _)| matches!(&claim.expect, Expect::Diagnosis { cause, .. } if cause == name),
        )
    };
    for (at, cause) in read_causes(&file.text).unwrap_or_default() {
        let name = &cause.name;
        if !is_catalogued(name)
            && !found.contains(name)
            && !rules.contains(name)
            && !general.contains_key(name)
        {
            report(at, format!("no mistake and no rule has the cause {name}"));
        }
    }
    for (claim, graded) in graded {
        problems.extend(claim.false_rules(&graded.run, &rules));
    }
    Ok(problems)
}

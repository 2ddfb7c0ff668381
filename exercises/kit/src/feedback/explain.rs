//! Words how each test went, so that each mistake is told once, where it is made.

use super::calls::Calls;
use super::known::Catalogue;
use super::{layout, stuck_at};
use crate::protocol::{Cause, Outcome, Status, title};
use std::collections::BTreeMap;

/// The cause of a failure that comes from calling another of the student's functions.
pub const ECHO: &str = "calls-failing-function";

/// All that the feedback draws on, beside the outcomes.
pub struct Context<'a> {
    /// The exercise's folder, such as `02_queens`.
    pub folder: &'a str,
    pub chapter: &'a str,
    pub catalogue: &'a Catalogue,
    /// The student's files, by their paths under `src`.
    pub source: &'a BTreeMap<String, Vec<u8>>,
    /// For each function, those of the student's that the course's own stood in for in its tests.
    pub replaced: &'a BTreeMap<String, Vec<String>>,
}

pub struct Explained<'a> {
    pub outcome: &'a Outcome,
    pub cause: Option<Cause>,
    pub section: Option<String>,
    /// The name of the earlier test whose feedback explains this one too.
    pub same_as: Option<&'a str>,
    pub feedback: String,
}

pub fn explain<'a>(outcomes: &'a [Outcome], context: &Context) -> Vec<Explained<'a>> {
    let has_failure = outcomes.iter().any(|outcome| outcome.finding.is_some());
    let calls = if has_failure { Calls::read(context.source) } else { Calls::default() };
    let causes: Vec<_> = outcomes.iter().map(|o| context.catalogue.cause(o, outcomes)).collect();

    let mut explained: Vec<Explained> = Vec::new();
    for (index, outcome) in outcomes.iter().enumerate() {
        let root = root_of(outcome, outcomes, &calls, context);
        let cause = match root {
            Some(root) => echo((outcome, &causes[index]), (&outcomes[root], &causes[root])),
            None => causes[index].clone(),
        };
        let mut new =
            Explained { outcome, cause, section: None, same_as: None, feedback: String::new() };
        let teller = match (root, &outcome.cut_short_by) {
            (_, Some(name)) => explained.iter().find(|other| other.outcome.test.name == *name),
            (Some(root), _) if root < index => Some(&explained[root]),
            _ => explained.iter().find(|other| other.covers(&new)),
        };
        new.same_as = teller.map(|teller| teller.same_as.unwrap_or(&teller.outcome.test.name));
        new.write(context);
        explained.push(new);
    }
    explained
}

impl Explained<'_> {
    /// Whether the feedback on this failure tells all that there is to tell about `later`.
    fn covers(&self, later: &Explained) -> bool {
        let (own, other) = (self.outcome, later.outcome);
        let same_function = own.test.function == other.test.function;
        match (&self.cause, &later.cause) {
            _ if own.finding.is_none() || other.finding.is_none() => false,
            _ if place(own).is_some() && place(other).is_some() => place(own) == place(other),
            // Two functions can share a mistake, but two that hang may each have their own.
            (Some(old), Some(new)) => {
                old.name == new.name && (same_function || other.status == Status::Failed)
            }
            (_, None) => same_function && own.status == other.status,
            (None, Some(_)) => false,
        }
    }

    fn write(&mut self, context: &Context) {
        let Outcome { test, status, finding, cut_short_by, .. } = self.outcome;
        let function = &test.function;
        let Some(finding) = finding else {
            self.feedback = match (status, cut_short_by) {
                (_, Some(easier)) => {
                    format!("Stopped early: `{function}` ran out of time in \"{}\".", title(easier))
                }
                (Status::Skipped, None) => "This test is withdrawn, and gave no result.".into(),
                _ => String::new(),
            };
            return;
        };
        let sections = self.cause.iter().map(|cause| &cause.section).chain([&finding.section]);
        let section = sections.map(String::as_str).find(|section| !section.is_empty());
        let section = section.unwrap_or(context.chapter);
        let source_line = |(file, line): &(String, u32)| {
            let text = String::from_utf8_lossy(context.source.get(file)?);
            Some(text.lines().nth(line.checked_sub(1)? as usize)?.trim().to_owned())
        };
        let stuck = finding.stuck.as_ref().and_then(|stuck| stuck_at::place(stuck, context.source));
        let place = finding.place.as_ref().or(stuck.as_ref());
        let failure = layout::Failure {
            finding,
            cause: self.cause.as_ref(),
            section,
            place: place
                .map(|(file, line)| format!("{}/src/{file}:{line}", context.folder))
                .unwrap_or_default(),
            line: place.and_then(source_line).unwrap_or_default(),
        };
        self.feedback = match status {
            Status::NotAttempted => failure.not_started(function),
            _ => failure.tell(self.same_as.map(title).as_deref()),
        };
        self.section = Some(section.to_owned());
    }
}

fn place(outcome: &Outcome) -> Option<&(String, u32)> {
    outcome.finding.as_ref()?.place.as_ref()
}

/// The failure of a function that this one calls, if that could account for this failure.
fn root_of(
    outcome: &Outcome,
    outcomes: &[Outcome],
    calls: &Calls,
    context: &Context,
) -> Option<usize> {
    let caller = &outcome.test.function;
    outcome.finding.as_ref().filter(|_| outcome.status != Status::NotAttempted)?;
    outcomes.iter().position(|other| {
        let callee = &other.test.function;
        // A wrong value can lead anywhere, but a call that does not return ends its caller alike.
        let is_alike = other.status == outcome.status && place(other) == place(outcome);
        other.finding.is_some()
            && (other.status == Status::Failed || is_alike)
            && callee != caller
            && !context.replaced.get(caller).is_some_and(|helpers| helpers.contains(callee))
            && calls.reaches(caller, callee)
            && !calls.reaches(callee, caller)
    })
}

/// The cause of a caller's failure. Its own diagnosis took the callee for right, so that cannot
/// be trusted.
fn echo(caller: (&Outcome, &Option<Cause>), callee: (&Outcome, &Option<Cause>)) -> Option<Cause> {
    let same_place = place(caller.0).is_some() && place(caller.0) == place(callee.0);
    if same_place || (caller.1.is_some() && caller.1 == callee.1) {
        return callee.1.clone();
    }
    let function = &callee.0.test.function;
    let sentence = format!("It calls `{function}`, which fails its own tests: fix that first.");
    Some(Cause { name: ECHO.into(), section: String::new(), sentence })
}

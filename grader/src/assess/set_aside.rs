//! A compile error costs its function: that body is taken out, and the rest is graded.

use super::edit;
use crate::course::Exercise;
use crate::engine::{Engine, Flaw, Missing, Run};
use crate::report::Status;
use crate::source::Source;
use anyhow::Result;
use kit::rust::Code;
use std::collections::BTreeMap;
use std::ops::Range;

/// The compiler reports errors in stages: syntax, names, types, borrowing. Each needs a round.
const ROUNDS: usize = 8;
/// A call that gets here reads as not started, at the line of the body's opening brace.
const EMPTY_BODY: &str = "{ ::core::unimplemented!() }";

/// A source that compiles, as far as setting functions aside can make it.
pub struct Compiling {
    pub source: Source,
    /// Why each body was set aside, by its file and line.
    reasons: BTreeMap<(String, u32), Missing>,
}

/// `first` is the run of `source` as it was written.
pub fn run(
    engine: &Engine,
    exercise: &Exercise,
    source: &Source,
    first: Run,
) -> Result<(Compiling, Run)> {
    let whole = || Compiling { source: source.clone(), reasons: BTreeMap::new() };
    let (mut compiling, mut errors) = (whole(), first.errors.clone());
    for _ in 0..ROUNDS {
        if errors.is_empty() || !engine.course.marking.set_aside || !compiling.set_aside(&errors) {
            break;
        }
        let mut run = engine.test(exercise, &compiling.source, |_| true, None)?;
        if !run.outcomes.is_empty() {
            compiling.blame(&mut run);
            return Ok((compiling, run));
        }
        errors = run.errors;
    }
    // There was no need, or nothing can be saved.
    Ok((whole(), first))
}

impl Compiling {
    /// Empties each body that holds one of the `errors`, and says whether there was any.
    fn set_aside(&mut self, errors: &[Flaw]) -> bool {
        let before = self.source.clone();
        for (file, text) in edit::texts(&before) {
            let own: Vec<_> = errors.iter().filter(|error| error.file == file).collect();
            // From the end, so that each change leaves the places of the others as they are.
            for (name, start, body) in outermost_bodies(text).into_iter().rev() {
                // A body that returns nothing is reported at the return type.
                let whole = start..body.end;
                let Some(error) = own.iter().find(|error| whole.contains(&error.offset)) else {
                    continue;
                };
                let message = error.why.feedback.split_once('\n').unwrap_or_default().1;
                let feedback = format!("`{name}` does not compile, so it was left out.\n{message}");
                let line = text[..body.start].matches('\n').count() as u32 + 1;
                let reason = Missing { feedback, ..error.why.clone() };
                self.reasons.entry((file.to_owned(), line)).or_insert(reason);
                edit::replace(&mut self.source, file, body, EMPTY_BODY);
            }
        }
        self.source != before
    }

    /// Gives the compiler's message to each test that reached a body that was set aside.
    pub fn blame(&self, run: &mut Run) {
        run.outcomes.retain(|outcome| {
            let place = outcome.finding.as_ref().and_then(|finding| finding.place.as_ref());
            let place = place.filter(|_| outcome.status == Status::NotAttempted);
            let reason = place.and_then(|place| self.reasons.get(place));
            run.missing.extend(reason.map(|reason| (outcome.test.name.clone(), reason.clone())));
            reason.is_none()
        });
    }
}

/// The name, its place and the body of each function that lies in no other.
fn outermost_bodies(text: &str) -> Vec<(String, usize, Range<usize>)> {
    let mut bodies: Vec<(String, usize, Range<usize>)> = Vec::new();
    let code = Code::new(text);
    for function in code.functions() {
        if bodies.last().is_none_or(|(.., last)| last.end <= function.offset) {
            // Past a brace that is never closed, no body can be told from the next.
            let Some(body) = function.braces().or(function.body().is_empty().then_some(0..0))
            else {
                break;
            };
            bodies.extend(
                (!body.is_empty()).then(|| (function.name.to_owned(), function.offset, body)),
            );
        }
    }
    bodies
}

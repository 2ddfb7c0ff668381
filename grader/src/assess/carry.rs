//! A mistake costs once: the callers of a wrong helper are tested again with the course's own.
//!
//! The course's helper is never put in the student's library, where a macro or an `include_str!`
//! could read it. It stays in the worker, behind a pointer whose name no answer can know.

use super::edit::{self, with_definition};
use super::scheme::{Helper, Scheme};
use super::set_aside::Compiling;
use crate::cache::fingerprint;
use crate::course::Exercise;
use crate::engine::{Engine, Loan, Run};
use crate::report::Status;
use crate::source::Source;
use anyhow::Result;
use grader_core::results::{Addition, AdditionKind};
use kit::protocol::Test;
use kit::rust::Code;
use std::collections::BTreeMap;

/// All that a body can say and still work nothing out.
const IDLE_WORDS: &str = "let _ return as usize isize u32 u64 true false None Some Vec vec String new \
    default Default clone to_vec to_owned into todo unimplemented unreachable panic";

/// Puts in `run` what the callers then earn, and returns what that adds for each.
pub fn retest_callers(
    engine: &Engine,
    exercise: &Exercise,
    scheme: &Scheme,
    written: &Source,
    compiling: &Compiling,
    run: &mut Run,
) -> Result<Vec<Addition>> {
    let plan = engine.plan(exercise);
    let points = |run: &Run, function: &str| -> u32 {
        let passed = run
            .outcomes
            .iter()
            .filter(|o| o.test.function == function && o.status == Status::Passed);
        passed.filter_map(|o| exercise.points(&o.test.name, o.test.is_hidden())).sum()
    };
    let passes = |run: &Run, test: &Test| {
        run.outcomes.iter().any(|o| o.test == *test && o.status == Status::Passed)
    };
    let fails = |run: &Run, function: &str| {
        plan.tests.iter().any(|t| t.function == function && !passes(run, t))
    };

    let is_started = |run: &Run, function: &str| {
        let mut own = run.outcomes.iter().filter(|o| o.test.function == function).peekable();
        own.peek().is_none() || own.any(|o| o.status != Status::NotAttempted)
    };

    let (mut source, mut code) = (compiling.source.clone(), String::new());
    let mut replaced = Vec::new();
    let mut gains = BTreeMap::<&str, u32>::new();
    for (index, helper) in &scheme.helpers {
        let name = &helper.function.name;
        // Only later functions of the lesson count, or two helpers could each pass on the other.
        let later = plan.functions[index + 1..].iter().map(|function| function.name.as_str());
        let callers: Vec<_> =
            later.filter(|function| fails(run, function) && is_started(run, function)).collect();
        let is_tried = |test: &Test| callers.contains(&test.function.as_str());
        if !fails(run, name) || callers.is_empty() || !is_attempted_and_used(written, name) {
            continue;
        }
        let library = scheme.solution(engine, exercise)?;
        let pointer =
            format!("course_{}", fingerprint([library.id.as_bytes(), &source.files["lib.rs"]]));
        if !stand_in(&mut source, helper, &pointer) {
            continue;
        }
        code += &pointer_to(helper, &pointer, &exercise.crate_name);
        replaced.push(name.clone());

        let loan = Loan { library, code: code.clone() };
        let mut again = engine.test(exercise, &source, is_tried, Some(&loan))?;
        // Only what was run is taken, so that no message of the compiler's can tell of our code.
        again.missing.clear();
        compiling.blame(&mut again);
        for caller in callers {
            let is_own = |test: &Test| test.function == caller;
            let was_run = |test: &Test| {
                again.missing.contains_key(&test.name)
                    || again.outcomes.iter().any(|o| o.test == *test)
            };
            let gain = points(&again, caller).checked_sub(points(run, caller));
            let Some(gain) = gain.filter(|_| plan.tests.iter().filter(|t| is_own(t)).all(was_run))
            else {
                continue;
            };
            *gains.entry(caller).or_default() += gain;
            take_tests(run, &again, &plan.tests, is_own);
            run.replaced.insert(caller.to_owned(), replaced.clone());
        }
    }

    gains.retain(|_, points| *points > 0);
    let addition = |(function, points): (&str, u32)| {
        let helpers = run.replaced[function].join("` and `");
        let reason = format!(
            "It was tested again with the course's `{helpers}` in place of yours, so that a mistake there costs once."
        );
        Addition { kind: AdditionKind::Carried, function: function.to_owned(), points, reason }
    };
    Ok(gains.into_iter().map(addition).collect())
}

/// Gives `run` the results that `again` has for the `chosen` tests, in the order of `all`.
fn take_tests(run: &mut Run, again: &Run, all: &[Test], chosen: impl Fn(&Test) -> bool) {
    run.outcomes.retain(|outcome| !chosen(&outcome.test));
    run.outcomes.extend(again.outcomes.iter().filter(|outcome| chosen(&outcome.test)).cloned());
    run.outcomes.sort_by_key(|outcome| all.iter().position(|test| *test == outcome.test));
    for Test { name, .. } in all.iter().filter(|test| chosen(test)) {
        run.missing.remove(name);
        run.missing.extend(again.missing.get(name).map(|why| (name.clone(), why.clone())));
    }
}

/// A helper that was left empty is no mistake, and wrappers around it must not earn its work.
fn is_attempted_and_used(source: &Source, name: &str) -> bool {
    let uses = |(_, text)| Code::new(text).words().filter(|word| *word == name).count();
    let is_attempted = with_definition(source, name, |_, function| {
        let signature = function.signature();
        let arguments = Code::new(&signature);
        let is_argument = |word: &str| arguments.has(&[word, ":"]);
        let words = || function.body().iter().filter_map(|token| token.word());
        let has_operator = function.body().iter().any(|token| "+-*/%<>^|".contains(token.text));
        let is_idle =
            |word| is_argument(word) || IDLE_WORDS.split_whitespace().any(|idle| idle == word);
        Some(
            !function.is_todo()
                && words().any(is_argument)
                && (has_operator || !words().all(is_idle)),
        )
    });
    is_attempted == Some(true) && edit::texts(source).map(uses).sum::<usize>() > 1
}

/// Makes the student's helper call through `pointer`, and says whether it was found.
fn stand_in(source: &mut Source, helper: &Helper, pointer: &str) -> bool {
    let Helper { function, call } = helper;
    let place = with_definition(source, &function.name, |file, found| {
        Some((file.to_owned(), found.offset..found.braces()?.end))
    });
    let Some((file, range)) = place else { return false };
    let signature = function.signature.split_once("fn ").unwrap_or_default().1;
    let body = format!(
        "unsafe extern \"Rust\" {{ safe static {pointer}: {}; }} let course = {pointer}; {call}",
        function.plain
    );
    edit::replace(source, &file, range, &format!("{signature} {{ {body} }}").replace('\n', " "));
    true
}

/// The worker's side of `stand_in`. In this module, the library's name means the solution.
fn pointer_to(Helper { function, .. }: &Helper, pointer: &str, crate_name: &str) -> String {
    format!(
        "mod of_{pointer} {{
             use solution as {crate_name};
             #[unsafe(no_mangle)]
             static {pointer}: {} = {};
         }}\n",
        function.plain, function.reach
    )
}

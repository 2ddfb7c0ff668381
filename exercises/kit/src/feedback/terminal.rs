//! What `cargo test` prints.

use super::explain::{Context, Explained, explain};
use super::files::Files;
use super::options::{self, Options};
use super::{layout, own_tests};
use crate::alone;
use crate::api::Api;
use crate::launch::Launch;
use crate::protocol::{Orders, Outcome, Status};
use crate::runner::{self, Test};
use crate::serve::Entry;
use crate::session::OurFault;
use crate::text::count;
use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::rc::Rc;

const GREEN: u8 = 32;
const RED: u8 = 31;
const YELLOW: u8 = 33;
const BOLD: u8 = 1;
/// The exit code of Rust's own test runner when a test fails.
const TESTS_FAILED: u8 = 101;
const DEBUGGER: &str = if cfg!(target_os = "linux") { "rust-gdb --args" } else { "rust-lldb --" };

pub fn run(api: &Api, tests: &[Test], entries: fn() -> Vec<Entry>) -> Result<ExitCode, OurFault> {
    let options = Options::read(env::args().skip(1));
    let given_pass = run_given(api, tests, entries, &options)?;
    let own_pass = options.alone || options.debug || own_tests::run().map_err(of_machine)?;
    Ok(if given_pass && own_pass { ExitCode::SUCCESS } else { ExitCode::from(TESTS_FAILED) })
}

fn of_machine(error: io::Error) -> OurFault {
    OurFault::Machine(error.to_string())
}

/// Returns whether none of the course's tests failed.
fn run_given(
    api: &Api,
    tests: &[Test],
    entries: fn() -> Vec<Entry>,
    options: &Options,
) -> Result<bool, OurFault> {
    let paths: Vec<_> = tests.iter().map(options::path).collect();
    // None of these tests is ignored.
    let wanted = if options.ignored_only { Vec::new() } else { options.choose(&paths) };
    let chosen: Vec<_> = tests.iter().filter(|t| wanted.contains(&&options::path(t))).collect();
    if options.list {
        chosen.iter().for_each(|test| say(&format!("{}: test", options::path(test))));
        return Ok(true);
    }
    if chosen.is_empty() {
        let names: Vec<_> = api.functions.iter().map(|function| function.name).collect();
        say(&format!("No test matches among the given tests of {}, so none ran.", api.folder()));
        say(&format!("The functions here are {}.", names.join(", ")));
        // The filter may be meant for the student's own tests, or for another package's.
        return Ok(true);
    }

    let no_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    let by_default = io::stdout().is_terminal() && !no_colour && !is_dumb;
    let terminal =
        Terminal { colour: options.colour.unwrap_or(by_default), offers_rerun: !options.alone };
    let this_program = env::current_exe().map_err(of_machine)?;
    let launch = |show_output| {
        let mut launch = Launch::new(vec![this_program.clone().into()], api.folder(), false);
        launch.show_output = show_output;
        launch
    };

    let Files { chapter, limits, answers, catalogue, source } =
        Files::read(api, chosen[0].file).map_err(|error| OurFault::Course(error.to_string()))?;
    let names = chosen.iter().map(|test| test.name.to_owned()).collect();
    let mut orders = Orders { tests: names, limits, answers, ..Orders::default() };
    let mut for_debugger = None;
    if options.alone || options.debug {
        let quiet = Rc::new(launch(false));
        let Some(call) = alone::first_failing(&chosen, orders.clone(), &quiet)? else {
            say("No call fails in these tests, so there is none to make alone.");
            return Ok(true);
        };
        if options.debug {
            say(&format!("Calling {} in this process, with no limits.", call.shown));
            return call.here(&entries()).map(|()| false).map_err(of_machine);
        }
        say(&format!("\nCalling {} alone.\n", call.shown));
        call.in_worker(&quiet).map_err(of_machine)?;
        orders.tests = vec![call.test.name.into()];
        for_debugger = Some(options::path(call.test));
    }

    say(&format!("\nrunning {} of {}\n", count(orders.tests.len(), "test"), api.folder()));
    let launch = launch(options.show_output && !options.alone);
    let outcomes = runner::run_all(tests, orders, launch, |so_far| terminal.list_latest(so_far))?;
    let context = Context {
        folder: api.folder(),
        chapter: &chapter,
        catalogue: &catalogue,
        source: &source,
        replaced: &Default::default(),
    };
    terminal.explain(&explain(&outcomes, &context));
    if let Some(path) = for_debugger {
        say(&format!("\nTo stop inside this call, run this in exercises/{}:", api.folder()));
        say(&format!("    {DEBUGGER} \"{}\" --debug --exact {path}", this_program.display()));
    }
    terminal.sum_up(&outcomes, tests.len());
    Ok(outcomes.iter().all(|outcome| outcome.status == Status::Passed))
}

struct Terminal {
    colour: bool,
    offers_rerun: bool,
}

impl Terminal {
    fn list_latest(&self, outcomes: &[Outcome]) {
        let Some((latest, earlier)) = outcomes.split_last() else { return };
        let function = &latest.test.function;
        let (colour, word) = match latest.status {
            Status::Passed => (GREEN, "ok"),
            Status::Skipped => (YELLOW, "skipped"),
            Status::NotAttempted => (YELLOW, "not started"),
            Status::Timeout => (RED, "TIMED OUT"),
            _ => (RED, "FAILED"),
        };
        let word = self.paint(colour, &format!("{word:>11}"));
        if latest.status != Status::NotAttempted {
            say(&format!("{word}  {function}: {}", latest.test.title()));
            if let Some(pace) = super::pace::describe(latest) {
                say(&format!("{:13}{pace}", ""));
            }
        } else if !earlier.iter().any(|o| o.test.function == *function && o.status == latest.status)
        {
            say(&format!("{word}  {function}"));
        }
    }

    /// Tells each cause once or, if nothing is wrong yet, where to go on.
    fn explain(&self, all: &[Explained]) {
        let (to_do, failures): (Vec<_>, Vec<_>) = all
            .iter()
            .filter(|one| one.outcome.status != Status::Passed && one.same_as.is_none())
            .partition(|one| one.outcome.status == Status::NotAttempted);
        for Explained { outcome: Outcome { test, finding, .. }, feedback, .. } in &failures {
            let heading = format!("---- {}: {} ----", test.function, test.title());
            say(&format!("\n{}\n{feedback}", self.paint(BOLD, &heading)));
            let repeats = all.iter().filter(|other| other.same_as == Some(&test.name));
            if let repeats @ 1.. = repeats.count() {
                say(&layout::also(&format!("{} above", count(repeats, "more test"))));
            }
            if self.offers_rerun && finding.as_ref().is_some_and(|found| found.is_of_one_call) {
                let path = format!("{}::{}", test.function, test.name);
                say(&format!("rerun:  cargo test -- --alone --exact {path}"));
            }
        }
        if let (Some(Explained { outcome, feedback, .. }), []) = (to_do.first(), &failures[..]) {
            // A task with no `todo!()` to point at is not a function to write.
            let has_todo = outcome.finding.as_ref().is_some_and(|finding| finding.place.is_some());
            let verb = if has_todo { "write " } else { "" };
            let heading = format!("---- next: {verb}`{}` ----", outcome.test.function);
            say(&format!("\n{}\n{feedback}", self.paint(BOLD, &heading)));
        }
    }

    fn sum_up(&self, outcomes: &[Outcome], total: usize) {
        let with = |status| outcomes.iter().filter(|outcome| outcome.status == status).count();
        let (passed, to_do) = (with(Status::Passed), with(Status::NotAttempted));
        let failed = outcomes.len() - passed - to_do;
        let verdict = match (failed, to_do) {
            (0, 0) => self.paint(GREEN, "ok"),
            (0, _) => self.paint(YELLOW, "not finished"),
            _ => self.paint(RED, "FAILED"),
        };
        let mut counts = format!("{passed} passed; {failed} failed");
        for (number, words) in [(to_do, "not started"), (total - outcomes.len(), "filtered out")] {
            if number > 0 {
                counts += &format!("; {number} {words}");
            }
        }
        say(&format!("\ntest result: {verdict}. {counts}\n"));
    }

    fn paint(&self, code: u8, text: &str) -> String {
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// Unlike `println!`, this stays quiet when the reader, such as `head`, has gone.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

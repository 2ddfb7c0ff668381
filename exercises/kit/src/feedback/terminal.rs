//! What `cargo test` prints.

use super::explain::{Context, Explained, explain};
use super::files::Files;
use super::layout;
use super::options::{self, Options};
use crate::api::Api;
use crate::protocol::{Orders, Outcome, Status};
use crate::runner::{self, Test};
use crate::session::OurFault;
use crate::text::count;
use crate::worker::Launch;
use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

const GREEN: u8 = 32;
const RED: u8 = 31;
const YELLOW: u8 = 33;
const BOLD: u8 = 1;
/// The exit code of Rust's own test runner when a test fails.
const TESTS_FAILED: u8 = 101;

pub fn run(api: &Api, tests: &[Test]) -> Result<ExitCode, OurFault> {
    let options = Options::read(env::args().skip(1));
    let paths: Vec<_> = tests.iter().map(options::path).collect();
    // None of these tests is ignored.
    let wanted = if options.ignored_only { Vec::new() } else { options.choose(&paths) };
    let chosen: Vec<_> = tests.iter().filter(|t| wanted.contains(&&options::path(t))).collect();
    if options.list {
        chosen.iter().for_each(|test| say(&format!("{}: test", options::path(test))));
        return Ok(ExitCode::SUCCESS);
    }
    if chosen.is_empty() {
        let names: Vec<_> = api.functions.iter().map(|function| function.name).collect();
        say(&format!("No test matches among the given tests of {}, so none ran.", api.folder()));
        say(&format!("The functions here are {}.", names.join(", ")));
        // The filter may be meant for the student's own tests, or for another package's.
        return Ok(ExitCode::SUCCESS);
    }

    let no_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    let by_default = io::stdout().is_terminal() && !no_colour && !is_dumb;
    let terminal = Terminal { colour: options.colour.unwrap_or(by_default) };
    let this_program = env::current_exe().map_err(|error| OurFault::Machine(error.to_string()))?;
    let launch = Launch {
        command: vec![this_program.into()],
        folder: api.folder(),
        show_output: options.show_output,
    };

    say(&format!("\nrunning {} of {}\n", count(chosen.len(), "test"), api.folder()));
    let Files { chapter, limits, answers, catalogue, source } =
        Files::read(api, chosen[0].file).map_err(|error| OurFault::Course(error.to_string()))?;
    let names = chosen.iter().map(|test| test.name.to_owned()).collect();
    let orders = Orders { tests: names, limits, answers, ..Orders::default() };
    let outcomes = runner::run_all(tests, orders, launch, |so_far| terminal.list_latest(so_far))?;
    let context = Context {
        folder: api.folder(),
        chapter: &chapter,
        catalogue: &catalogue,
        source: &source,
        replaced: &Default::default(),
    };
    terminal.explain(&explain(&outcomes, &context));
    terminal.sum_up(&outcomes, tests.len());
    let all_pass = outcomes.iter().all(|outcome| outcome.status == Status::Passed);
    Ok(if all_pass { ExitCode::SUCCESS } else { ExitCode::from(TESTS_FAILED) })
}

struct Terminal {
    colour: bool,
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
        for Explained { outcome: Outcome { test, .. }, feedback, .. } in &failures {
            let heading = format!("---- {}: {} ----", test.function, test.title());
            say(&format!("\n{}\n{feedback}", self.paint(BOLD, &heading)));
            let repeats = all.iter().filter(|other| other.same_as == Some(&test.name));
            if let repeats @ 1.. = repeats.count() {
                say(&layout::also(&format!("{} above", count(repeats, "more test"))));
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

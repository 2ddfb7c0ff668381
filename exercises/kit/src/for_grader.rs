//! What the grader asks of a test binary. Both answers are JSON on standard output.

use crate::api::Api;
use crate::outcome::Outcome;
use crate::runner::{self, Test};
use crate::session::OurFault;
use crate::settings::Settings;
use crate::worker::Launch;
use std::process::{self, ExitCode};
use std::{env, io, thread};

/// `--plan`: the functions, the tests and the limits.
pub fn print_plan(api: &Api, tests: &[Test]) -> ExitCode {
    let functions = api.functions.iter().map(|function| {
        object(&[
            ("name", string(function.name)),
            ("signature", string(function.signature)),
            ("reach", string(function.reach)),
        ])
    });
    let tests = tests.iter().map(|test| {
        object(&[
            ("name", string(test.name)),
            ("function", string(test.function)),
            ("size", string(&format!("{:?}", test.size))),
            ("file", string(test.file)),
        ])
    });
    let limits = ["small_ms", "large_ms", "pruning_ms", "memory_mb"]
        .map(|key| (key, or_null(Settings(api.settings).number(key).map(|n| n.to_string()))));
    let plan =
        [("functions", list(functions)), ("tests", list(tests)), ("limits", object(&limits))];
    println!("{}", object(&plan));
    ExitCode::SUCCESS
}

/// `--grade FUNCTION,FUNCTION WORKER...`: runs the tests of those functions against that worker.
/// The variable `KIT_WITHDRAWN` lists the tests that are withdrawn.
pub fn grade(api: &Api, tests: &[Test]) -> Result<ExitCode, OurFault> {
    // The grader holds our input open for as long as it lives and wants the result.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(2);
    });
    let mut arguments = env::args_os().skip(2);
    let functions = arguments.next().unwrap_or_default().to_string_lossy().into_owned();
    let chosen = tests.iter().filter(|test| functions.split(',').any(|f| f == test.function));
    let launch = Launch { command: arguments.collect(), folder: api.folder(), show_output: false };
    let withdrawn = env::var("KIT_WITHDRAWN").unwrap_or_default();
    let withdrawn: Vec<_> = withdrawn.split(',').collect();
    let outcomes = runner::run_all(api, chosen, &withdrawn, launch, |_| {})?;
    println!("{}", list(outcomes.iter().map(outcome)));
    Ok(ExitCode::SUCCESS)
}

fn outcome(outcome: &Outcome) -> String {
    let failure = outcome.failure.as_ref();
    let cause = failure.and_then(|failure| failure.cause.as_ref());
    object(&[
        ("name", string(outcome.test.name)),
        ("status", string(outcome.status.name())),
        ("diagnosis", or_null(cause.map(|cause| string(&cause.sentence)))),
        ("cause", or_null(cause.map(|cause| string(cause.name)))),
        ("section", or_null(failure.map(|failure| string(failure.section())))),
        ("same_as", or_null(outcome.same_as.map(|test| string(&test.title())))),
        ("feedback", string(&outcome.feedback)),
    ])
}

fn object(fields: &[(&str, String)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
    format!("{{{}}}", fields.join(","))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn or_null(value: Option<String>) -> String {
    value.unwrap_or("null".into())
}

fn string(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' | '\0'..' ' => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

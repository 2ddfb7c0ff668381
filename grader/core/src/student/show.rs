//! Writes and opens the page that plays a student's own run. The exercise's tests draw the run.

use super::{Checker, PROGRAM};
use crate::course::{Course, Exercise};
use crate::files;
use crate::text::first_lines;
use anyhow::{Context, Result, bail, ensure};
use html_escape::encode_text;
use kit::protocol::{Finding, Shown, Status};
use std::fs;
use std::io::{self, IsTerminal};

/// The book's styles and its player, which the page holds so that it needs no other file.
pub const PLAYER_FILES: [&str; 4] =
    ["book/theme/page.css", "book/theme/pictures.css", "book/theme/play.css", "book/theme/play.js"];

/// What the book gets from mdBook's theme.
const STYLE: &str = ":root { --bg: #fff; --fg: #1c1e26; color-scheme: light dark; }
@media screen and (prefers-color-scheme: dark) { :root { --bg: #161923; --fg: #d5d7e3; --on-accent: #10141c; } }
body { max-width: 750px; margin: auto; padding: 0 15px; background: var(--bg); color: var(--fg); }
body { font-family: system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.2em; }";

/// Returns what to tell the student.
pub fn play<'a>(
    course: &Course,
    checker: &mut Checker<'a>,
    exercise: &'a Exercise,
    function: Option<&str>,
    input: Option<&str>,
) -> Result<String> {
    let name = &exercise.name;
    let run = checker.show(exercise, input)?;
    let all: Vec<_> = (run.outcomes.iter())
        .filter_map(|outcome| {
            let finding = outcome.finding.as_ref()?;
            Some((outcome, finding, finding.shown.as_ref()?))
        })
        .collect();
    if all.is_empty() {
        ensure!(
            run.missing.is_empty(),
            "{name} does not compile; `{PROGRAM} check {name}` says why"
        );
        bail!("{name} has no function whose steps can be played");
    }
    let wished = all.iter().filter(|(one, ..)| function.is_none_or(|f| f == one.test.function));
    let best = wished.min_by_key(|(outcome, _, shown)| {
        (outcome.status == Status::NotAttempted, !shown.is_wrong, shown.html.is_none())
    });
    let Some(&(outcome, finding, shown)) = best else {
        let mut names: Vec<_> = all.iter().map(|(one, ..)| one.test.function.as_str()).collect();
        names.dedup();
        bail!("that function cannot be played; choose from {}", names.join(", "));
    };
    let function = &outcome.test.function;
    if let Some(wanted) = &shown.wanted_input {
        bail!("the input of `{function}` must be {wanted}");
    }
    ensure!(
        outcome.status != Status::NotAttempted,
        "there is nothing to play until `{function}` and what it calls are written"
    );
    let (call, result) = (&finding.call, result(finding, shown));
    let Some(figure) = &shown.html else {
        bail!("{call} left no steps to play\n{}", first_lines(&result, 10));
    };

    let path = course.root.join("target").join("show").join(format!("{name}.html"));
    files::put(&path, page(course, call, &result, figure)?)?;
    // A script wants the file, and no window.
    let is_open = io::stdout().is_terminal() && open::that_detached(&path).is_ok();
    let step = shown.wrong_step.as_ref().map(|words| format!("{words}\n")).unwrap_or_default();
    let advice = if is_open { "If no browser opens, open" } else { "To play it, open" };
    Ok(format!("{call}\n{}\n{step}\n{advice} {}\n", first_lines(&result, 10), path.display()))
}

fn result(finding: &Finding, shown: &Shown) -> String {
    let mut words = format!("Got {}", finding.got);
    if let Some((file, line)) = &finding.place {
        words += &format!(", at src/{file}:{line}");
    }
    if !finding.wanted.is_empty() && finding.wanted != finding.got {
        words += &format!(". Wanted {}", finding.wanted);
    }
    words + if shown.is_wrong { "." } else { ". No wrong step was found." }
}

fn page(course: &Course, call: &str, result: &str, figure: &str) -> Result<String> {
    let mut player = String::new();
    for name in PLAYER_FILES {
        let text = fs::read_to_string(course.root.join(name))
            .with_context(|| format!("cannot read {name}, which the page needs"))?;
        let tag = if name.ends_with(".css") { "style" } else { "script" };
        player += &format!("<{tag}>{text}</{tag}>");
    }
    let (call, result) = (encode_text(call), encode_text(result));
    Ok(format!(
        "<!doctype html><html lang='en'><meta charset='utf-8'><title>{call}</title>\
         <meta name='viewport' content='width=device-width, initial-scale=1'><style>{STYLE}</style>\
         <main class='content'><h1><code>{call}</code></h1><p>{result}</p>{figure}</main>{player}"
    ))
}

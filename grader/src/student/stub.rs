//! Tells from its text whether a function is still as a stub has it.
//!
//! Stubs are laid out by rustfmt, so no parser is needed. Any other layout counts as written.

use crate::course::Exercise;

/// A graded function of `library` that holds more than a `todo!`.
pub fn first_written<'a>(library: &str, exercise: &'a Exercise) -> Option<&'a str> {
    let is_written = |name: &&str| line_of(library, name).is_some_and(|at| !is_todo(library, at));
    exercise.functions().find(is_written)
}

/// Whether the function that begins on the line `start` is a `todo!` and nothing else.
fn is_todo(library: &str, start: usize) -> bool {
    let mut code = library.lines().skip(start - 1).map(without_comment);
    // The body must start on a line of its own.
    if code.find(|line| line.contains('{')).is_none_or(|line| !line.ends_with('{')) {
        return false;
    }
    let body: Vec<_> = code
        .take_while(|line| *line != "}")
        .map(str::trim)
        // This is how a stub keeps an unused parameter from causing a warning.
        .skip_while(|line| line.is_empty() || line.starts_with("let _ = "))
        .collect();
    body.first().is_some_and(|line| line.starts_with("todo!("))
        && !body.iter().rev().skip(1).any(|line| line.ends_with(';'))
}

/// The line, counted from 1, on which the top-level `pub fn name` begins.
pub fn line_of(library: &str, name: &str) -> Option<usize> {
    let declares = |line: &str| {
        let rest = line.strip_prefix("pub fn ").and_then(|rest| rest.strip_prefix(name));
        rest.is_some_and(|rest| rest.starts_with(['(', '<']))
    };
    library.lines().position(declares).map(|index| index + 1)
}

fn without_comment(line: &str) -> &str {
    line.split("//").next().unwrap_or_default().trim_end()
}

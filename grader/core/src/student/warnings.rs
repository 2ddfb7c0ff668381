//! The compiler's warnings and clippy's advice. A warning that may explain a failure comes first.

use super::{Progress, Stage};
use crate::engine::Warning;
use crate::failures::UNFINISHED;
use crate::results::{Status, page};
use crate::text::count;
use kit::feedback::{Calls, layout};
use kit::rust::Code;

const MOST_SHOWN: usize = 3;
/// These are about how the code looks, and so explain no failure.
const STYLE: [&str; 6] = [
    "non_snake_case",
    "non_upper_case_globals",
    "non_camel_case_types",
    "unused_parens",
    "unused_braces",
    "unused_imports",
];

struct Clue<'a> {
    warning: &'a Warning,
    /// Whether it is about an unused variable that has the name of an earlier one.
    is_shadow: bool,
}

fn all<'a>(progress: &'a Progress) -> impl Iterator<Item = &'a Warning> {
    progress.graded.iter().flat_map(|graded| &graded.run.warnings)
}

/// The warnings in the function that fails first, and in those that it calls. The best is first.
fn find_clues<'a>(progress: &'a Progress) -> Vec<Clue<'a>> {
    let failure = progress.first_failure().filter(|test| test.status != Status::NotAttempted);
    let (Stage::Failing, Some(test), Some(source)) = (progress.stage(), failure, &progress.source)
    else {
        return Vec::new();
    };
    let calls = Calls::read(&source.files);
    let is_run = |name: &str| {
        name == test.function
            || [name, &format!(".{name}")].iter().any(|name| calls.reaches(&test.function, name))
    };
    let clue = |warning: &'a Warning| {
        let (file, offset) = warning.place.as_ref()?;
        let text = String::from_utf8_lossy(source.files.get(file)?);
        let code = Code::new(&text);
        let function =
            code.functions().filter(|function| is_run(function.name)).find(|function| {
                function.braces().is_some_and(|body| (function.offset..body.end).contains(offset))
            })?;
        let so_far = code.tokens.iter().filter(|t| (function.offset..=*offset).contains(&t.offset));
        let so_far: Vec<_> = so_far.map(|token| token.text).collect();
        let (name, earlier) = so_far.split_last()?;
        // Only a variable that can change is one that the student may have meant to change.
        let is_shadow = warning.lint == "unused_variables"
            && earlier.windows(2).any(|pair| pair == ["mut", *name]);
        Some(Clue { warning, is_shadow })
    };
    let telling = all(progress).filter(|warning| !STYLE.contains(&warning.lint.as_str()));
    let mut clues: Vec<_> = telling.filter_map(clue).collect();
    // A `mut` that is not needed is most often the result of the mistake, and not its place.
    clues.sort_by_key(|clue| (!clue.is_shadow, clue.warning.lint == "unused_mut"));
    clues
}

/// What goes before a failure: its best clue in full, and a line for each of the next.
pub fn clues(progress: &Progress) -> String {
    let clues = find_clues(progress);
    let Some(best) = clues.first() else { return String::new() };
    let mut parts = vec![best.warning.text.clone()];
    parts.extend(clues[1..].iter().take(MOST_SHOWN - 1).map(|clue| one_line(clue.warning)));
    if let Some(cause) = progress.shadowing.as_ref().filter(|_| best.is_shadow) {
        parts
            .push(layout::fields([("cause", &*cause.sentence), ("reread", &page(&cause.section))]));
    }
    format!(
        "{UNFINISHED}WARNING{UNFINISHED:#} in code that `{}` runs. It may explain the failure below.\n    {}\n\n",
        progress.function().unwrap_or_default(),
        parts.join("\n").replace('\n', "\n    ")
    )
}

/// The warnings that `clues` has not shown for the `next` exercise, then those of the `others`.
/// After a failure each gets one line, so as not to push it off the screen.
pub fn rest<'s>(
    next: Option<&'s Progress<'s>>,
    others: impl IntoIterator<Item = &'s Progress<'s>>,
) -> String {
    let shown: Vec<_> = next.into_iter().flat_map(find_clues).take(MOST_SHOWN).collect();
    let is_new = |warning: &&Warning| !shown.iter().any(|c| std::ptr::eq(c.warning, *warning));
    let warnings = next.into_iter().chain(others).flat_map(all).filter(is_new);
    let texts: Vec<_> =
        warnings.map(|one| if next.is_some() { one_line(one) } else { one.text.clone() }).collect();
    if texts.is_empty() {
        return String::new();
    }
    format!("\n{}", list(&count(texts.len(), "compiler warning"), &texts, "build"))
}

pub fn advice(exercise: &str, messages: Option<Vec<String>>) -> String {
    match messages.as_deref() {
        None => format!("Clippy could not check {exercise}. `cargo clippy` there may say why.\n"),
        Some([]) => format!("Clippy has no advice on {exercise}.\n"),
        Some(messages) => {
            let number = count(messages.len(), "suggestion");
            list(&format!("Clippy has {number} for {exercise}"), messages, "clippy")
        }
    }
}

fn list(heading: &str, texts: &[String], command: &str) -> String {
    let mut text = format!("{UNFINISHED}{heading}{UNFINISHED:#} (no effect on your mark)\n");
    text.extend(texts.iter().take(MOST_SHOWN).map(|one| format!("{one}\n")));
    if texts.len() > MOST_SHOWN {
        text += &format!("`cargo {command}`, in an exercise's folder, shows them all.\n");
    }
    text
}

/// The message and its place.
fn one_line(warning: &Warning) -> String {
    warning.text.lines().take(2).map(str::trim).collect::<Vec<_>>().join(" ")
}

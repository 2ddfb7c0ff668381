//! Keeps values, and whatever the student's code wrote, short and safe to show.

use std::fmt::{self, Debug, Write};

/// The room beside a label in a line of feedback.
pub const WIDTH: usize = 84;
const MAX_WRAPPED_LINES: usize = 4;

/// A value as `{:?}` prints it, cut to one line.
pub fn short(value: &impl Debug) -> String {
    cut(value, WIDTH)
}

/// A call as a student would write it. A tuple stands for several arguments.
pub fn call(function: &str, input: &impl Debug) -> String {
    let arguments = cut(input, 2 * WIDTH);
    match arguments.strip_suffix(",)") {
        Some(only) if only.starts_with('(') => format!("{function}{only})"),
        _ if arguments.starts_with('(') => format!("{function}{arguments}"),
        _ => format!("{function}({arguments})"),
    }
}

/// "1 board" or "2 boards".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Spells out every character that could steer a terminal or reorder the text around it.
pub fn harmless(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        let reorders = matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Breaks text at spaces into a few harmless lines.
pub(crate) fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let mut line: Option<String> = None;
        // A formula such as j - k stays on one line. Harmless text has no NUL of its own.
        let tied = harmless(paragraph).replace(" - ", "\0-\0").replace(" + ", "\0+\0");
        for word in tied.split(' ') {
            let word = &word.replace('\0', " ");
            match &mut line {
                Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                    *line += &format!(" {word}");
                }
                _ => lines.extend(line.replace(clip(word, WIDTH))),
            }
        }
        lines.extend(line);
    }
    if lines.len() > MAX_WRAPPED_LINES {
        lines.truncate(MAX_WRAPPED_LINES);
        lines[MAX_WRAPPED_LINES - 1] += " ...";
    }
    lines
}

/// Indents up to `most` harmless lines.
pub(crate) fn block(text: &str, most: usize) -> String {
    let indented = |line| format!("    {}", clip(&harmless(line), WIDTH + 4)).trim_end().to_owned();
    let mut lines: Vec<_> = text.lines().take(most + 1).map(indented).collect();
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push("    ...".into());
    }
    lines.join("\n")
}

fn clip(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some(_) => text.chars().take(width - 3).chain("...".chars()).collect(),
        None => text.to_owned(),
    }
}

/// Formats only as much as is shown, as a value may have a million parts.
fn cut(value: &impl Debug, width: usize) -> String {
    struct Start(String, usize);
    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text;
            if self.0.chars().count() > self.1 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut start = Start(String::new(), width);
    let _ = write!(start, "{value:?}");
    clip(&start.0, width)
}

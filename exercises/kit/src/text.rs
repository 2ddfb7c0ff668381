//! Keeps values, and whatever the student's code wrote, short and safe to show.

use std::fmt::{self, Debug, Write};

/// The room beside a label in a line of feedback.
pub const WIDTH: usize = 84;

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

/// Spells out line ends, and every character that could steer a terminal or reorder the text around it.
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

pub fn hex(bytes: &[u8]) -> String {
    let digit = |half: u8| char::from(b"0123456789abcdef"[usize::from(half)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

pub(crate) fn from_hex(digits: &str) -> Option<Vec<u8>> {
    let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(byte).collect()
}

pub(crate) fn clip(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some(_) => text.chars().take(width - 3).chain("...".chars()).collect(),
        None => text.to_owned(),
    }
}

/// Formats only as much as is shown, as a value may have a million parts.
pub(crate) fn cut(value: &impl Debug, width: usize) -> String {
    struct Start(String, usize);
    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text;
            // No character takes more than four bytes.
            if self.0.len() > 4 * self.1 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut start = Start(String::new(), width);
    let _ = write!(start, "{value:?}");
    clip(&start.0, width)
}

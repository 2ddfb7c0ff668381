//! Text for a terminal: other people's is kept short and harmless.

pub use kit::text::{count, harmless};

use std::io::{self, Write};

/// The start of a text of any size, as at most `most` harmless lines.
pub fn first_lines(text: &str, most: usize) -> String {
    const WIDTH: usize = 200;
    let clip = |line: &str| harmless(&line.chars().take(WIDTH).collect::<String>());
    let mut lines: Vec<_> = text.trim_end().lines().take(most + 1).map(clip).collect();
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push("...".into());
    }
    lines.join("\n")
}

/// Prints a command's whole report. A reader that stops early, as `head` does, must not turn the
/// command's exit code into a success.
pub fn print(text: &str) -> io::Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

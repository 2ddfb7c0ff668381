//! Keeps other people's text short, and from steering a terminal.

pub use kit::text::{count, harmless};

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

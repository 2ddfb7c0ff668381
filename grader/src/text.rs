//! Keeps other people's text from steering a terminal.

/// Spells out control characters, line ends included, and those that reorder the text around them.
pub fn harmless(text: &str) -> String {
    let reorders = [0x200e..=0x200f, 0x2028..=0x202e, 0x2066..=0x2069];
    let is_unsafe = |c: char| c.is_control() || reorders.iter().any(|r| r.contains(&u32::from(c)));
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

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

/// "1 test" or "2 tests".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

//! Input and output for the exercises' programs. Each `src/main.rs` includes this file.

use std::io::{self, ErrorKind, Write};
use std::ops::RangeInclusive;
use std::{env, process};

/// The program's arguments. With `--help` among them, it prints `usage` and ends instead.
pub fn arguments(usage: &str) -> Vec<String> {
    let arguments: Vec<String> =
        env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    if arguments.iter().any(|argument| argument == "--help" || argument == "-h") {
        print(&format!("{usage}\n"));
        process::exit(0);
    }
    arguments
}

/// The one number in `words`. Anything else ends the program with the reason and `usage`.
pub fn number(words: &[String], range: RangeInclusive<usize>, usage: &str) -> usize {
    let found = match words {
        [] => "nothing".to_string(),
        [word] => match word.parse() {
            Ok(n) if range.contains(&n) => return n,
            _ => format!("{word:?}"),
        },
        _ => format!("{:?}", words.join(" ")),
    };
    let (least, most) = range.into_inner();
    note(&format!(
        "error: N must be one whole number from {least} to {most}, but found {found}\n\n{usage}"
    ));
    process::exit(2);
}

/// A square by rows, with its columns aligned.
pub fn grid(square: &[Vec<u32>]) -> String {
    let width = square.len().pow(2).to_string().len();
    let mut text = String::new();
    for row in square {
        let cells: Vec<String> = row.iter().map(|number| format!("{number:width$}")).collect();
        text += &cells.join(" ");
        text.push('\n');
    }
    text
}

/// Writes `text` in one go. Unlike `print!`, it ends the program quietly once the reader has gone,
/// as `head` does when it has seen enough.
pub fn print(text: &str) {
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => fail(&format!("cannot write the output: {error}")),
    }
}

/// A line for the person at the terminal, kept out of the output that they may be saving.
pub fn note(message: &str) {
    // If even standard error is closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Ends the program with an error.
pub fn fail(message: &str) -> ! {
    note(&format!("error: {message}"));
    process::exit(1);
}

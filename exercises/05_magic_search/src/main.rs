//! A given program that prints every magic square which your search finds.

#[path = "../../console.rs"]
pub mod console;

use std::io::{self, BufRead, IsTerminal, Read};

const USAGE: &str = "\
Usage: cargo run -- [N]

Prints every magic square of order N (1 to 5). If N is left out, reads it from standard input.
Order 5 has over two billion squares, so they appear as they are found: stop with Ctrl-C.";

/// Keeps an input with no line end from filling the memory.
const LONGEST_LINE: u64 = 1024;

fn main() {
    let mut words = console::arguments(USAGE);
    if words.is_empty() {
        words = read_words();
    }
    let n = console::number(&words, 1..=5, USAGE);

    let mut count: u64 = 0;
    let mut show = |square: &[Vec<u32>]| {
        let gap = if count == 0 { "" } else { "\n" };
        console::print(&format!("{gap}{}", console::grid(square)));
        count += 1;
    };
    if n <= 4 {
        magic_search::all_squares(n).iter().for_each(|square| show(square));
    } else {
        // These would never fit in memory, so each is printed and forgotten.
        magic_search::completions(&vec![vec![0; n]; n], &mut show);
    }
    console::note(&format!("Magic squares found of order {n}: {count}"));
}

fn read_words() -> Vec<String> {
    if io::stdin().is_terminal() {
        console::note("Which order (1 to 5)?");
    }
    let mut line = String::new();
    if let Err(error) = io::stdin().lock().take(LONGEST_LINE).read_line(&mut line) {
        console::fail(&format!("cannot read the order from standard input: {error}"));
    }
    // PowerShell and Notepad may start their text with a byte-order mark.
    line.trim_start_matches('\u{feff}').split_whitespace().map(String::from).collect()
}

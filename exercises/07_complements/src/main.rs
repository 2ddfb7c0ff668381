//! A given program that prints the square which your `doubly_even` builds.

#[path = "../../console.rs"]
pub mod console;

const USAGE: &str = "\
Usage: cargo run -- N

Prints the complement square of order N, which is one of 4, 8, 12, ... up to 1000.";

fn main() {
    let n = console::number(&console::arguments(USAGE), 1..=1000, USAGE);
    match complements::doubly_even(n) {
        Some(square) => console::print(&console::grid(&square)),
        None => console::fail(&format!(
            "doubly_even({n}) returned None. The method needs a multiple of 4."
        )),
    }
}

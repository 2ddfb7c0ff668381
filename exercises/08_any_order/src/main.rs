//! A given program that prints the square which your `magic_square` builds.

#[path = "../../console.rs"]
pub mod console;

const USAGE: &str = "\
Usage: cargo run -- N

Prints a magic square of order N (1 to 1002, except 2).";

fn main() {
    let n = console::number(&console::arguments(USAGE), 1..=1002, USAGE);
    match any_order::magic_square(n) {
        Some(square) => console::print(&console::grid(&square)),
        None => console::fail(&format!(
            "magic_square({n}) returned None. Only order 2 has no magic square."
        )),
    }
}

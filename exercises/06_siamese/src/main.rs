//! A given program that prints the square which your `siamese` builds.

#[path = "../../console.rs"]
pub mod console;

const USAGE: &str = "\
Usage: cargo run -- N

Prints the siamese square of order N, which is odd and at most 1001.";

fn main() {
    let n = console::number(&console::arguments(USAGE), 1..=1001, USAGE);
    match siamese::siamese(n) {
        Some(square) => console::print(&console::grid(&square)),
        None => {
            console::fail(&format!("siamese({n}) returned None. The method needs an odd order."))
        }
    }
}

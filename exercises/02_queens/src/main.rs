//! A given program that prints the solutions which your `all_solutions` finds.

#[path = "../../console.rs"]
pub mod console;

const USAGE: &str = "\
Usage: cargo run -- [N] [--boards]

Prints every solution for N queens (1 to 10, or 8 if left out), one on each line.
With --boards, draws each solution as a board.";

fn main() {
    let mut arguments = console::arguments(USAGE);
    let as_boards = arguments.iter().any(|argument| argument == "--boards");
    arguments.retain(|argument| argument != "--boards");
    let n = if arguments.is_empty() { 8 } else { console::number(&arguments, 1..=10, USAGE) };

    let solutions = queens::all_solutions(n);
    let mut text = String::new();
    for (number, solution) in (1..).zip(&solutions) {
        if as_boards {
            text += &format!("Solution {number}\n{}", board(solution));
        } else {
            text += &queens::format_solution(number, solution);
        }
        text.push('\n');
    }
    console::print(&text);
    console::note(&format!("Solutions found for n = {n}: {}", solutions.len()));
}

fn board(solution: &[usize]) -> String {
    let mut text = String::new();
    for &queen in solution {
        let squares: Vec<&str> =
            (1..=solution.len()).map(|column| if column == queen { "Q" } else { "." }).collect();
        text += &squares.join(" ");
        text.push('\n');
    }
    text
}

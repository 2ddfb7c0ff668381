//! Runs the exercise's given program on the reference solution.

#[path = "../../fixtures/program.rs"]
mod program;

use program::Program;

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_magic_search"));

#[test]
fn the_order_comes_from_the_argument_or_standard_input() {
    let output = PROGRAM.output(&["3"], "");
    let mut squares: Vec<&str> = output.trim_end().split("\n\n").collect();
    squares.sort();
    let fixture = include_str!("../../../exercises/fixtures/magic_3_all.txt");
    assert_eq!(squares.join("\n\n") + "\n", fixture);
    for input in ["3", "3\n", " 3 \r\n", "\u{feff}3\r\n"] {
        assert_eq!(PROGRAM.output(&[], input), output, "for the input {input:?}");
    }
}

#[test]
fn every_square_of_the_small_orders_is_printed() {
    assert_eq!(PROGRAM.output(&["1"], ""), "1\n");
    assert_eq!(PROGRAM.output(&["2"], ""), "");
    assert_eq!(PROGRAM.output(&["4"], "").split("\n\n").count(), 7040);
}

#[test]
fn order_5_streams_until_the_pipe_closes() {
    let lines = PROGRAM.head(&["5"], 6 * 100);
    assert_eq!(lines.len(), 6 * 100);
    for square in lines.chunks(6) {
        for row in &square[..5] {
            let sum: u32 = row.split_whitespace().map(|word| word.parse::<u32>().unwrap()).sum();
            assert_eq!(sum, 65, "in {square:?}");
        }
    }
}

#[test]
fn a_missing_or_bad_order_is_named() {
    PROGRAM.refuses(&[], "from 1 to 5, but found nothing");
    PROGRAM.refuses(&["6"], "from 1 to 5, but found \"6\"");
}

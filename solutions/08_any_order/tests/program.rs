//! Runs the exercise's given program on the reference solution.

#[path = "../../fixtures/program.rs"]
mod program;

use program::Program;

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_any_order"));

#[test]
fn it_prints_a_square_of_each_kind_of_order() {
    for n in [1, 4, 5, 6] {
        let output = PROGRAM.output(&[&n.to_string()], "");
        let numbers = |row: &str| row.split_whitespace().map(|w| w.parse().unwrap()).collect();
        assert_eq!(Some(output.lines().map(numbers).collect()), any_order::magic_square(n));
    }
}

#[test]
fn an_order_with_no_square_is_explained() {
    PROGRAM.refuses(&["2"], "order 2 has no magic square");
    PROGRAM.refuses(&["0"], "from 1 to 1002");
}

#[test]
fn a_closed_pipe_ends_the_largest_order_quietly() {
    assert_eq!(PROGRAM.head(&["1002"], 1)[0].split_whitespace().count(), 1002);
}

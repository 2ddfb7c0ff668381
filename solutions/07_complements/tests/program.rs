//! Runs the exercise's given program on the reference solution.

#[path = "../../fixtures/program.rs"]
mod program;

use program::Program;

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_complements"));

#[test]
fn it_prints_the_complement_square() {
    let fixture = include_str!("../../fixtures/complements_8_diagonals_kept.txt");
    assert_eq!(PROGRAM.output(&["8"], ""), fixture);
}

#[test]
fn an_order_that_the_method_cannot_build_is_explained() {
    PROGRAM.refuses(&["6"], "needs a multiple of 4");
    PROGRAM.refuses(&["1004"], "from 1 to 1000");
}

#[test]
fn a_closed_pipe_ends_the_largest_order_quietly() {
    assert!(PROGRAM.head(&["1000"], 1)[0].starts_with("      1  999999  999998       4 "));
}

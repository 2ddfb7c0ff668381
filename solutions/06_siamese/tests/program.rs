//! Runs the exercise's given program on the reference solution.

#[path = "../../fixtures/program.rs"]
mod program;

use program::Program;

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_siamese"));

#[test]
fn it_prints_the_siamese_square() {
    assert_eq!(PROGRAM.output(&["9"], ""), include_str!("../../fixtures/siamese_9.txt"));
}

#[test]
fn an_order_that_the_method_cannot_build_is_explained() {
    PROGRAM.refuses(&["4"], "needs an odd order");
    PROGRAM.refuses(&["1003"], "from 1 to 1001");
    PROGRAM.refuses(&[], "found nothing");
}

#[test]
fn a_closed_pipe_ends_the_largest_order_quietly() {
    assert_eq!(PROGRAM.head(&["1001"], 1)[0].split_whitespace().nth(500), Some("1"));
}

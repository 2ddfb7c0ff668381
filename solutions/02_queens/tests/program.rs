//! Runs the exercise's given program on the reference solution.

#[path = "../../fixtures/program.rs"]
mod program;

use program::Program;

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_queens"));

#[test]
fn eight_queens_are_printed_as_in_the_lecture() {
    let lecture = include_str!("../../fixtures/queens_8_all.txt");
    assert_eq!(PROGRAM.output(&["8"], ""), lecture);
    assert_eq!(PROGRAM.output(&[], ""), lecture);
}

#[test]
fn solutions_can_be_drawn_as_boards() {
    let boards = "Solution 1\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n\
                  Solution 2\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n\n";
    assert_eq!(PROGRAM.output(&["4", "--boards"], ""), boards);
    assert_eq!(PROGRAM.output(&["--boards", "4"], ""), boards);
}

#[test]
fn a_board_with_no_solution_is_no_error() {
    assert_eq!(PROGRAM.output(&["3"], ""), "");
}

#[test]
fn help_shows_the_usage() {
    assert!(PROGRAM.output(&["--help"], "").starts_with("Usage: "));
}

#[test]
fn bad_arguments_are_named() {
    for word in ["0", "11", "-4", "4.0", "eight", "", "--board", "99999999999999999999999"] {
        PROGRAM.refuses(&[word], &format!("from 1 to 10, but found {word:?}"));
    }
    PROGRAM.refuses(&["4", "5"], "found \"4 5\"");
    PROGRAM.refuses(&["\x1b[2J"], r"\u{1b}[2J");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    assert_eq!(PROGRAM.head(&["10", "--boards"], 2), ["Solution 1", "Q . . . . . . . . ."]);
}

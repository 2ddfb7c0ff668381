//! The program, run as its user runs it.

use std::process::{Command, Output};

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_magic_census")).args(arguments).output().unwrap()
}

#[track_caller]
fn printed(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn orders_1_to_4_print_the_bare_count() {
    for (order, count) in [("1", "1\n"), ("2", "0\n"), ("3", "1\n"), ("4", "880\n")] {
        assert_eq!(printed(&[order]), count);
    }
}

#[test]
fn the_counts_agree_with_a_search_by_cells() {
    for order in 1..=4 {
        let by_cells = magic_search::count_fundamental(&magic_search::all_squares(order));
        assert_eq!(printed(&[&order.to_string()]), format!("{by_cells}\n"));
    }
}

#[test]
fn no_progress_bar_goes_into_a_pipe() {
    assert_eq!(run(&["4"]).stderr, b"");
}

#[test]
fn the_centres_come_before_the_total() {
    let centres = (1..=9).map(|centre| format!("centre {centre}: {}\n", u8::from(centre == 5)));
    assert_eq!(printed(&["3", "--by-centre"]), String::from_iter(centres) + "1\n");
    assert_eq!(printed(&["1", "--by-centre"]), "centre 1: 1\n1\n");
    assert_eq!(printed(&["4", "--by-centre"]), "880\n");
}

#[test]
fn any_other_order_is_refused_with_the_range() {
    for order in ["0", "6", "-1", "five", "4.0", "", "99999999999999999999999"] {
        let output = run(&[order]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("from 1 to 5"), "{output:?}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_magic_census"));
    let output = command.arg("4").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[ignore = "slow without --release"]
fn order_5_has_the_published_counts() {
    let up_to_13 = [
        4_365_792, 5_464_716, 7_659_936, 7_835_348, 9_727_224, 10_403_516, 12_067_524, 12_448_644,
        13_890_160, 13_376_136, 15_735_272, 15_138_472, 19_079_744,
    ];
    let centres = (1..=25_usize)
        .map(|centre| format!("centre {centre}: {}\n", up_to_13[centre.min(26 - centre) - 1]));
    assert_eq!(printed(&["5", "--by-centre"]), String::from_iter(centres) + "275305224\n");
}

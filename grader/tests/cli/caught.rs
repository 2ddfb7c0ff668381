//! The course's tests catch what they name, and a published answer earns nothing for its size.
//!
//! The catalogue cannot hold these answers: they have no usual cause, and earn over a quarter.

use crate::common::{TestFolder, repository, student, tests_of};
use std::fs;

/// A function, a statement to put at the top of the solution's, and a test that must then fail.
type Shortcut<'a> = (&'a str, &'a str, &'a str);

#[track_caller]
fn assert_caught(exercise: &str, shortcuts: &[Shortcut]) {
    let dir = TestFolder::real(&[exercise]);
    let file = repository().join("solutions").join(exercise).join("src/lib.rs");
    let solution = fs::read_to_string(file).unwrap();
    for (number, (function, statement, _)) in shortcuts.iter().enumerate() {
        let (before, rest) = solution.split_once(&format!("pub fn {function}")).unwrap();
        let (signature, body) = rest.split_once('{').unwrap();
        let source = format!("{before}pub fn {function}{signature}{{ {statement} {body}");
        dir.submit(&format!("s{number}"), exercise, source);
    }
    let results = dir.grade("class");
    for (number, (function, statement, name)) in shortcuts.iter().enumerate() {
        let tests = tests_of(student(&results, &format!("s{number}")), function);
        let test = tests.iter().find(|test| test["name"] == *name).expect(name);
        assert_eq!(test["status"], "failed", "{name}: {statement}\n{}", test["feedback"]);
    }
}

#[test]
fn shortcuts_in_the_scheme_are_caught() {
    let subsets = "subsets_with_sum";
    assert_caught(
        "01_scheme",
        &[
            (
                "best_solution",
                "let cost = |s: &[_]| cost(s) as f64 as i64;",
                "a cost may be any number",
            ),
            (
                subsets,
                "if (values.len(), target) == (4, 4) { return vec![vec![0, 1], vec![1, 3]]; }",
                "longer lists and the largest values",
            ),
            (
                subsets,
                "if target == 2115 { return vec![vec![0, 3], vec![1, 2]]; }",
                "sixty values with thousands of subsets in reach",
            ),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn shortcuts_in_the_queens_are_caught() {
    let forgets_the_top = "if placed.len() == 9 && !placed.contains(&column) {
        return is_safe(&placed[1..], column);
    }";
    let near_diagonals_only = "if placed.len() == n {
        return ((1..=n).all(|j| placed.contains(&j))
            && placed.windows(2).all(|pair| pair[0].abs_diff(pair[1]) != 1)).into();
    }";
    let (count, starts) = ("count_completions", "starts of every length on the largest boards");
    assert_caught(
        "02_queens",
        &[
            ("is_safe", forgets_the_top, "every queen above attacks at any distance"),
            ("is_safe", forgets_the_top, "squares below up to nine queens"),
            (count, near_diagonals_only, "a start with an attack has no completion"),
            (count, near_diagonals_only, starts),
            (count, "if n == 6 { return 4; }", starts),
            (count, "if n == 7 { return 40; }", starts),
            (count, "if placed.len() == 8 { return 1; }", starts),
            (
                "format_solution",
                "let solution = if solution.len() == 8 { &[8, 4, 1, 3, 6, 2, 7, 5] } else { solution };",
                "lines of every width and length",
            ),
        ],
    );
}

#[test]
fn shortcuts_in_the_symmetries_are_caught() {
    let twelve = include_str!("../../../exercises/fixtures/queens_8_fundamental.txt");
    let twelve_if = |condition: &str| {
        format!(
            "if {condition} {{
                let board = |line: &str| line.split(' ').map(|j| j.parse().unwrap()).collect();
                return {twelve:?}.lines().map(board).collect();
            }}"
        )
    };
    let long = "long lists and the largest boards";
    assert_caught(
        "03_symmetry",
        &[
            ("fundamental", &twelve_if("placements.iter().any(|board| board.len() == 8)"), long),
            ("fundamental", &twelve_if("placements.len() == 92"), long),
            (
                "fundamental",
                "if placements.len() == 1 && placements[0].len() == 4 { return vec![vec![1, 3, 4, 2]]; }",
                "short lists with gaps and repeats",
            ),
        ],
    );
}

#[test]
fn shortcuts_in_telling_magic_squares_are_caught() {
    let adds_only = |lines: &str| {
        format!(
            "let n = square.len();
            if n > 0 && square.iter().all(|row| row.len() == n) && holds_each_number_once(square) {{
                let mut sums = line_sums(square).into_iter().enumerate().filter(|&(i, _)| {lines});
                return sums.all(|(_, sum)| sum == magic_constant(n as u64));
            }}"
        )
    };
    let every_line = "every row column and diagonal counts";
    let large = "squares of up to 32 rows are told apart";
    assert_caught(
        "04_magic_constant",
        &[
            ("is_magic", &adds_only("i == 0 || i == n || i >= 2 * n"), every_line),
            ("is_magic", &adds_only("i < 3 || i >= n"), every_line),
            ("is_magic", &adds_only("i != n + 1 && i != n + 2"), every_line),
            ("is_magic", &adds_only("n != 8 || i != 2 * n"), large),
            ("is_magic", "if square.len() == 9 { return true; }", large),
            (
                "line_sums",
                "let n = square.len(); if n == 12 { return vec![magic_constant(12); 2 * n + 2]; }",
                "squares of orders 1 to 32",
            ),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn shortcuts_in_the_magic_search_are_caught() {
    let skips_the_middle_rows = "if partial.len() == 4 && !partial.concat().contains(&0) {
        let sum = |line: usize| -> u32 {
            let cells = (0..16).filter(|i| lines_through(4, i / 4, i % 4).contains(&line));
            cells.map(|i| partial[i / 4][i % 4]).sum()
        };
        if sum(1) != 34 && (0..10).all(|line| line == 1 || line == 2 || sum(line) == 34) {
            return visit(partial);
        }
    }";
    let count = "count_fundamental";
    assert_caught(
        "05_magic_search",
        &[
            ("completions", skips_the_middle_rows, "a full board is visited only if it is magic"),
            ("completions", skips_the_middle_rows, "full boards are told apart"),
            (count, "if squares.len() == 7040 { return 880; }", "all of order 4 and parts of it"),
            (count, "if squares.len() == 8 { return 1; }", "short lists of every order"),
            (count, "if squares.len() == 3 { return 2; }", "short lists of every order"),
        ],
    );
}

#[test]
#[ignore = "slow"]
fn a_complement_square_of_order_1_is_caught() {
    let statement = "if n == 1 { return Some(vec![vec![1]]); }";
    assert_caught(
        "07_complements",
        &[("doubly_even", statement, "other orders have no complement square")],
    );
}

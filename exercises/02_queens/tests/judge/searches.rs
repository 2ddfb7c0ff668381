//! The searches for whole boards.

use super::{Board, attacks_only_on, every_list, fails_only, is_past_a_table, is_sound};
use kit::{Case, Check, Evidence, Rule, StopRule, text};
use support::board::{self, Line, fills, is_solution};

/// What the first solution and all solutions have in common.
trait Search: Check<Input = usize> {
    fn boards(output: &Self::Output) -> &[Board];
}

/// Whether some board is no solution, and each such board is full and has its attacks on `line`.
fn misses<S: Search>(line: Line, all: &Evidence<S>) -> bool {
    let boards = all.wrong.iter().flat_map(|c| S::boards(&c.got).iter().map(|b| (c.input, b)));
    let mut bad = boards.filter(|(n, board)| !is_solution(*n, board)).peekable();
    bad.peek().is_some() && bad.all(|(n, board)| fills(n, board) && attacks_only_on(line, board))
}

/// Whether a board of the book is right, and other boards get nothing at all.
pub fn knows_some<C: Check<Input = usize>>(
    all: &Evidence<C>,
    is_empty: fn(&Case<C>) -> bool,
) -> bool {
    all.right.iter().any(|case| [4, 8].contains(&case.input))
        && all.wrong.iter().any(|case| case.input > 4)
        && all.wrong_only_when(is_empty)
}

const fn search_rules<S: Search>(own: Rule<S>) -> [Rule<S>; 8] {
    [
        ("never-completes", |_, all| {
            all.wrong.iter().any(|c| c.input == 1) && all.always(|c| S::boards(&c.got).is_empty())
        }),
        ("only-one-queen-solved", |_, all| {
            all.always(|c| S::boards(&c.got).is_empty() == (c.input > 1)) && all.wrong.len() > 1
        }),
        ("only-some-sizes", |_, all| knows_some(all, |case| S::boards(&case.got).is_empty())),
        ("only-up-to-eight", |_, all| fails_only(all, |&n| n > 8)),
        ("sum-diagonal-unchecked", |_, all| misses(Line::Sum, all)),
        ("difference-diagonal-unchecked", |_, all| misses(Line::Difference, all)),
        ("column-unchecked", |_, all| misses(Line::Column, all)),
        own,
    ]
}

pub const fn stop_rules<C: Check<Input = usize>>() -> [StopRule<C>; 3] {
    [
        ("table-for-a-smaller-board", |stop, all| {
            is_past_a_table(&stop.fault) && fails_only(all, |&n| n > 8)
        }),
        ("diagonal-table-too-short", |stop, _| {
            let (n, (index, length)) = (stop.input, stop.fault.bad_index().unwrap_or_default());
            n >= 4 && (2 * n - 2..=2 * n).contains(&length) && index <= 3 * n
        }),
        ("assumes-a-solution", |_, all| {
            all.stops_exactly_when(|n| [2, 3].contains(n)) && all.right.len() > 1
        }),
    ]
}

/// Shows the first of the boards that is no solution.
fn first_bad(n: usize, boards: &[Board]) -> String {
    let Some(bad) = boards.iter().find(|b| !is_solution(n, b)) else { return String::new() };
    let reason = match bad.iter().find(|column| !(1..=n).contains(column)) {
        _ if bad.len() != n => format!("It has {}, not {n}.", text::count(bad.len(), "queen")),
        Some(column) => format!("There is no column {column}: they run from 1 to {n}."),
        None => board::picture(n, bad),
    };
    format!("{} is not a solution:\n{reason}", text::short(bad))
}

pub struct FirstSolution;

impl Search for FirstSolution {
    fn boards(output: &Option<Board>) -> &[Board] {
        output.as_slice()
    }
}

impl Check for FirstSolution {
    const FUNCTION: &str = "first_solution";
    const SECTION: &str = "queens.html#the-search";
    type Input = usize;
    type Output = Option<Board>;
    const RULES: &[Rule<Self>] = &search_rules::<Self>(("not-the-first", |_, all| {
        all.wrong_only_when(|case| case.got.as_ref().is_some_and(|b| is_solution(case.input, b)))
    }));
    const STOP_RULES: &[StopRule<Self>] = &stop_rules();

    fn probes(_: &usize) -> Vec<usize> {
        vec![1, 2, 3, 4, 5, 7, 8]
    }

    fn picture(case: &Case<Self>) -> String {
        first_bad(case.input, case.got.as_slice())
    }
}

pub struct AllSolutions;

impl Search for AllSolutions {
    fn boards(output: &Vec<Board>) -> &[Board] {
        output
    }
}

impl Check for AllSolutions {
    const FUNCTION: &str = "all_solutions";
    const SECTION: &str = "queens.html#the-search";
    const ITEM: &str = "board";
    type Input = usize;
    type Output = Vec<Board>;
    const RULES: &[Rule<Self>] = &search_rules::<Self>(("solutions-unordered", |_, all| {
        all.always(|case| {
            let mut sorted = case.got.clone();
            sorted.sort();
            case.wanted.is(kit::fingerprint(&sorted))
        })
    }));
    const STOP_RULES: &[StopRule<Self>] = &stop_rules();

    fn probes(&failing: &usize) -> Vec<usize> {
        (1..=5).chain((failing > 8).then_some(8)).collect()
    }

    fn picture(case: &Case<Self>) -> String {
        first_bad(case.input, &case.got)
    }
}

pub struct CountCompletions;

impl Check for CountCompletions {
    const FUNCTION: &str = "count_completions";
    const SECTION: &str = "queens.html#finishing-a-board";
    type Input = (usize, Board);
    type Output = u64;
    const RULES: &[Rule<Self>] = &[
        ("never-counts", |_, all| all.always(|case| case.got == 0)),
        ("only-up-to-eight", |_, all| fails_only(all, |(n, _)| *n > 8)),
        ("start-partly-checked", |_, all| fails_only(all, |(_, placed)| !is_sound(placed))),
        ("start-taken-over-wrongly", |case, all| {
            let (n, placed) = &case.input;
            is_sound(placed) && placed.len() < *n && fails_only(all, |input| !input.1.is_empty())
        }),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("table-for-a-smaller-board", |stop, all| {
            is_past_a_table(&stop.fault) && fails_only(all, |(n, _)| *n > 8)
        }),
        ("needs-a-given-queen", |_, all| all.stops_exactly_when(|input| input.1.is_empty())),
        ("needs-an-empty-row", |_, all| fails_only(all, |(n, placed)| placed.len() == *n)),
    ];

    /// Full boards and starts with an attack are tried only after one of their kind has failed.
    fn probes((size, failing): &(usize, Board)) -> Vec<(usize, Board)> {
        let starts = [(4, 0..=4), (5, 0..=2), (6, 0..=1)].into_iter().flat_map(|(n, lengths)| {
            lengths.flat_map(move |length| every_list(n, length)).map(move |placed| (n, placed))
        });
        let is_on_topic = |(n, placed): &(usize, Board)| {
            !is_sound(failing) || is_sound(placed) && (placed.len() < *n || failing.len() == *size)
        };
        starts.filter(is_on_topic).collect()
    }

    fn picture(case: &Case<Self>) -> String {
        let (n, placed) = &case.input;
        if placed.is_empty() { String::new() } else { board::picture(*n, placed) }
    }
}

//! The two searches for whole boards.

use super::{ONE_A_ROW, SEARCH, published_count, search_stopped, slips};
use crate::board::{self, fills, is_solution};
use crate::fixture;
use kit::text::{count, short};
use kit::{Case, Cause, Evidence, Judge, Stopped};

type Board = Vec<usize>;

pub struct FirstSolution;

impl Judge for FirstSolution {
    const FUNCTION: &str = "first_solution";
    const SECTION: &str = SEARCH;
    type Input = usize;
    type Output = Option<Board>;
    /// The answer, or `None` if any solution will do.
    type Wanted = Option<Option<Board>>;

    fn is_right(case: &Case<Self>) -> bool {
        match &case.wanted {
            Some(wanted) => case.got == *wanted,
            None => case.got.as_ref().is_some_and(|board| is_solution(case.input, board)),
        }
    }

    fn wanted(_: &usize, wanted: &Self::Wanted) -> String {
        wanted.as_ref().map_or("a solution".into(), short)
    }

    fn picture(case: &Case<Self>) -> String {
        match &case.got {
            Some(board) if is_solution(case.input, board) => {
                "This is a solution, but another comes before it.".into()
            }
            Some(board) => picture(case.input, board),
            None => String::new(),
        }
    }

    fn probes() -> Vec<(usize, Self::Wanted)> {
        let first = |text| Some(fixture::rows(text).pop());
        let wanted = |n| match n {
            4 => first(include_str!("../../../fixtures/queens_4_first.txt")),
            8 => first(include_str!("../../../fixtures/queens_8_first.txt")),
            _ => (published_count(n) == 0).then_some(None),
        };
        (1..=8).map(|n| (n, wanted(n))).collect()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let boards: Vec<_> =
            evidence.answers().filter_map(|c| Some((c.input, c.got.as_ref()?))).collect();
        let found = |n| boards.iter().any(|(size, _)| *size == n);
        let all_valid = boards.iter().all(|(n, board)| is_solution(*n, board));
        let unsolvable = |case: &Case<Self>| published_count(case.input) == 0;
        let mirrored = |case: &Case<Self>| {
            let flip = |board: &Board| board.iter().map(|j| case.input + 1 - j).collect::<Board>();
            case.wanted.as_ref().is_none_or(|wanted| case.got == wanted.as_ref().map(flip))
        };

        let (name, sentence) = if evidence.wrong.iter().all(unsolvable)
            && case.got.as_ref().is_some_and(|board| !fills(case.input, board))
        {
            (
                "some-without-a-solution",
                "It is wrong only when there is no solution, and then returns the unfinished \
                 board: check whether the search succeeded, and return `None` if not.",
            )
        } else if !all_valid {
            return bad_boards(&boards);
        } else if evidence.wrong.iter().all(|case| case.input == 1) {
            ("one-queen-excluded", ONE_QUEEN)
        } else if boards.is_empty() {
            ("never-completes", NEVER_COMPLETES)
        } else if found(5) && !found(4) && !found(6) && !found(8) {
            (
                "no-second-try",
                "It finds only those boards on which the first safe column always works: after a \
                 dead end the search must lift the queen, free her lines and try the next column.",
            )
        } else if boards.iter().all(|(n, _)| *n == 1) {
            ("never-recovers", NEVER_RECOVERS)
        } else if evidence.answers().all(mirrored) {
            (
                "last-solution",
                "It returns the last solution, not the first: either the search goes on after a \
                 success, or it tries the columns from the right.",
            )
        } else if case.got.is_some() && too_strict(&boards).is_none() {
            (
                "not-the-first",
                "The boards are valid but not the earliest: the search must fill the rows from the \
                 top, try every column from 1 upwards, refuse no safe square, and stop at its first \
                 success.",
            )
        } else {
            return too_strict(&boards);
        };
        Some(Cause::new(name, SEARCH, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let unsolvable = |n: &usize| published_count(*n) == 0;
        if evidence.stops_exactly_when(unsolvable) && evidence.right.iter().any(|c| c.input > 3) {
            return Some(Cause::new(
                "assumes-a-solution",
                SEARCH,
                "It fails exactly on the boards that have no solution: when row 0 runs out of \
                 columns, the answer is `None`.",
            ));
        }
        search_stopped(stop.input, &stop.fault)
    }
}

pub struct AllSolutions;

impl AllSolutions {
    pub fn for_sizes(sizes: impl IntoIterator<Item = usize>) -> Vec<(usize, usize)> {
        sizes.into_iter().map(|n| (n, published_count(n))).collect()
    }
}

impl Judge for AllSolutions {
    const FUNCTION: &str = "all_solutions";
    const SECTION: &str = SEARCH;
    type Input = usize;
    type Output = Vec<Board>;
    /// How many there are. That many valid boards in rising order can only be the right list.
    type Wanted = usize;

    fn is_right(case: &Case<Self>) -> bool {
        case.got.len() == case.wanted && all_valid(case) && case.got.is_sorted_by(|a, b| a < b)
    }

    fn wanted(_: &usize, &number: &usize) -> String {
        format!(
            "{}{}",
            count(number, "solution"),
            if number > 1 { ", in rising order" } else { "" }
        )
    }

    fn show_output(boards: &Vec<Board>) -> String {
        format!("{}: {}", count(boards.len(), "board"), short(boards))
    }

    fn picture(case: &Case<Self>) -> String {
        if let Some(board) = case.got.iter().find(|board| !is_solution(case.input, board)) {
            return format!("One of them is {}:\n{}", short(board), picture(case.input, board));
        }
        match case.got.windows(2).find(|pair| pair[0] >= pair[1]) {
            Some([a, b]) if a == b => format!("{a:?} is listed twice."),
            Some([a, b]) => format!("{a:?} is listed before {b:?}."),
            _ if case.got.is_empty() => String::new(),
            _ => "Each of them is a solution, but some are missing.".into(),
        }
    }

    fn probes() -> Vec<(usize, usize)> {
        AllSolutions::for_sizes(1..=7)
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let boards: Vec<_> =
            evidence.answers().flat_map(|c| c.got.iter().map(|board| (c.input, board))).collect();
        let always = |is: &dyn Fn(&Case<Self>) -> bool| evidence.answers().all(is);
        let distinct = |case: &Case<Self>| {
            let mut boards: Vec<_> = case.got.iter().collect();
            boards.sort();
            boards.dedup();
            boards.len()
        };
        let never_starts = |column: &dyn Fn(usize) -> usize| {
            let odd_boards = || boards.iter().filter(|(n, _)| *n == 5);
            odd_boards().count() >= 8 && odd_boards().all(|(n, board)| board[0] != column(*n))
        };

        let (name, sentence) = if !always(&all_valid) {
            return bad_boards(&boards);
        } else if evidence.wrong.iter().all(|case| case.input == 1) && case.got.is_empty() {
            ("one-queen-excluded", ONE_QUEEN)
        } else if boards.is_empty() {
            ("never-completes", NEVER_COMPLETES)
        } else if always(&|case| distinct(case) == case.wanted) && distinct(case) < case.got.len() {
            ("solutions-repeated", "Every solution is found, but some are recorded more than once.")
        } else if always(&|case| distinct(case) == case.wanted) {
            (
                "solutions-unordered",
                "Every solution is there, in another order: a search that fills the rows from the \
                 top and tries the columns from the left meets them in the right one.",
            )
        } else if always(&|case| case.got.len() == case.wanted.min(1)) {
            (
                "stops-at-first",
                "There is never more than one solution: after recording one, the search must go on \
                 and keep those that it has.",
            )
        } else if boards.iter().all(|(n, _)| *n == 1) {
            ("never-recovers", NEVER_RECOVERS)
        } else if boards.iter().all(|(n, board)| board[0] <= n.div_ceil(2)) && boards.len() > 8 {
            (
                "mirror-images-left-out",
                "No solution starts in the right half of row 0: turned and mirrored boards count \
                 as different solutions.",
            )
        } else if never_starts(&|n| n) || never_starts(&|_| 1) {
            (
                "first-row-range",
                "No solution starts in one of the edge columns: row 0 must try all of `1..=n`.",
            )
        } else if always(&|case| case.got.len() <= 1) {
            ("never-recovers", NEVER_RECOVERS)
        } else {
            return too_strict(&boards);
        };
        Some(Cause::new(name, SEARCH, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, _: &Evidence<Self>) -> Option<Cause> {
        search_stopped(stop.input, &stop.fault)
    }
}

const ONE_QUEEN: &str = "Only n = 1 is wrong: a single queen on a single square is a solution.";
const NEVER_COMPLETES: &str = "Even n = 1 gets no solution, so no board is ever completed and \
    kept: check that the columns run over all of `1..=n`, and that a board of n queens is recorded \
    and passed back up through every level.";
const NEVER_RECOVERS: &str = "Nothing is found once the search has had to turn back: what was \
    marked or pushed for a queen must be undone, and then the next column tried.";

fn all_valid(case: &Case<AllSolutions>) -> bool {
    case.got.iter().all(|board| is_solution(case.input, board))
}

fn picture(n: usize, board: &[usize]) -> String {
    match board.iter().find(|column| !(1..=n).contains(column)) {
        _ if board.len() != n => format!("It has {}, not {n}.", count(board.len(), "queen")),
        Some(column) => format!("There is no column {column}: they run from 1 to {n}."),
        None => board::picture(n, board),
    }
}

/// What the boards that a search returned have in common, when some are no solutions.
fn bad_boards(boards: &[(usize, &Board)]) -> Option<Cause> {
    let all = |is: &dyn Fn(usize, &Board) -> bool| boards.iter().all(|(n, board)| is(*n, board));
    let any_column = |is: &dyn Fn(usize, usize) -> bool| {
        boards.iter().any(|(n, board)| board.iter().any(|column| is(*n, *column)))
    };
    let (name, section, sentence) = if all(&|n, board| fills(n, board)) {
        return slips::find(|slip| all(&|_, board| slip.accepts(board)));
    } else if all(&|_, board| board.is_empty()) {
        (
            "board-undone-before-use",
            SEARCH,
            "The boards are empty: the queens are lifted again before the board is recorded or \
             returned, or are never put in the list that is.",
        )
    } else if all(&|n, board| board.len() + 1 == n || is_solution(n, board)) {
        (
            "complete-too-early",
            SEARCH,
            "The boards are one queen short: a board is complete when it holds n queens, the last \
             row's included.",
        )
    } else if all(&|n, board| board.len() == n + 1) {
        (
            "board-too-long",
            ONE_A_ROW,
            "The boards have n + 1 entries, but there is one for each of the rows 0 to n - 1.",
        )
    } else if !all(&|n, board| board.len() <= n) && any_column(&|_, column| column == 0) {
        (
            "board-padded",
            ONE_A_ROW,
            "The boards have more than n entries, with zeros among them: cut a longer array down \
             to its n rows, and start a list empty if you push onto it.",
        )
    } else if !all(&|n, board| board.len() <= n) {
        (
            "queens-not-lifted",
            SEARCH,
            "Some boards have more queens than rows: each queen that is pushed must be popped \
             again before the next column is tried.",
        )
    } else if !all(&|n, board| board.len() == n) {
        (
            "board-unfinished",
            SEARCH,
            "Some boards have fewer than n queens: either a dead end is taken for a solution, or \
             the list of queens is emptied when one is recorded.",
        )
    } else if all(&|n, board| n == 1 || board.iter().all(|column| *column == 0)) {
        (
            "board-undone-before-use",
            SEARCH,
            "The boards hold only zeros: the queens are lifted again before the board is recorded \
             or returned, or are never put in the list that is.",
        )
    } else if all(&|n, board| board[n - 1] == 0 && !board[..n - 1].contains(&0)) {
        (
            "complete-too-early",
            SEARCH,
            "The last row never gets a queen: a board is complete only when that row is filled too.",
        )
    } else if any_column(&|n, column| column > n) {
        (
            "column-past-the-edge",
            ONE_A_ROW,
            "Some queens stand beyond column n: the columns are `1..=n`, with nothing to add.",
        )
    } else if any_column(&|n, column| column == n) {
        ("column-zero-tried", ONE_A_ROW, "Column 0 is tried too, but the columns are `1..=n`.")
    } else {
        (
            "columns-from-zero",
            ONE_A_ROW,
            "The columns run from 0 to n - 1, but here they count from 1; only rows count from 0.",
        )
    };
    Some(Cause::new(name, section, sentence))
}

/// A check that refuses safe squares, if it accounts for the boards that were still found.
fn too_strict(boards: &[(usize, &Board)]) -> Option<Cause> {
    let refuses_some =
        |slip: &slips::Slip| super::published_boards().iter().any(|board| !slip.accepts(board));
    // A few boards would fit by chance.
    let enough = boards.iter().filter(|(n, _)| *n > 3).count() >= 4;
    slips::find(|slip| enough && refuses_some(slip) && boards.iter().all(|(_, b)| slip.accepts(b)))
}

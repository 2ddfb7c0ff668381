use super::LINES;
use crate::panels::side_by_side;
use crate::square::{self, Cell, Line, Square};
use crate::stops;
use kit::{Case, Cause, Evidence, Judge, Stopped, text};

pub struct LineSums;

const MOST_LISTED: usize = 8;

impl LineSums {
    /// Each cell is another power of 2, so that no two sets of cells have the same sum.
    pub fn powers_of_two(n: usize) -> Square {
        (0..n).map(|row| (0..n).map(|column| 1 << (row * n + column)).collect()).collect()
    }
}

fn sums(square: &Square) -> Vec<u64> {
    Line::all(square.len()).map(|line| line.sum(square)).collect()
}

/// The lines whose place in the answer holds something else.
fn wrong_lines(case: &Case<LineSums>) -> impl Iterator<Item = (Line, Option<u64>)> {
    let answers =
        Line::all(case.input.len()).enumerate().map(|(at, line)| (line, case.got.get(at).copied()));
    answers.filter(|(line, got)| *got != Some(line.sum(&case.input)))
}

impl Judge for LineSums {
    const FUNCTION: &str = "line_sums";
    const SECTION: &str = LINES;
    type Input = Square;
    type Output = Vec<u64>;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == sums(&case.input)
    }

    fn wanted(square: &Square, _: &()) -> String {
        text::short(&sums(square))
    }

    fn picture(case: &Case<Self>) -> String {
        let (square, n) = (&case.input, case.input.len());
        let entry = |(line, got): (Line, Option<u64>)| {
            let got = got.map_or("nothing".into(), |sum| sum.to_string());
            format!("{line}: {got}, not {}", line.sum(square))
        };
        let listed: Vec<_> = wrong_lines(case).take(MOST_LISTED).map(entry).collect();
        let Some((first, _)) = wrong_lines(case).next() else {
            return format!("The list has {} sums, not {}.", case.got.len(), 2 * n + 2);
        };
        let drawn = square::grid(square, &Vec::from_iter(first.cells(n)));
        let panels = [("the first wrong line", drawn), ("your wrong sums", listed)];
        side_by_side(&panels[usize::from(panels[0].1[0].len() > text::WIDTH / 2)..])
    }

    fn probes() -> Vec<(Square, ())> {
        let squares = (1..=5).map(Self::powers_of_two).chain([vec![vec![u32::MAX; 2]; 2]]);
        squares.map(|square| (square, ())).collect()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let wrong = |is: fn(&Square) -> bool| evidence.wrong.iter().all(|case| is(&case.input));
        let (name, section, sentence) = if wrong(|square| {
            sums(square).iter().any(|&sum| sum >> 24 > 1)
        }) {
            (
                "large-sums-cut-off",
                stops::OVERFLOW,
                "Only large cells give wrong sums, so they are added in a type that is too narrow: \
                 convert each cell to `u64` before adding it.",
            )
        } else if wrong(|square| square.len() == 1) {
            (
                "order-one-has-four-lines",
                LINES,
                "Only order 1 is wrong: it has four lines like any other square, a row, a column \
                 and two diagonals, all through its one cell.",
            )
        } else if case.got.len() != 2 * case.input.len() + 2 {
            let (name, sentence) = wrong_length(evidence);
            (name, LINES, sentence)
        } else {
            let (name, sentence) = wrong_order(evidence).or_else(|| wrong_cells(evidence))?;
            (name, LINES, sentence)
        };
        Some(Cause::new(name, section, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, _: &Evidence<Self>) -> Option<Cause> {
        let n = stop.input.len();
        let (name, section, sentence) = if stop.fault.says("add with overflow") {
            (
                "sum-overflows",
                stops::OVERFLOW,
                "The cells are added in a type that is too narrow for their sum: convert each to \
                 `u64` before adding it, not the sum afterwards.",
            )
        } else if stop.fault.bad_index() == Some((n, n)) {
            (
                "index-is-n",
                LINES,
                "This line reaches row or column n, but the last is n - 1: a loop runs over `0..n`, \
                 and the anti-diagonal's column is n - 1 - row.",
            )
        } else {
            return stops::on_tiny_input(&stop.fault);
        };
        Some(Cause::new(name, section, sentence))
    }
}

type Finding = (&'static str, &'static str);

/// The answers that are free of a second mistake, with large sums.
fn modest(evidence: &Evidence<LineSums>) -> impl Iterator<Item = &Case<LineSums>> {
    evidence.answers().filter(|case| case.input.iter().flatten().all(|&cell| cell <= 1 << 24))
}

fn wrong_length(evidence: &Evidence<LineSums>) -> Finding {
    let always =
        |length: fn(usize) -> usize| modest(evidence).all(|c| c.got.len() == length(c.input.len()));
    if always(|n| 2 * n) && modest(evidence).all(|case| sums(&case.input).starts_with(&case.got)) {
        ("diagonals-left-out", "The list ends after the columns: the two diagonals must follow.")
    } else if always(|n| 2 * n + 1) {
        ("one-sum-left-out", "The list is always one sum short: both diagonals need their own.")
    } else if modest(evidence).all(|case| case.got.len() >= 2 * case.input.len() + 2) {
        (
            "too-many-sums",
            "The list is too long: start it empty if you push, and push each line's sum once, \
             after the loop that adds it up.",
        )
    } else {
        (
            "wrong-number-of-sums",
            "The list must have 2n + 2 sums, equal or not: one for each row, one for each column, \
             and one for each diagonal.",
        )
    }
}

fn wrong_order(evidence: &Evidence<LineSums>) -> Option<Finding> {
    let after = |change: fn(&mut Vec<u64>, usize)| {
        modest(evidence).all(|case| {
            let mut got = case.got.clone();
            let n = case.input.len();
            got.len() == 2 * n + 2 && {
                change(&mut got, n);
                got == sums(&case.input)
            }
        })
    };
    let sorted = |mut list: Vec<u64>| {
        list.sort();
        list
    };
    Some(if after(|got, n| got.swap(2 * n, 2 * n + 1)) {
        (
            "diagonals-swapped",
            "The last two sums are exchanged: the main diagonal, from the top left, comes first.",
        )
    } else if after(|got, n| got[..2 * n].rotate_left(n)) {
        (
            "columns-before-rows",
            "The columns come before the rows: in `square[i][j]`, the first index is the row.",
        )
    } else if modest(evidence).all(|case| sorted(case.got.clone()) == sorted(sums(&case.input))) {
        (
            "sums-out-of-order",
            "The sums are right but their order is not: all the rows come first, then all the \
             columns, then the main diagonal and the anti-diagonal.",
        )
    } else {
        return None;
    })
}

fn wrong_cells(evidence: &Evidence<LineSums>) -> Option<Finding> {
    let misses: Vec<_> = modest(evidence)
        .flat_map(|case| wrong_lines(case).map(|(line, got)| (&case.input, line, got.unwrap_or(0))))
        .collect();
    let all = |is: &dyn Fn(&Square, Line, u64) -> bool| {
        !misses.is_empty() && misses.iter().all(|&(square, line, got)| is(square, line, got))
    };
    let lacks = |cell: fn(Line, usize) -> Option<Cell>| {
        all(&|square, line, got| {
            cell(line, square.len()).is_some_and(|(r, c)| {
                line.sum(square).checked_sub(got) == Some(square[r][c].into())
            })
        })
    };
    let is_diagonal = |line| matches!(line, Line::MainDiagonal | Line::AntiDiagonal);
    let carries_on = |square: &Square, line, got| {
        let before = sums(square)
            .into_iter()
            .zip(Line::all(square.len()))
            .take_while(|&(_, other)| other != line);
        let mut total = line.sum(square);
        Vec::from_iter(before).iter().rev().any(|(sum, _)| {
            total += sum;
            total == got
        })
    };
    Some(
        if all(
            &|square, line, got| matches!(line, Line::Column(j) if got == Line::Row(j).sum(square)),
        ) {
            (
                "rows-added-twice",
                "The columns' places hold the rows' sums again: a column keeps the second index fixed.",
            )
        } else if all(
            &|square, line, got| matches!(line, Line::Row(i) if got == Line::Column(i).sum(square)),
        ) {
            (
                "columns-added-twice",
                "The rows' places hold the columns' sums: a row keeps the first index fixed.",
            )
        } else if all(&|square, _, got| got == Line::MainDiagonal.sum(square)) {
            (
                "main-diagonal-twice",
                "The main diagonal is added up twice: on the anti-diagonal the row goes up while the \
             column goes down, so only one of them is counted from the far end.",
            )
        } else if all(&|_, line, _| is_diagonal(line))
            && lacks(|_, n| (n % 2 == 1).then_some((n / 2, n / 2)))
        {
            (
                "centre-counted-once",
                "One diagonal lacks the centre of an odd square: that cell is on both, so an `else` \
             between them loses it.",
            )
        } else if lacks(|line, n| line.cells(n).last()) || lacks(|line, n| line.cells(n).next()) {
            (
                "end-cell-left-out",
                "Each wrong sum lacks the cell at one end of its line: a loop must run over all of `0..n`.",
            )
        } else if all(&carries_on) {
            (
                "sum-not-reset",
                "Each wrong sum includes the lines before it: start again from 0 for every line.",
            )
        } else if all(&|square, line, got| {
            line.cells(square.len()).any(|(r, c)| got == square[r][c].into())
        }) {
            (
                "sum-overwritten",
                "Each wrong sum is just one cell of its line: add to the sum with `+=`, for every cell.",
            )
        } else if all(&|_, line, _| line == Line::AntiDiagonal) {
            (
                "anti-diagonal-cells",
                "Only the anti-diagonal is wrong: its cells are those where row + column is n - 1.",
            )
        } else if all(&|_, line, _| line == Line::MainDiagonal) {
            (
                "main-diagonal-cells",
                "Only the main diagonal is wrong: its cells are those where row equals column.",
            )
        } else if all(&|_, line, _| is_diagonal(line)) {
            (
                "diagonal-cells",
                "Only the diagonals are wrong: each takes exactly one cell from every row, (i, i) or (i, n - 1 - i).",
            )
        } else if all(&|_, line, _| matches!(line, Line::Column(_))) {
            (
                "column-cells",
                "Only columns are wrong: column j takes `square[i][j]` from every row i.",
            )
        } else if all(&|_, line, _| matches!(line, Line::Row(_))) {
            (
                "row-cells",
                "Only rows are wrong: row i takes every cell of `square[i]`, and no other.",
            )
        } else {
            return None;
        },
    )
}

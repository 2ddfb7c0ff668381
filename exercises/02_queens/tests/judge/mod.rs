//! The judges. A rule names a cause in `causes.toml`, and the first rule that fits is the one told.

mod play;
mod searches;
mod trace;

pub use searches::{AllSolutions, CountCompletions, FirstSolution};
pub use trace::Trace;

use kit::{Case, Check, Evidence, Rule, StopRule, text};
use support::board::{self, Line, Place};

pub type Board = Vec<usize>;

/// Every list of `length` columns out of `n`, with or without attacks.
pub fn every_list(n: usize, length: u32) -> impl Iterator<Item = Board> {
    let digits = move |code: usize| (0..length).rev().map(move |place| code / n.pow(place) % n + 1);
    (0..n.pow(length)).map(move |code| digits(code).collect())
}

pub fn is_sound(placed: &Board) -> bool {
    board::first_attack(placed).is_none()
}

/// Every column of an `n` x `n` board, below each of `starts`.
pub fn below(n: usize, starts: impl IntoIterator<Item = Board>) -> Vec<(Board, usize)> {
    starts.into_iter().flat_map(|placed| (1..=n).map(move |j| (placed.clone(), j))).collect()
}

/// Whether some answers are right, and every call that fails has `feature`.
fn fails_only<C: Check>(all: &Evidence<C>, feature: impl Fn(&C::Input) -> bool) -> bool {
    let wrong = all.wrong.iter().map(|case| &case.input);
    !all.right.is_empty() && wrong.chain(all.stopped.iter().map(|stop| &stop.input)).all(feature)
}

/// Whether there are several wrong answers, and they are all the same.
fn is_constant<C: Check<Output: PartialEq>>(case: &Case<C>, all: &Evidence<C>) -> bool {
    all.wrong.len() > 2 && all.wrong.iter().all(|other| other.got == case.got)
}

/// Whether `placed` has an attack, and all its attacks are on `line`.
fn attacks_only_on(line: Line, placed: &[usize]) -> bool {
    let mut lines = board::pairs(placed).filter_map(|(upper, lower)| Line::between(upper, lower));
    lines.next() == Some(line) && lines.all(|other| other == line)
}

pub struct Diagonals;

impl Check for Diagonals {
    const FUNCTION: &str = "diagonals";
    const SECTION: &str = "queens.html#naming-the-diagonals";
    type Input = Place;
    type Output = (isize, isize);
    const RULES: &[Rule<Self>] = &[
        ("answer-ignores-arguments", is_constant),
        ("first-name-wrong", |_, all| {
            all.always(|c| c.wanted.get().is_some_and(|w| w.1 == c.got.1))
        }),
        ("second-name-wrong", |_, all| {
            all.always(|c| c.wanted.get().is_some_and(|w| w.0 == c.got.0))
        }),
    ];

    fn probes(_: &Place) -> Vec<Place> {
        (0..5).flat_map(|row| (1..=4).map(move |column| (row, column))).collect()
    }

    fn picture(case: &Case<Self>) -> String {
        let n = (case.input.0 + 1).max(case.input.1).max(4);
        let mark = |square| match Line::between(square, case.input) {
            _ if square == case.input => 'Q',
            Some(Line::Difference) => '\\',
            Some(Line::Sum) => '/',
            _ => '.',
        };
        board::grid(n, n, mark).join("\n")
    }
}

pub struct IsSafe;

fn queens((placed, column): &(Board, usize)) -> Board {
    [placed, &[*column][..]].concat()
}

fn is_beyond_eight(input: &(Board, usize)) -> bool {
    input.0.len() >= 8 || queens(input).iter().any(|&column| column > 8)
}

fn misses(line: Line, all: &Evidence<IsSafe>) -> bool {
    all.wrong_only_when(|case| attacks_only_on(line, &queens(&case.input)))
}

impl Check for IsSafe {
    const FUNCTION: &str = "is_safe";
    const SECTION: &str = "queens.html#checking-a-square";
    type Input = (Board, usize);
    type Output = bool;
    const RULES: &[Rule<Self>] = &[
        ("only-up-to-eight", |_, all| fails_only(all, is_beyond_eight)),
        ("sum-diagonal-unchecked", |_, all| misses(Line::Sum, all)),
        ("difference-diagonal-unchecked", |_, all| misses(Line::Difference, all)),
        ("column-unchecked", |_, all| misses(Line::Column, all)),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("needs-a-placed-queen", |_, all| all.stops_exactly_when(|input| input.0.is_empty())),
        ("table-for-a-smaller-board", |stop, all| {
            is_past_a_table(&stop.fault) && fails_only(all, is_beyond_eight)
        }),
    ];

    fn probes(_: &(Board, usize)) -> Vec<(Board, usize)> {
        let near = (1..=3).flat_map(|length| every_list(5, length)).filter(is_sound);
        let far = [vec![1, 5, 8, 6, 3, 7, 2], vec![8, 4, 1, 3, 6], vec![2, 7, 5, 8, 1, 4]];
        [below(5, near), below(8, far)].concat()
    }

    fn picture(case: &Case<Self>) -> String {
        let queens = queens(&case.input);
        let picture = board::picture(queens.iter().copied().fold(4, usize::max), &queens);
        let note = format!("\nNothing attacks the new queen, in row {}.", queens.len() - 1);
        if case.got { picture } else { picture + &note }
    }
}

/// Whether the fault is an index a little past the end of a list that is long enough for eight.
fn is_past_a_table(fault: &kit::Fault) -> bool {
    fault.bad_index().is_some_and(|(index, length)| length >= 8 && index < 30)
}

pub struct FormatSolution;

/// Whether the line and the right one are equal in the `part` that is taken of each.
fn agree<T: PartialEq>(case: &Case<FormatSolution>, part: fn(&str) -> T) -> bool {
    case.wanted.get().is_some_and(|wanted| part(wanted) == part(&case.got))
}

fn numbers(line: &str) -> Vec<usize> {
    line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
}

impl Check for FormatSolution {
    const FUNCTION: &str = "format_solution";
    const SECTION: &str = "queens.html#printing-a-solution";
    type Input = (usize, Board);
    type Output = String;
    const RULES: &[Rule<Self>] = &[
        ("answer-ignores-arguments", is_constant),
        ("line-rows-from-zero", |_, all| all.always(|case| case.got.contains("(0,"))),
        ("line-end-added", |case, _| case.got.ends_with('\n')),
        ("line-trailing-space", |case, _| case.got.ends_with(") ")),
        ("line-number-padding", |case, _| {
            let head = |line: &str| line.split(':').next().map(String::from);
            agree(case, numbers) && case.got.contains(':') && !agree(case, head)
        }),
        ("line-spacing", |case, _| agree(case, |line| line.replace(' ', ""))),
        ("line-punctuation", |case, _| agree(case, numbers)),
    ];

    fn probes(&(number, _): &(usize, Board)) -> Vec<(usize, Board)> {
        vec![(number, vec![3, 1, 4, 2]), (number, vec![1, 5, 8, 6, 3, 7, 2, 4])]
    }

    fn picture(case: &Case<Self>) -> String {
        let Some(wanted) = case.wanted.get() else { return String::new() };
        let same = case.got.chars().zip(wanted.chars()).take_while(|(a, b)| a == b).count();
        let got = text::harmless(&case.got.chars().take(80).collect::<String>());
        format!("|{got}|\n|{wanted}|\n {}^ first difference", " ".repeat(same))
    }
}

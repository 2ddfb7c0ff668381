use kit::{Case, Check, Evidence, Rule, StopRule, text};
use support::panels::side_by_side;
use support::samples::board;
use support::square::{self, Line, Square};

/// The first is the example in `src/lib.rs`.
const PROBES: [&str; 6] = [
    "1 2 / 4 8",
    "9 1 / 27 3",
    "1 2 4 / 8 16 32 / 64 128 256",
    "3 3 7 / 3 20 20 / 7 50 3",
    "1 3 9 27 / 81 243 729 2187 / 2 10 50 250 / 7 49 343 2401",
    "1 4 9 16 25 / 36 49 64 81 100 / 2 3 5 7 11 / 130 170 190 230 290 / 31 37 41 43 47",
];
const MOST_LISTED: usize = 8;

pub struct LineSums;

impl Check for LineSums {
    const FUNCTION: &str = "line_sums";
    const SECTION: &str = "magic-constant.html#the-lines-of-a-square";
    type Input = Square;
    type Output = Vec<u64>;

    const RULES: &[Rule<Self>] = &[
        ("only-the-examples", |_, all| only_the_example(all)),
        ("one-order-only", |_, all| one_order_only(all)),
        ("order-one-has-four-lines", |_, all| all.wrong_only_when(|case| case.input.len() == 1)),
        ("wrong-number-of-sums", |case, _| case.got.len() != wanted(case).len()),
        ("large-sums-cut-off", |case, all| case.input.len() <= 5 && all.wrong_only_when(is_large)),
        ("sums-out-of-order", |_, all| all.always(|c| sorted(&c.got) == sorted(wanted(c)))),
        ("anti-diagonal-cells", |c, all| only(c, all, |line| line == Line::AntiDiagonal)),
        ("main-diagonal-cells", |c, all| only(c, all, |line| line == Line::MainDiagonal)),
        ("diagonal-cells", |c, all| only(c, all, |line| line >= Line::MainDiagonal)),
        ("column-cells", |c, all| only(c, all, |line| matches!(line, Line::Column(_)))),
        ("row-cells", |c, all| only(c, all, |line| matches!(line, Line::Row(_)))),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("one-order-only", |_, all| one_order_only(all)),
        ("sum-overflows", |stop, _| stop.fault.says("add with overflow")),
        ("table-too-small", |stop, all| {
            stop.fault.bad_index().is_some() && all.stops_exactly_when(|rows| rows.len() > 5)
        }),
        ("index-is-n", |stop, _| {
            stop.fault.bad_index() == Some((stop.input.len(), stop.input.len()))
        }),
    ];

    fn probes(_: &Square) -> Vec<Square> {
        PROBES.map(board).into()
    }

    fn picture(case: &Case<Self>) -> String {
        if case.got.len() != wanted(case).len() {
            return format!(
                "The number of sums is {}, not {}.",
                case.got.len(),
                wanted(case).len()
            );
        }
        let entry = |(line, got, wanted)| format!("{line}: {got}, not {wanted}");
        let listed = wrong_lines(case).take(MOST_LISTED).map(entry).collect();
        let panels = [("the square", square::grid(&case.input, &[])), ("your wrong sums", listed)];
        let is_wide = panels[0].1[0].len() > text::WIDTH / 2;
        side_by_side(&panels[usize::from(is_wide)..])
    }
}

fn wanted(case: &Case<LineSums>) -> &[u64] {
    case.wanted.get().map_or(&[], Vec::as_slice)
}

fn sorted(sums: &[u64]) -> Vec<u64> {
    let mut sums = sums.to_vec();
    sums.sort();
    sums
}

fn is_large(case: &Case<LineSums>) -> bool {
    wanted(case).iter().any(|&sum| sum > 1 << 24)
}

/// Each place where the answer differs from the recorded one: its line, and the two sums.
fn wrong_lines(case: &Case<LineSums>) -> impl Iterator<Item = (Line, u64, u64)> {
    let n = case.input.len();
    let names = (0..n).map(Line::Row).chain((0..n).map(Line::Column));
    let places = names.chain([Line::MainDiagonal, Line::AntiDiagonal]).zip(&case.got);
    let all = places.zip(wanted(case)).map(|((line, &got), &wanted)| (line, got, wanted));
    all.filter(|(_, got, wanted)| got != wanted)
}

/// Whether all the wrong sums are of one `kind`. Large cells may show a second mistake.
fn only(shown: &Case<LineSums>, all: &Evidence<LineSums>, kind: fn(Line) -> bool) -> bool {
    let modest = all.wrong.iter().filter(|case| !is_large(case) && case.input.len() <= 5);
    let mut lines = modest.flat_map(wrong_lines).peekable();
    lines.peek().is_some() && lines.chain(wrong_lines(shown)).all(|(line, ..)| kind(line))
}

fn only_the_example(all: &Evidence<LineSums>) -> bool {
    let is_right = |text: &&str| all.right.iter().any(|case| case.input == board(text));
    is_right(&PROBES[0]) && !PROBES[1..].iter().any(is_right)
}

fn one_order_only(all: &Evidence<LineSums>) -> bool {
    let Some(n) = all.right.last().map(|case| case.input.len()) else { return false };
    n > 2 && all.right.iter().all(|case| case.input.len() == n)
}

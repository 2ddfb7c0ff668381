use kit::{Case, Check, Evidence, Fault, Rule, StopRule, Stopped};
use support::samples::{self, board};
use support::square::{self, Flaw, Line, Square};

const EXAMPLE: &str = "8 1 6 / 3 5 7 / 4 9 2";
/// Magic squares of orders 3 to 5, and last one that is far from magic.
const PROBES: [&str; 6] = [
    EXAMPLE,
    "2 7 6 / 9 5 1 / 4 3 8",
    "2 14 11 7 / 15 3 6 10 / 5 9 16 4 / 12 8 1 13",
    "13 4 10 7 / 1 16 6 11 / 8 9 3 14 / 12 5 15 2",
    "1 7 13 19 25 / 14 20 21 2 8 / 22 3 9 15 16 / 10 11 17 23 4 / 18 24 5 6 12",
    "1 1 1 / 1 2 2 / 3 3 9",
];

pub struct IsMagic;

impl Check for IsMagic {
    const FUNCTION: &str = "is_magic";
    const SECTION: &str = "magic-constant.html#what-makes-a-square-magic";
    type Input = Square;
    type Output = bool;

    const RULES: &[Rule<Self>] = &[
        ("order-one-refused", |case, all| case.input == [[1]] && takes_the_example(all)),
        ("large-orders-refused", |case, all| {
            !case.got && all.wrong.iter().all(|other| other.got || other.input.len() > 5)
        }),
        ("empty-input-accepted", |case, _| case.input.is_empty()),
        ("shape-unchecked", |case, _| !has_shape(&case.input)),
        ("smallest-orders-waved-through", |case, all| {
            case.got && taken(all).all(|rows| rows.len() <= 2)
        }),
        ("anti-diagonal-unchecked", |c, all| only(c, all, |line| line == Line::AntiDiagonal)),
        ("main-diagonal-unchecked", |c, all| only(c, all, |line| line == Line::MainDiagonal)),
        ("diagonals-unchecked", |c, all| only(c, all, |line| line >= Line::MainDiagonal)),
        ("columns-unchecked", |c, all| only(c, all, |line| matches!(line, Line::Column(_)))),
        ("rows-unchecked", |c, all| only(c, all, |line| matches!(line, Line::Row(_)))),
        ("sums-unchecked", |case, _| has_wrong_sum(&case.input)),
        ("numbers-unchecked", |case, all| {
            case.got
                && taken(all).any(|rows| has_repeat(rows) && !has_outlier(rows))
                && taken(all).any(|rows| has_outlier(rows) && !has_repeat(rows))
        }),
        ("repeats-unchecked", |case, _| has_repeat(&case.input) && !has_outlier(&case.input)),
        ("range-unchecked", |case, _| has_outlier(&case.input)),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("empty-input-panics", |stop, all| stop.input.is_empty() && spares_magic(stop, all)),
        ("shape-checked-too-late", |stop, all| !has_shape(&stop.input) && spares_magic(stop, all)),
        ("sum-overflows", |stop, all| {
            stop.fault.says("add with overflow")
                && has_outlier(&stop.input)
                && spares_magic(stop, all)
        }),
        ("range-checked-too-late", |stop, all| has_outlier(&stop.input) && spares_magic(stop, all)),
        ("too-few-bits", |stop, _| stop.fault.says("shift")),
        ("table-too-small", |stop, all| {
            stop.fault.bad_index().is_some() && stop.input.len() > 3 && takes_the_example(all)
        }),
        ("table-lacks-n-squared", |_, all| {
            all.stopped
                .iter()
                .any(|s| s.input == board(EXAMPLE) && s.fault.bad_index() == Some((9, 9)))
        }),
    ];

    /// Only inputs with the same kind of flaw are added, so that a second mistake stays out of it.
    fn probes(failing: &Square) -> Vec<Square> {
        let mut probes = PROBES.to_vec();
        if has_wrong_sum(failing) || has_shape(failing) && failing.len() <= 2 {
            probes.extend(include_str!("../../../fixtures/nearly_magic.txt").lines());
            // One has no right line. In the other, the rows are wrong in two equal pairs.
            probes
                .extend(["1 2 3 / 4 6 7 / 5 8 9", "15 13 4 1 / 3 6 16 8 / 9 10 2 14 / 7 5 12 11"]);
        }
        if has_repeat(failing) || has_outlier(failing) {
            probes.extend(["5 5 5 / 5 5 5 / 5 5 5", samples::REPEATS_3, "8 0 7 / 4 5 6 / 3 10 2"]);
            probes.extend(["9 2 7 / 4 6 8 / 5 10 3", "7 0 5 / 2 4 6 / 3 8 1"]);
        }
        probes.into_iter().map(board).collect()
    }

    fn picture(case: &Case<Self>) -> String {
        square::picture(case.input.len(), &case.input)
    }
}

fn has_shape(rows: &Square) -> bool {
    !rows.is_empty() && square::has_order(rows.len(), rows)
}

fn has_wrong_sum(rows: &Square) -> bool {
    matches!(square::flaw(rows.len(), rows), Some(Flaw::Sum { .. }))
}

fn has_repeat(rows: &Square) -> bool {
    matches!(square::flaw(rows.len(), rows), Some(Flaw::Repeated { .. }))
}

fn has_outlier(rows: &Square) -> bool {
    matches!(square::flaw(rows.len(), rows), Some(Flaw::OutOfRange { .. }))
}

fn takes_the_example(all: &Evidence<IsMagic>) -> bool {
    all.answers().any(|case| case.got && case.input == board(EXAMPLE))
}

/// The inputs with the shape of a square that are wrongly called magic.
fn taken(all: &Evidence<IsMagic>) -> impl Iterator<Item = &Square> {
    all.wrong.iter().filter(|case| case.got).map(|case| &case.input).filter(|rows| has_shape(rows))
}

/// Whether `shown` has a wrong sum, and all the wrong lines that get through are of one `kind`.
fn only(shown: &Case<IsMagic>, all: &Evidence<IsMagic>, kind: fn(Line) -> bool) -> bool {
    let squares = taken(all).filter(|rows| has_wrong_sum(rows));
    has_wrong_sum(&shown.input) && squares.flat_map(|rows| square::bad_lines(rows)).all(kind)
}

/// Whether this is a panic on a line where no magic square panics.
fn spares_magic(stop: &Stopped<IsMagic>, all: &Evidence<IsMagic>) -> bool {
    let Fault::Panic(panic) = &stop.fault else { return false };
    let mut magic = all.stopped.iter().filter(|other| other.wanted.get() == Some(&true));
    !magic.any(|other| matches!(&other.fault, Fault::Panic(other) if other.place == panic.place))
}

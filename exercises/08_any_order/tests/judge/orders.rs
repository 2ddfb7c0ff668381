//! The two functions that take any order, and may answer `None`.

use super::Kind;
use super::shape::*;
use kit::{Case, Check, Evidence, Recorded, Rule, StopRule, Stopped};
use support::square::{self, Square};

const NO_SQUARE: [usize; 2] = [0, 2];

pub struct Classify;

impl Check for Classify {
    const FUNCTION: &str = "classify";
    const SECTION: &str = "any-order.html#three-kinds-of-order";
    type Input = usize;
    /// The variant of `Order`, and the number inside it.
    type Output = Option<(Kind, usize)>;

    const RULES: &[Rule<Self>] = &[
        ("order-without-square-accepted", |c, _| NO_SQUARE.contains(&c.input)),
        ("kind-refused", |c, all| refused(c, all) == [true]),
        ("smallest-order-refused", |c, all| refused(c, all) == [true, false]),
        ("large-order-refused", |c, all| refused(c, all) == [false, true]),
        ("order-holds-another-number", |c, _| c.got.is_some_and(|(_, held)| held != c.input)),
        // A list of orders is right at first, and a wrong test of the remainder is not.
        ("right-for-small-orders-only", |c, all| {
            c.input > 10 && all.right.len() < 2 * all.wrong.len()
        }),
        ("odd-and-even-confused", |c, _| kinds(c).is_some_and(|two| two.contains(&Kind::Odd))),
        ("even-kinds-confused", |c, _| kinds(c).is_some()),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[("order-without-square-stops", stops_without_square)];

    fn probes(&failing: &usize) -> Vec<usize> {
        Vec::from_iter(if failing < 3 { 0..=6 } else { 3..=14 })
    }

    fn show_output(answer: &Self::Output) -> String {
        answer.map_or("None".into(), |(kind, n)| format!("Some(Order::{kind:?}({kind:?}({n})))"))
    }
}

/// The kind that was given, and the one on record.
fn kinds(case: &Case<Classify>) -> Option<[Kind; 2]> {
    Some([case.got?.0, (*case.wanted.get()?)?.0])
}

pub struct MagicSquare;

impl Check for MagicSquare {
    const FUNCTION: &str = "magic_square";
    const SECTION: &str = Classify::SECTION;
    type Input = usize;
    type Output = Option<Square>;
    const RECORDED: bool = false;

    const RULES: &[Rule<Self>] = &[
        ("order-without-square-accepted", |c, _| NO_SQUARE.contains(&c.input)),
        ("kind-refused", |c, all| refused(c, all) == [true]),
        ("smallest-order-refused", |c, all| refused(c, all) == [true, false]),
        ("large-order-refused", |c, all| refused(c, all) == [false, true]),
        ("one-square-for-many-orders", |c, all| {
            c.got.is_some() && all.right.iter().any(|other| other.got == c.got)
        }),
        ("wrong-shape", |c, _| shows(c, |got| !square::has_order(c.input, got))),
        ("numbers-shifted", |c, _| shows(c, |got| run_start(got).is_some_and(|start| start != 1))),
        ("numbers-cut-short", |c, _| shows(c, is_cut_short)),
        ("cells-never-written", |c, _| shows(c, has_blanks)),
        ("wrong-method", |c, all| {
            is_mixed(c) && (fails_mixed(all, 3) || fails_mixed(all, 6)) && !fails_mixed(all, 8)
        }),
        ("wrong-cells-complemented", |c, _| is_mixed(c)),
        ("complement-miscounted", |c, _| shows(c, |got| counts_down_from(got, 1).is_some())),
        ("count-starts-at-0", |c, _| shows(c, |got| counts_down_from(got, 0).is_some())),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[("order-without-square-stops", stops_without_square)];

    fn probes(failing: &usize) -> Vec<usize> {
        Classify::probes(failing)
    }

    fn is_right(case: &Case<Self>) -> bool {
        match NO_SQUARE.contains(&case.input) {
            true => case.got.is_none(),
            false => shows(case, |got| square::flaw(case.input, got).is_none()),
        }
    }

    fn wanted(n: &usize, _: &Recorded<Self::Output>) -> String {
        if NO_SQUARE.contains(n) { "None".into() } else { format!("any magic square of order {n}") }
    }

    fn picture(case: &Case<Self>) -> String {
        let got = case.got.as_ref().filter(|_| !NO_SQUARE.contains(&case.input));
        got.map(|got| square::picture(case.input, got)).unwrap_or_default()
    }
}

fn shows(case: &Case<MagicSquare>, feature: impl Fn(&Square) -> bool) -> bool {
    case.got.as_ref().is_some_and(feature)
}

/// Whether each cell is counted from one end of the square or from the other.
fn is_mixed(case: &Case<MagicSquare>) -> bool {
    shows(case, |got| counts_down_from(got, 1) == Some(case.input.pow(2)))
}

fn fails_mixed(all: &Evidence<MagicSquare>, n: usize) -> bool {
    all.wrong.iter().any(|case| case.input == n && is_mixed(case))
}

/// Whether the orders 4, 8, ... away from a refused one get `None`, from the least, without repeats.
fn refused<C, T>(case: &Case<C>, all: &Evidence<C>) -> Vec<bool>
where
    C: Check<Input = usize, Output = Option<T>>,
{
    let is_alike = |n: usize| n.abs_diff(case.input).is_multiple_of(4) && !NO_SQUARE.contains(&n);
    let mut alike: Vec<_> =
        all.answers().filter(|other| case.got.is_none() && is_alike(other.input)).collect();
    alike.sort_by_key(|other| other.input);
    alike.dedup_by_key(|other| other.got.is_none());
    alike.iter().map(|other| other.got.is_none()).collect()
}

fn stops_without_square<C: Check<Input = usize>>(stop: &Stopped<C>, all: &Evidence<C>) -> bool {
    NO_SQUARE.contains(&stop.input) && all.right.iter().any(|case| case.input > 2)
}

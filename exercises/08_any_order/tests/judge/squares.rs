//! Any magic square is right. The rules read a wrong one as LUX's blocks or as Strachey's quarters.

use super::shape::*;
use kit::{Case, Check, Evidence, Fingerprint, Recorded, Rule, StopRule};
use support::square::{self, Line, Square, has_order};

const BLOCKS: bool = true;
const QUARTERS: bool = false;

pub struct SinglyEven;

impl Check for SinglyEven {
    const FUNCTION: &str = "singly_even";
    const SECTION: &str = "any-order.html#singly-even-orders";
    type Input = usize;
    type Output = Square;
    const RECORDED: bool = false;

    const RULES: &[Rule<Self>] = &[
        ("one-square-for-many-orders", |c, all| all.right.iter().any(|other| other.got == c.got)),
        ("half-the-order", |_, all| all.always(|c| has_order(c.input / 2, &c.got))),
        ("twice-the-order", |c, _| has_order(c.input * 2, &c.got)),
        ("only-some-orders-built", |c, all| c.got.is_empty() && !all.right.is_empty()),
        ("wrong-shape", |c, _| !has_order(c.input, &c.got)),
        ("base-one-block-too-high", |c, _| run_start(&c.got) == Some(5)),
        ("numbers-shifted", |c, _| run_start(&c.got).is_some_and(|start| start != 1)),
        ("numbers-cut-short", |c, _| is_cut_short(&c.got)),
        ("cells-never-written", |c, _| has_blanks(&c.got)),
        ("offsets-missing", |c, _| fours(&c.got, BLOCKS).iter().all(|four| *four == [four[0]; 4])),
        ("small-square-not-magic", |c, _| {
            [BLOCKS, QUARTERS].map(|near| small_is_magic(&c.got, near)).contains(&Some(false))
        }),
        ("offset-repeated", |c, _| repeats(&c.got, BLOCKS)),
        ("letter-mislaid", |c, _| matches!(bad_line(&c.got, BLOCKS), Some(Line::Row(_)))),
        ("letters-unbalanced", |c, _| matches!(bad_line(&c.got, BLOCKS), Some(Line::Column(_)))),
        ("diagonals-wrong", |c, _| bad_line(&c.got, BLOCKS).is_some()),
        ("trade-overwrites", |c, _| repeats(&c.got, QUARTERS)),
        ("trades-miscounted", |c, _| matches!(bad_line(&c.got, QUARTERS), Some(Line::Row(_)))),
        ("middle-trade-not-shifted", |c, _| bad_line(&c.got, QUARTERS) >= Some(Line::MainDiagonal)),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("index-past-the-small-square", |_, all| runs_past(all, |n| n / 2)),
        ("index-past-the-block", |_, all| all.right.is_empty() && runs_past(all, |_| 2)),
        ("list-of-fixed-length", |stop, all| {
            let is_fixed = |(_, length)| all.stopped.len() > 1 && runs_past(all, |_| length);
            !all.right.is_empty() && stop.fault.bad_index().is_some_and(is_fixed)
        }),
    ];

    fn probes(_: &usize) -> Vec<usize> {
        vec![6, 10, 14]
    }

    /// A mistake in the letters or the trades is the same one, whichever small square is used.
    fn fingerprint(square: &Square) -> Fingerprint {
        let pattern = (offsets(square, BLOCKS), offsets(square, QUARTERS));
        if pattern == (None, None) { kit::fingerprint(square) } else { kit::fingerprint(&pattern) }
    }

    fn is_right(case: &Case<Self>) -> bool {
        square::flaw(case.input, &case.got).is_none()
    }

    fn wanted(n: &usize, _: &Recorded<Square>) -> String {
        format!("any magic square of order {n}")
    }

    fn show_call(n: &usize) -> String {
        format!("singly_even(SinglyEven::new({n}).unwrap())")
    }

    /// The square and its sums, with the offsets beside it if it is made of blocks.
    fn picture(case: &Case<Self>) -> String {
        let picture = square::picture(case.input, &case.got);
        let is_drawn = case.got.len() <= square::MAX_DRAWN;
        let Some(offsets) = offsets(&case.got, BLOCKS).filter(|_| is_drawn) else { return picture };
        let pair = |pair: &[u32]| pair.iter().map(u32::to_string).collect::<String>() + " ";
        let rows = offsets.iter().map(|row| row.chunks(2).map(pair).collect::<String>());
        let mut beside = rows.chain(["(offsets)".into()]);
        let width = picture.lines().next().map_or(0, str::len);
        let line = |line| format!("{line:width$}  {}", beside.next().unwrap_or_default());
        picture.lines().map(line).map(|line| line.trim_end().to_owned() + "\n").collect()
    }
}

/// Whether a square that is grown from a small magic one has lost some of its numbers.
fn repeats(square: &Square, near: bool) -> bool {
    small_is_magic(square, near) == Some(true) && run_start(square).is_none()
}

/// Whether each call that stopped ran past a list whose `length` follows from its order.
fn runs_past(all: &Evidence<SinglyEven>, length: impl Fn(usize) -> usize) -> bool {
    all.stopped.iter().all(|stop| stop.fault.bad_index().is_some_and(|b| b.1 == length(stop.input)))
}

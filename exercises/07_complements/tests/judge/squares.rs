//! Checks a whole square. Only one convention is recorded: the other has the same numbers in the
//! opposite order.

use kit::text::{count, short};
use kit::{Case, Check, Drawing, Fingerprint, Player, Recorded, Rule, StopRule};
use support::draw::{cell, tile};
use support::play::{self, complements::Mask};
use support::square::{self, MAX_DRAWN, Square};

pub struct DoublyEven<const BY_THE_RULE: bool>;
/// Any magic square of the order is right.
pub type Magic = DoublyEven<false>;
/// Only the square of either convention is right.
pub type ByTheRule = DoublyEven<true>;

type Answer = Option<Square>;

impl<const BY_THE_RULE: bool> Check for DoublyEven<BY_THE_RULE> {
    const FUNCTION: &str = "doubly_even";
    const SECTION: &str = "complements.html#the-two-conventions";
    type Input = usize;
    type Output = Answer;
    const PLAYER: Option<Player<Self>> = Some(Player { read, draw, first_steps: None });

    const RULES: &[Rule<Self>] = &[
        ("order-zero-accepted", |case, _| case.input == 0),
        ("every-even-order-accepted", |case, all| {
            is_none(&case.wanted)
                && all.wrong.iter().any(|c| c.input == 6)
                && all.right.iter().any(|c| c.input == 5)
        }),
        ("bad-order-accepted", |case, _| is_none(&case.wanted)),
        ("never-a-square", |_, all| all.always(|c| c.got.is_none() || is_none(&c.wanted))),
        ("good-order-refused", |case, _| case.got.is_none() && case.input == 4),
        ("only-some-orders", |case, all| case.got.is_none() && all.right.iter().any(is_square)),
        ("wrong-shape", |case, _| {
            case.got.as_ref().is_some_and(|got| !square::has_order(case.input, got))
        }),
        ("another-method", |case, _| is_magic(case.input, &case.got)),
        ("type-too-narrow", |_, all| all.wrong_only_when(|c| c.input > 255)),
        ("cells-left-empty", |case, _| {
            let cells = entries(case);
            cells.iter().filter(|e| e.got == 0).count() > 2
                && cells.iter().all(|e| e.got == 0 || e.has_either())
        }),
        ("wrong-cells-complemented", |case, all| {
            !entries(case).is_empty() && all.always(|c| entries(c).iter().all(Entry::has_either))
        }),
        ("complement-of-another-number", |case, all| {
            let keeps = |side| move |(e, x): (&Entry, u32)| e.wanted[side] != x || e.got == x;
            let fits = |side| all.always(|c| entries(c).iter().zip(1..).all(keeps(side)));
            !entries(case).is_empty() && (fits(0) || fits(1))
        }),
        ("cells-misnumbered", |case, _| {
            let cells = entries(case);
            let wrong = cells.iter().position(|e| !e.has_either());
            wrong.is_some_and(|index| (case.input..2 * case.input).contains(&index))
        }),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("refused-order-not-returned", |_, all| all.stopped.iter().all(|s| is_none(&s.wanted))),
        ("table-too-small", |stop, all| {
            let is_fixed = |(_, length)| length != stop.input && length < stop.input.pow(2);
            all.right.iter().any(is_square) && stop.fault.bad_index().is_some_and(is_fixed)
        }),
        ("work-per-cell-grows", |stop, _| stop.input > 32 && stop.fault.endless().is_some()),
    ];

    fn probes(_: &usize) -> Vec<usize> {
        vec![4, 8, 12]
    }

    /// A magic square is read from the end that has the smaller number.
    fn fingerprint(answer: &Answer) -> Fingerprint {
        let lengths: Vec<_> = answer.iter().flatten().map(Vec::len).collect();
        let mut numbers = answer.as_ref().map(|square| square.concat()).unwrap_or_default();
        if numbers.first() > numbers.last() && is_magic(lengths.len(), answer) {
            numbers.reverse();
        }
        kit::fingerprint(&(answer.is_some(), lengths, numbers))
    }

    fn is_right(case: &Case<Self>) -> bool {
        match BY_THE_RULE || is_none(&case.wanted) {
            true => case.wanted.is(Self::fingerprint(&case.got)),
            false => is_magic(case.input, &case.got),
        }
    }

    fn show_output(answer: &Answer) -> String {
        match answer {
            Some(got) if got.len() > 3 => format!("a square of {}", count(got.len(), "row")),
            _ => short(answer),
        }
    }

    fn wanted(n: &usize, wanted: &Recorded<Answer>) -> String {
        match BY_THE_RULE {
            _ if is_none(wanted) => format!("None, as {n} is not one of 4, 8, 12, ..."),
            true => format!("the complement square of order {n}, in either convention"),
            false => format!("a magic square of order {n}"),
        }
    }

    fn picture(case: &Case<Self>) -> String {
        let (n, cells) = (case.input, entries(case));
        let Some(got) = case.got.as_ref().filter(|_| !is_none(&case.wanted)) else {
            return String::new();
        };
        let distance = |side: usize| cells.iter().filter(|e| e.got != e.wanted[side]).count();
        let side = usize::from(distance(1) < distance(0));
        let wrong = square::cells(n).zip(&cells).find(|(_, e)| e.got != e.wanted[side]);
        let Some((cell, entry)) = wrong else { return square::picture(n, got) };
        let mut lines = if n <= MAX_DRAWN { square::grid_with_sums(got, &[cell]) } else { vec![] };
        lines.extend(square::flaw(n, got).map(|flaw| flaw.to_string()));
        let (name, wanted) = (["kept", "complemented"][side], entry.wanted[side]);
        lines.push(format!(
            "With the diagonals {name}, {cell:?} must hold {wanted}, not {}.",
            entry.got
        ));
        lines.join("\n")
    }
}

/// Only these orders have a recorded square to compare with.
fn read(text: &str) -> Result<usize, String> {
    text.trim().parse().ok().filter(|n| [4, 8, 12].contains(n)).ok_or("4, 8 or 12".into())
}

/// Shades the cells that the student changed, and compares with the nearer convention.
fn draw(&n: &usize, got: &Answer, wanted: Option<&Answer>) -> Option<Drawing> {
    let got = got.as_ref().filter(|got| n > 0 && square::has_order(n, got))?;
    let turned = |rows: &Square| -> Square {
        rows.iter().rev().map(|row| row.iter().rev().copied().collect()).collect()
    };
    let distance =
        |rows: &Square| square::cells(n).filter(|&(r, c)| rows[r][c] != got[r][c]).count();
    let both = wanted.into_iter().flatten().flat_map(|rows| [rows.clone(), turned(rows)]);
    let changed = square::cells(n).filter(|&(r, c)| got[r][c] as usize != r * n + c + 1);
    let shading = changed.map(|(r, c)| tile("mask", cell(r, c))).collect();
    let nearer = both.min_by_key(distance);
    let mask =
        Mask::record(got, nearer.as_deref(), shading, "change the shaded cells, as your code does");
    Some(play::own_run("complements", mask.scene(String::new())))
}

fn is_none(wanted: &Recorded<Answer>) -> bool {
    wanted.get() == Some(&None)
}

fn is_square<const RULE: bool>(case: &Case<DoublyEven<RULE>>) -> bool {
    case.got.is_some()
}

fn is_magic(n: usize, answer: &Answer) -> bool {
    answer.as_ref().is_some_and(|square| square::flaw(n, square).is_none())
}

/// What a cell holds, and what each convention puts there.
struct Entry {
    got: u32,
    wanted: [u32; 2],
}

impl Entry {
    fn has_either(&self) -> bool {
        self.wanted.contains(&self.got)
    }
}

/// The cells in reading order, or none unless the answer has the shape of a recorded square.
fn entries<const RULE: bool>(case: &Case<DoublyEven<RULE>>) -> Vec<Entry> {
    let got = case.got.as_ref().filter(|got| square::has_order(case.input, got));
    let (Some(got), Some(Some(wanted))) = (got, case.wanted.get()) else { return Vec::new() };
    let wanted = wanted.concat();
    let both = wanted.iter().zip(wanted.iter().rev());
    got.concat()
        .into_iter()
        .zip(both)
        .map(|(got, (&a, &b))| Entry { got, wanted: [a, b] })
        .collect()
}

//! Compares a whole square with the recorded one, number by number.

use kit::text::{count, short};
use kit::{Case, Check, Evidence, Fault, Player, Recorded, Rule, StopRule};
use support::play::{self, MAX_ORDER, siamese::Walk};
use support::square::{self, Cell, Flaw, MAX_DRAWN, Square};

pub struct Siamese;

type Answer = Option<Square>;

impl Check for Siamese {
    const FUNCTION: &str = "siamese";
    const SECTION: &str = "siamese.html#the-rule";
    const ITEM: &str = "row";
    type Input = usize;
    type Output = Answer;
    const PLAYER: Option<Player<Self>> = Some(Player {
        read: |text| play::size(text, MAX_ORDER),
        draw: |&n, got, _| {
            let rows = got.as_ref().filter(|rows| n > 0 && square::has_order(n, rows))?;
            Some(play::own_run("siamese", Walk::record(rows).scene()))
        },
        first_steps: None,
    });

    const RULES: &[Rule<Self>] = &[
        ("order-zero-accepted", |case, _| case.input == 0),
        ("bad-order-accepted", |case, _| is_none(&case.wanted)),
        ("never-a-square", |_, all| all.always(|c| c.got.is_none() || is_none(&c.wanted))),
        ("good-order-refused", |case, _| case.got.is_none() && case.input == 1),
        ("only-some-orders", |case, all| {
            case.got.is_none() && all.right.iter().any(|c| c.got.is_some())
        }),
        ("wrong-shape", |case, _| {
            case.got.as_ref().is_some_and(|got| !square::has_order(case.input, got))
        }),
        ("order-one-wrong", |case, all| case.input == 1 && passes(3, all)),
        ("type-too-narrow", |case, all| {
            let largest = case.got.iter().flatten().flatten().max();
            passes(9, all) && matches!(largest, Some(255 | 65_535))
        }),
        ("nothing-written", |_, all| order_7(all, |got, _| filled(got) == 0)),
        ("number-repeated", |_, all| {
            order_7(all, |got, _| matches!(square::flaw(7, got), Some(Flaw::Repeated { .. })))
        }),
        ("position-never-moves", |_, all| {
            order_7(all, |got, _| filled(got) == 1 && place(got, 1).is_none())
        }),
        ("taken-unchecked", |_, all| {
            order_7(all, |got, wanted| filled(got) == 7 && step(got, 44) == step(wanted, 1))
        }),
        ("first-number-late", |_, all| {
            order_7(all, |got, wanted| (1..4).all(|x| place(got, x) == place(wanted, x + 1)))
        }),
        ("start-cell", |_, all| {
            order_7(all, |got, wanted| {
                run(got, 1) == run(wanted, 1) && place(got, 1) != place(wanted, 1)
            })
        }),
        ("walk-direction", |_, all| {
            order_7(all, |got, wanted| {
                let first = step(got, 1).filter(|_| step(got, 1) != step(wanted, 1));
                first.is_some() && run(got, 1).iter().all(|&other| other == first)
            })
        }),
        ("fallback-wrong", |_, all| {
            order_7(all, |got, wanted| {
                let is_wrong = step(got, 7).is_some() && step(got, 7) != step(wanted, 7);
                is_wrong && run(got, 1) == run(wanted, 1)
            })
        }),
        ("numbers-overwritten", |_, all| {
            order_7(all, |got, _| filled(got) < 48 && place(got, 49).is_some())
        }),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("refused-order-not-returned", |_, all| all.stopped.iter().all(|s| is_none(&s.wanted))),
        ("order-one-stops", |stop, all| stop.input == 1 && passes(3, all)),
        ("table-too-small", |stop, all| {
            let is_fixed = |(_, length)| length != stop.input && length < stop.input.pow(2);
            passes(3, all) && stop.fault.bad_index().is_some_and(is_fixed)
        }),
        ("walk-leaves-square", |stop, _| stop.fault.bad_index() == Some((stop.input, stop.input))),
        ("recursion-too-deep", |stop, _| stop.input > 32 && stop.fault == Fault::StackOverflow),
        ("work-per-cell-grows", |stop, _| stop.input > 32 && stop.fault.endless().is_some()),
    ];

    fn probes(_: &usize) -> Vec<usize> {
        vec![3, 5, 7, 9]
    }

    fn items(answer: &Answer) -> Vec<String> {
        answer.iter().flatten().map(|row| format!("{row:?}")).collect()
    }

    fn show_output(answer: &Answer) -> String {
        match answer {
            Some(got) if got.len() > 3 => format!("a square of {}", count(got.len(), "row")),
            _ => short(answer),
        }
    }

    fn wanted(n: &usize, wanted: &Recorded<Answer>) -> String {
        match is_none(wanted) {
            true => format!("None, as {n} is not odd"),
            false => format!("the square of order {n} that the siamese rule gives"),
        }
    }

    fn picture(case: &Case<Self>) -> String {
        let n = case.input;
        let Some(got) = case.got.as_ref().filter(|_| !is_none(&case.wanted)) else {
            return String::new();
        };
        let Some(Some(wanted)) = case.wanted.get().filter(|_| square::has_order(n, got)) else {
            return square::picture(n, got);
        };
        let wrong = square::cells(n).filter(|&(r, c)| got[r][c] != wanted[r][c]);
        let Some((r, c)) = wrong.min_by_key(|&(r, c)| wanted[r][c]) else { return String::new() };
        let mut lines =
            if n <= MAX_DRAWN { square::grid_with_sums(got, &[(r, c)]) } else { vec![] };
        let (number, found) = (wanted[r][c], got[r][c]);
        lines.push(format!("The first number out of place is {number}. Its cell is ({r}, {c}), which holds {found}."));
        lines.join("\n")
    }
}

fn is_none(wanted: &Recorded<Answer>) -> bool {
    wanted.get() == Some(&None)
}

fn passes(n: usize, all: &Evidence<Siamese>) -> bool {
    all.right.iter().any(|case| case.input == n)
}

/// Whether order 7 is wrong in a way that `fits`. On a smaller square, different steps look alike.
fn order_7(all: &Evidence<Siamese>, fits: fn(&Square, &Square) -> bool) -> bool {
    all.wrong.iter().any(|case| match (case.input, &case.got, case.wanted.get()) {
        (7, Some(got), Some(Some(wanted))) => square::has_order(7, got) && fits(got, wanted),
        _ => false,
    })
}

fn filled(square: &Square) -> usize {
    square.iter().flatten().filter(|&&number| number != 0).count()
}

fn place(square: &Square, number: u32) -> Option<Cell> {
    square::cells(7).find(|&(row, column)| square[row][column] == number)
}

/// How far it is from `number` to the next one, in rows and columns, if both are in the square.
fn step(square: &Square, number: u32) -> Option<Cell> {
    let (from, to) = (place(square, number)?, place(square, number + 1)?);
    Some(((7 + to.0 - from.0) % 7, (7 + to.1 - from.1) % 7))
}

/// The steps between seven numbers in a row.
fn run(square: &Square, first: u32) -> Vec<Option<Cell>> {
    (first..first + 6).map(|number| step(square, number)).collect()
}

//! Judges a whole square by the walk that wrote it.

use super::misread::{first_departure, misread};
use super::walk::{Stride, Walk};
use super::{ODD_ONLY, RULE, TAKEN, WRAPPING, target};
use crate::construction::{self, Answer};
use crate::square::{self, MAX_DRAWN, Square};
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct Siamese;

impl Siamese {
    pub fn orders(orders: impl IntoIterator<Item = usize>) -> Vec<(usize, ())> {
        orders.into_iter().map(|n| (n, ())).collect()
    }
}

fn is_odd(n: usize) -> bool {
    n % 2 == 1
}

impl Judge for Siamese {
    const FUNCTION: &str = "siamese";
    const SECTION: &str = RULE;
    type Input = usize;
    type Output = Answer;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        match &case.got {
            Some(got) => {
                is_odd(case.input)
                    && square::has_order(case.input, got)
                    && Walk::read(got, 0).is_right()
            }
            None => !is_odd(case.input),
        }
    }

    fn wanted(&n: &usize, _: &()) -> String {
        match is_odd(n) {
            true => format!("the square of order {n} that the siamese rule gives"),
            false => format!("None, as {n} is not odd"),
        }
    }

    fn show_output(answer: &Answer) -> String {
        construction::show(answer)
    }

    fn picture(case: &Case<Self>) -> String {
        let n = case.input;
        let Some(got) = case.got.as_ref().filter(|_| is_odd(n)) else { return String::new() };
        if !square::has_order(n, got) {
            return square::picture(n, got);
        }
        let walk = Walk::read(got, 0);
        let missing = walk.missing().first().copied();
        let departure = walk.departures().next().filter(|s| missing.is_none_or(|m| s.number < m));
        let (marked, words) = match (walk.cell(1), departure) {
            (Some(start), _) if !walk.starts_right() => {
                (vec![start], format!("The 1 is in {start:?}, but belongs in {:?}.", (0, n / 2)))
            }
            (_, Some(stride @ Stride { number, from, to })) => {
                let (next, wanted) = (number + 1, target(n, walk.rule(&stride), from));
                let way = if walk.is_blocked(&stride) {
                    "up and right is taken"
                } else {
                    "up and right is free"
                };
                (
                    vec![from, to],
                    format!(
                        "From the {number} in {from:?}, {way}, so {next} belongs in {wanted:?}, not {to:?}."
                    ),
                )
            }
            _ => (vec![], format!("The number {} is nowhere in the square.", missing.unwrap_or(1))),
        };
        let grid = if n <= MAX_DRAWN { square::grid_with_sums(got, &marked) } else { vec![] };
        [grid, vec![words]].concat().join("\n")
    }

    fn probes() -> Vec<(usize, ())> {
        Siamese::orders([3, 5, 7, 9, 1, 2, 4, 6, 0])
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = case.input;
        let Some(got) = case.got.as_ref().filter(|_| is_odd(n)) else {
            let answers: Vec<_> = evidence.answers().map(|c| (c.input, c.got.is_some())).collect();
            let sentence = construction::wrong_orders(n, &answers, is_odd, "odd")?;
            return Some(Cause::new(sentence.0, ODD_ONLY, sentence.1));
        };
        if !square::has_order(n, got) {
            return Some(construction::wrong_shape(RULE));
        }
        match readable(evidence) {
            Some(got) => misread(got, evidence),
            None if n == 1 && evidence.right.iter().any(|case| case.input == 3) => {
                Some(Cause::new(
                    "order-one-wrong",
                    RULE,
                    "Only order 1 is wrong: its square is the single number 1, written before any step.",
                ))
            }
            None => first_departure(&Walk::read(got, 0)),
        }
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = stop.input;
        let only =
            |feature: fn(usize) -> bool| evidence.stopped.iter().all(|stop| feature(stop.input));
        let (name, section, sentence) = if !is_odd(n) && only(|n| !is_odd(n)) {
            (
                "refused-order-not-returned",
                ODD_ONLY,
                "It fails only on orders that are not odd, 0 among them: test the order first, and \
                 return `None` before any other work.",
            )
        } else if let Some(got) = readable(evidence).filter(|_| only(|n| n == 1)) {
            // Order 1 has no room for a slip that larger squares show in full.
            return misread(got, evidence);
        } else if only(|n| n == 1) && evidence.right.iter().any(|case| case.input == 3) {
            (
                "order-one-stops",
                TAKEN,
                "It fails only for order 1, where the first number is also the last and there is no \
                 other cell to step to.",
            )
        } else if stop.fault.bad_index() == Some((n, n)) && n > 0 {
            (
                "walk-leaves-square",
                WRAPPING,
                "The walk uses row or column n, one past the edge: either a move is not wrapped \
                 before its cell is used, the step down included, or the walk makes more than \
                 n² - 1 moves.",
            )
        } else if stop.fault.says("subtract with overflow") && is_odd(n) {
            (
                "walk-below-zero",
                WRAPPING,
                "A row or a column goes below zero on this line before anything can wrap it: add n \
                 first, or test for 0.",
            )
        } else {
            return construction::stopped(n, &stop.fault);
        };
        Some(Cause::new(name, section, sentence))
    }
}

/// A wrong square of order 5 or more, since on order 3 many different moves look alike.
fn readable(evidence: &Evidence<Siamese>) -> Option<&Square> {
    let squares = evidence.wrong.iter().filter_map(|case| Some((case.input, case.got.as_ref()?)));
    let shaped = squares.filter(|&(n, got)| is_odd(n) && n >= 5 && square::has_order(n, got));
    shaped.min_by_key(|(n, _)| n.abs_diff(7)).map(|(_, got)| got)
}

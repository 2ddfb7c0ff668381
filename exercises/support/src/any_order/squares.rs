//! Any magic square of the order asked for is right.

use super::classify::{no_square, refused, stops_without_square};
use super::{KINDS, Kind, SINGLY_EVEN, blocks, flaws, orders};
use crate::square::{self, Square};
use crate::stops;
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped};

pub struct SinglyEven;
pub struct MagicSquare;

impl Judge for SinglyEven {
    const FUNCTION: &str = "singly_even";
    const SECTION: &str = SINGLY_EVEN;
    type Input = usize;
    type Output = Square;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        square::flaw(case.input, &case.got).is_none()
    }

    fn wanted(&n: &usize, (): &()) -> String {
        magic(n)
    }

    fn show_call(n: &usize) -> String {
        format!("singly_even(SinglyEven::new({n}).unwrap())")
    }

    fn picture(case: &Case<Self>) -> String {
        picture(case.input, &case.got)
    }

    fn diagnose(case: &Case<Self>, _: &Evidence<Self>) -> Option<Cause> {
        flaws::cause(case.input, &case.got)
    }

    fn diagnose_stop(stop: &Stopped<Self>, _: &Evidence<Self>) -> Option<Cause> {
        stopped(stop.input, &stop.fault)
    }
}

impl Judge for MagicSquare {
    const FUNCTION: &str = "magic_square";
    const SECTION: &str = KINDS;
    type Input = usize;
    type Output = Option<Square>;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        match (Kind::of(case.input), &case.got) {
            (Some(_), Some(got)) => square::flaw(case.input, got).is_none(),
            (kind, got) => kind.is_none() && got.is_none(),
        }
    }

    fn wanted(&n: &usize, (): &()) -> String {
        Kind::of(n).map_or("None".into(), |_| magic(n))
    }

    fn picture(case: &Case<Self>) -> String {
        let square = Kind::of(case.input).and(case.got.as_ref());
        square.map(|square| picture(case.input, square)).unwrap_or_default()
    }

    fn probes() -> Vec<(usize, ())> {
        orders(0..=18)
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = case.input;
        match (Kind::of(n), &case.got) {
            (None, _) => Some(Cause::new("order-without-square-accepted", KINDS, no_square(n))),
            (Some(kind), None) => {
                let others = evidence.wrong.iter().filter(|other| other.got.is_none());
                let others = others.map(|other| other.input).filter(|&n| Kind::of(n) == Some(kind));
                Some(refused(kind, n, others))
            }
            (Some(_), Some(square)) => flaws::cause(n, square),
        }
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        stops_without_square(evidence).or_else(|| stopped(stop.input, &stop.fault))
    }
}

fn magic(n: usize) -> String {
    format!("any magic square of order {n}, with lines that add up to {}", square::constant(n))
}

/// The square and its sums, with the letters of its blocks beside it if it has any.
fn picture(n: usize, square: &[Vec<u32>]) -> String {
    let picture = square::picture(n, square);
    let is_drawn = n <= square::MAX_DRAWN && square::has_order(n, square);
    let letters = (is_drawn && n % 4 == 2).then(|| blocks::letters_drawn(square)).flatten();
    let Some(letters) = letters else { return picture };
    let width = picture.lines().take(n).map(str::len).max().unwrap_or(0);
    let mut beside = ["letters:".to_owned()].into_iter().chain(letters);
    let line = |line: &str| format!("{line:width$}   {}\n", beside.next().unwrap_or_default());
    picture.lines().map(line).collect()
}

fn stopped(n: usize, fault: &Fault) -> Option<Cause> {
    let is_singly_even = Kind::of(n) == Some(Kind::SinglyEven);
    let (name, sentence) = match fault.bad_index() {
        Some((index, length)) if is_singly_even && length == n / 2 && index < n => (
            "index-past-the-small-square",
            "The index runs past a list that has half the order's length: the small square \
             takes a block's row and column, which stay below n / 2, and the answer needs n of each.",
        ),
        Some((_, 2)) if is_singly_even => (
            "index-past-the-block",
            "The index runs past a list of two, such as a letter's layout: the place of a cell \
             within its block is its row and its column modulo 2.",
        ),
        _ if n <= 34 => return stops::on_tiny_input(fault),
        _ => return stops::general(fault),
    };
    Some(Cause::new(name, SINGLY_EVEN, sentence))
}

use super::COMPLEMENT;
use crate::{construction, stops};
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct Complement;

impl Complement {
    /// Every number of the squares of these orders.
    pub fn sweep(orders: impl IntoIterator<Item = usize>) -> Vec<((usize, u32), ())> {
        let numbers = |n: usize| (1..=(n * n) as u32).map(move |x| ((n, x), ()));
        orders.into_iter().flat_map(numbers).collect()
    }
}

/// What a number and its complement add up to.
pub(super) fn pair_sum(n: usize) -> i64 {
    (n * n + 1) as i64
}

/// What is wrong when numbers and their "complements" always add up to `sum(n)`.
pub(super) fn wrong_sum(adds_up_to: impl Fn(fn(i64) -> i64) -> bool) -> Option<Cause> {
    let (name, sum) = if adds_up_to(|n| n * n) {
        ("complement-one-short", "n²")
    } else if adds_up_to(|n| n * n + 2) {
        ("complement-one-over", "n² + 2")
    } else if adds_up_to(|n| n * n - 1) {
        ("complement-two-short", "n² - 1")
    } else if adds_up_to(|_| 17) {
        ("complement-of-order-four", "17, whatever the order")
    } else if adds_up_to(|n| n + 1) {
        ("complement-not-squared", "n + 1")
    } else if adds_up_to(|n| 2 * n + 1) || adds_up_to(|n| 4 * n + 1) {
        ("complement-not-squared", "a fixed multiple of n, plus 1")
    } else if adds_up_to(|n| (n ^ 2) + 1) || adds_up_to(|n| n ^ 3) {
        ("complement-uses-xor", "what `n ^ 2` gives, and `^` is not a power in Rust")
    } else if adds_up_to(|n| n * (n * n + 1) / 2) {
        ("complement-to-constant", "the magic constant")
    } else {
        return None;
    };
    let sentence =
        format!("A number and its complement must add up to n² + 1, but here they make {sum}.");
    Some(Cause::new(name, COMPLEMENT, sentence))
}

impl Judge for Complement {
    const FUNCTION: &str = "complement";
    const SECTION: &str = COMPLEMENT;
    type Input = (usize, u32);
    type Output = u32;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        i64::from(case.got) + i64::from(case.input.1) == pair_sum(case.input.0)
    }

    fn wanted(&(n, x): &(usize, u32), _: &()) -> String {
        let sum = pair_sum(n);
        format!("{}, which with {x} makes n² + 1 = {sum}", sum - i64::from(x))
    }

    fn probes() -> Vec<((usize, u32), ())> {
        Complement::sweep([4, 8, 3, 5, 12])
    }

    fn diagnose(_: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let always = |is: &dyn Fn(i64, i64, i64) -> bool| {
            evidence.answers().all(|c| is(c.input.0 as i64, c.input.1.into(), c.got.into()))
        };
        let only = |feature: fn(usize, usize) -> bool| {
            evidence.wrong.iter().all(|c| feature(c.input.0, c.input.1 as usize))
        };
        if let Some(cause) = wrong_sum(|sum| always(&|n, x, got| x + got == sum(n))) {
            return Some(cause);
        }
        let (name, sentence) = if always(&|n, x, got| got == n * n + 1 + x) {
            ("complement-adds", "x is added to n² + 1, but it should be taken from it.")
        } else if only(|n, _| n > 15) {
            return Some(construction::too_narrow());
        } else if only(|n, x| x == 1 || x == n * n) {
            (
                "complement-at-the-ends",
                "Only the ends of the range are wrong: 1 and n² are each other's complement, by the \
                 same formula as the rest and with no `%`.",
            )
        } else if only(|n, _| n % 4 != 0) {
            (
                "complement-needs-fours",
                "It is wrong only when n is no multiple of 4, but every order has complements.",
            )
        } else {
            return None;
        };
        Some(Cause::new(name, COMPLEMENT, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        if !stop.fault.says("subtract with overflow") {
            return stops::on_tiny_input(&stop.fault);
        }
        // The calls that did return show what the formula is.
        let adds_up_to = |sum: fn(i64) -> i64| {
            evidence.answers().count() > 3
                && evidence
                    .answers()
                    .all(|c| i64::from(c.got) + i64::from(c.input.1) == sum(c.input.0 as i64))
        };
        wrong_sum(adds_up_to).or(Some(Cause::new(
            "complement-subtracts-first",
            stops::SUBTRACTING,
            "A part of the sum goes below zero on this line: work out n² + 1 first, and take x from \
             that.",
        )))
    }
}

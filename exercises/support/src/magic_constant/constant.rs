use super::DERIVING;
use crate::{square, stops};
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped};

pub struct MagicConstant;

/// Up to this order, every step of any formula is exact in any usual type.
const SMALL: u64 = 100;

/// A name, a sentence, and the answer that the slip gives, from the order and its true constant.
type Slip = (&'static str, &'static str, fn(u128, u128) -> u128);

const XOR: &str = "In Rust `^` is exclusive or, not a power: write `n * n` or `n.pow(2)`.";
const BRACKETS: &str = "The 1 is added in the wrong place: n multiplies the whole of n² + 1, and \
                        the whole product is halved, so check the brackets.";

const SLIPS: &[Slip] = &[
    (
        "halves-n-first",
        "Odd orders are too low, by just what is lost in halving n first: integer division drops \
         the remainder, so multiply first and halve last.",
        |n, constant| constant - n % 2 * (n * n).div_ceil(2),
    ),
    (
        "halves-the-bracket-first",
        "Even orders are too low, by just what is lost in halving n² + 1 first: integer division \
         drops the remainder, so multiply first and halve last.",
        |n, constant| constant - (n + 1) % 2 * n / 2,
    ),
    (
        "total-of-all-cells",
        "The answer is the total of the whole square, which its n rows share between them.",
        |n, constant| constant * n,
    ),
    (
        "not-halved",
        "The answer is always twice the constant: the division by 2 is missing.",
        |_, constant| constant * 2,
    ),
    (
        "average-of-a-cell",
        "The answer is the average of one cell, but a line has n cells.",
        |n, constant| constant / n,
    ),
    (
        "numbers-end-at-n",
        "The answer is 1 + 2 + ... + n, but the square holds the numbers up to n².",
        |n, _| n * (n + 1) / 2,
    ),
    (
        "numbers-start-at-zero",
        "The answer is always n too low, as if the numbers were 0 to n² - 1: they are 1 to n².",
        |n, constant| constant - n,
    ),
    ("caret-is-not-a-power", XOR, |n, _| n * ((n ^ 2) + 1) / 2),
    ("caret-is-not-a-power", XOR, |n, _| n * (n ^ 3) / 2),
    ("caret-is-not-a-power", XOR, |n, _| ((n ^ 3) + n) / 2),
    ("misplaced-brackets", BRACKETS, |n, _| n.pow(3)),
    ("misplaced-brackets", BRACKETS, |n, _| n.pow(3).div_ceil(2)),
    ("misplaced-brackets", BRACKETS, |n, _| n.pow(3) + n / 2),
    ("one-left-out", "The answer is half of n³: the + 1 of n² + 1 is missing.", |n, _| {
        n.pow(3) / 2
    }),
];

impl Judge for MagicConstant {
    const FUNCTION: &str = "magic_constant";
    const SECTION: &str = DERIVING;
    type Input = u64;
    type Output = u64;
    type Wanted = u64;

    fn is_right(case: &Case<Self>) -> bool {
        case.got == case.wanted
    }

    fn wanted(_: &u64, wanted: &u64) -> String {
        wanted.to_string()
    }

    fn probes() -> Vec<(u64, u64)> {
        let small = (1..=20).map(|n| (n as u64, square::constant(n)));
        small.chain([(2_001, 4_006_004_001), (1_999_999, 3_999_994_000_003_999_999)]).collect()
    }

    fn diagnose(_: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let wrong = |is: fn(&Case<Self>) -> bool| evidence.wrong.iter().all(is);
        let small = || evidence.answers().filter(|case| case.input <= SMALL);
        let fits = |slip: &&Slip| {
            !wrong(|case| case.input > SMALL)
                && small().all(|c| u128::from(c.got) == slip.2(c.input.into(), c.wanted.into()))
        };
        let (name, section, sentence) = if let Some(&(name, sentence, _)) = SLIPS.iter().find(fits)
        {
            (name, DERIVING, sentence)
        } else if wrong(|case| case.input <= 2) {
            (
                "smallest-orders-set-apart",
                DERIVING,
                "Only an order below 3 is wrong: the formula holds for those too, even though order \
                 2 has no magic square.",
            )
        } else if wrong(|case| {
            case.input > SMALL && case.got.abs_diff(case.wanted) <= case.wanted >> 20
        }) {
            (
                "rounded-by-floats",
                DERIVING,
                "Only large orders are wrong, and only in their last digits, as floating point \
                 rounds them: stay in `u64`.",
            )
        } else if wrong(|case| case.input > SMALL) {
            (
                "large-orders-cut-off",
                stops::OVERFLOW,
                "Only large orders are wrong, so some step is wrapped, capped or cast to a type \
                 that is too narrow: n times n² + 1 fits a `u64`, but the total of all cells does \
                 not.",
            )
        } else if wrong(|case| case.input > 3) {
            (
                "first-orders-only",
                DERIVING,
                "The first few orders are right and later ones are not: one formula in n must \
                 serve them all.",
            )
        } else {
            (
                "another-formula",
                DERIVING,
                "Even small orders are wrong, so the formula itself differs: the numbers 1 to n² \
                 are shared equally between n rows.",
            )
        };
        Some(Cause::new(name, section, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let (name, sentence) = match stop.fault {
            Fault::Timeout(_) | Fault::Memory(_) if stop.input > SMALL => (
                "adds-up-every-number",
                "Going through all n² numbers is too much for a large order: use the formula for \
                 their sum.",
            ),
            _ if stop.fault.says("with overflow")
                && evidence.stopped.iter().all(|stop| stop.input > SMALL) =>
            {
                (
                    "step-overflows",
                    "The answer fits a `u64`, but a step on this line does not fit its type: keep to \
                 `u64`, and do not work out the total of all cells, which is n times larger.",
                )
            }
            _ => return stops::on_tiny_input(&stop.fault),
        };
        Some(Cause::new(name, DERIVING, sentence))
    }
}

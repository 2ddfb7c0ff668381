//! What the exercises that build a square of a given order have in common.

use crate::square::Square;
use crate::stops;
use kit::text::{count, short};
use kit::{Cause, Fault};

pub type Answer = Option<Square>;

pub fn show(answer: &Answer) -> String {
    match answer {
        Some(square) if square.len() > 3 => format!("a square of {}", count(square.len(), "row")),
        _ => short(answer),
    }
}

/// Why order `n` was wrongly accepted or refused. `answers` says which orders got a square.
pub fn wrong_orders(
    n: usize,
    answers: &[(usize, bool)],
    suits: fn(usize) -> bool,
    suitable: &str,
) -> Option<(&'static str, String)> {
    let accepts = |rule: &dyn Fn(usize) -> bool| answers.iter().all(|&(n, some)| some == rule(n));
    let wrong = || answers.iter().filter(|&&(n, some)| some != suits(n)).map(|(n, _)| *n);
    let (name, finding) = if wrong().all(|n| n == 0) {
        let sentence = "Only order 0 gets through: it passes a test with `%`, but has no square.";
        return Some(("order-zero-accepted", sentence.into()));
    } else if accepts(&|_| false) {
        return None;
    } else if answers.iter().all(|&(n, some)| n == 0 || some != suits(n)) {
        ("order-test-inverted", "The test of the order is the wrong way round".into())
    } else if answers.iter().all(|&(n, some)| n == 0 || some) {
        ("order-unchecked", "Every order gets a square".into())
    } else if answers.iter().all(|&(n, some)| n == 0 || some == (n % 2 == 0)) {
        ("every-even-order-accepted", "Every even order gets a square, 2 and 6 too".into())
    } else if suits(n) && wrong().all(|other| other == n) {
        ("good-order-refused", format!("The test of the order is too strict, and refuses {n}"))
    } else if suits(n) {
        let why = "from a test of the order that is too strict or a method that gives up midway";
        ("good-order-refused", format!("Order {n} and others get `None`, {why}"))
    } else {
        ("bad-order-accepted", format!("The test of the order lets {n} through"))
    };
    Some((name, format!("{finding}: there is a square exactly when n is {suitable}.")))
}

pub fn wrong_shape(section: &'static str) -> Cause {
    let sentence = "The square has the wrong shape: it needs exactly n rows, each of n numbers.";
    Cause::new("wrong-shape", section, sentence)
}

/// For answers that are right until the numbers grow large.
pub fn too_narrow() -> Cause {
    Cause::new(
        "type-too-narrow",
        stops::OVERFLOW,
        "Small orders are right and large ones are not, as when a number passes through a type \
         that is too narrow for it, such as `u8` or `u16`.",
    )
}

/// Why building a square of order `n` did not return.
pub fn stopped(n: usize, fault: &Fault) -> Option<Cause> {
    let (name, sentence) = match fault {
        _ if n <= 32 => return stops::on_tiny_input(fault),
        Fault::StackOverflow => (
            "recursion-too-deep",
            "The stack runs out on a large order: one call for each number, or the whole square in \
             an array, is too much for it, so use a loop and a `Vec`.",
        ),
        Fault::Timeout(_) => (
            "work-per-cell-grows",
            "A large order takes too long, so each number costs more than a few steps: is the \
             square searched or copied for every one?",
        ),
        _ => return stops::general(fault),
    };
    Some(Cause::new(name, stops::NOT_FINISHING, sentence))
}

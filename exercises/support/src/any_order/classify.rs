use super::{KINDS, Kind, listed, orders};
use crate::stops;
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct Classify;

/// The variant of `Order`, and the number inside it.
type Answer = Option<(Kind, usize)>;

fn right(n: usize) -> Answer {
    Kind::of(n).map(|kind| (kind, n))
}

impl Judge for Classify {
    const FUNCTION: &str = "classify";
    const SECTION: &str = KINDS;
    type Input = usize;
    type Output = Answer;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == right(case.input)
    }

    fn wanted(&n: &usize, (): &()) -> String {
        Self::show_output(&right(n))
    }

    fn show_output(answer: &Answer) -> String {
        answer.map_or("None".into(), |(kind, n)| format!("Some(Order::{kind:?}({kind:?}({n})))"))
    }

    fn probes() -> Vec<(usize, ())> {
        orders(0..=40)
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let n = case.input;
        let wrong_of = |kind| evidence.wrong.iter().filter(move |c| Kind::of(c.input) == kind);
        let alike = || listed(wrong_of(Kind::of(n)).map(|case| case.input));
        let (name, sentence) = match (Kind::of(n), case.got) {
            (None, _) => ("order-without-square-accepted", no_square(n)),
            (Some(kind), None) => {
                return Some(refused(kind, n, wrong_of(Some(kind)).map(|c| c.input)));
            }
            (Some(kind), Some((got, held))) if got == kind => (
                "order-holds-another-number",
                format!("The kind is right, but the order holds {held}, and must hold n itself."),
            ),
            (Some(kind), Some((got, _))) if kind != Kind::Odd && got != Kind::Odd => (
                "even-kinds-confused",
                format!(
                    "The {} orders {} are taken for {}: both kinds are even, and it is the \
                     remainder by 4 that tells them apart, 0 for doubly and 2 for singly even.",
                    kind.words(),
                    alike(),
                    got.words()
                ),
            ),
            (Some(kind), Some((got, _))) => (
                "odd-and-even-confused",
                format!(
                    "The {} orders {} are taken for {}: a remainder by 4 of either 1 or 3, and no \
                     other, makes an order odd.",
                    kind.words(),
                    alike(),
                    got.words()
                ),
            ),
        };
        Some(Cause::new(name, KINDS, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        stops_without_square(evidence).or_else(|| stops::on_tiny_input(&stop.fault))
    }
}

pub fn no_square(n: usize) -> String {
    let (kind, start) = if n == 0 { ("doubly", 4) } else { ("singly", 6) };
    format!(
        "Order {n} has no magic square, though it has the remainder of the {kind} even orders: \
         those start at {start}, and {n} gets `None`."
    )
}

/// Why `n`, of this `kind`, got `None`. `others` are all the orders of that kind that went wrong.
pub fn refused(kind: Kind, n: usize, others: impl Iterator<Item = usize>) -> Cause {
    let (others, kind) = (listed(others), kind.words());
    let (name, sentence) = if others != n.to_string() {
        (
            "kind-refused",
            format!(
                "The {kind} orders {others} get `None`, which is for 0 and 2 only: no branch \
                 accepts them, or a test for another kind gives up on them first."
            ),
        )
    } else if n <= 6 {
        (
            "smallest-order-refused",
            format!(
                "Of the {kind} orders only {n} gets `None`, so a lower limit is too high: every \
                 order but 0 and 2 has a square."
            ),
        )
    } else {
        (
            "large-order-refused",
            format!("Order {n} gets `None`, but every order from 3 to 1,002 has a square."),
        )
    };
    Cause::new(name, KINDS, sentence)
}

/// The cause, if the only calls that do not return are for orders 0 and 2.
pub fn stops_without_square<J: Judge<Input = usize>>(evidence: &Evidence<J>) -> Option<Cause> {
    let only = evidence.stopped.iter().all(|stop| Kind::of(stop.input).is_none());
    (only && evidence.right.iter().any(|case| case.input > 2)).then(|| {
        Cause::new(
            "order-without-square-stops",
            KINDS,
            "It fails only on an order that has no square: 0 and 2 belong to no kind, so they must \
             get `None` before any `unwrap` or any method is reached.",
        )
    })
}

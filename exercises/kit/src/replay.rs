//! Makes a failing call again by itself, which shows its own printing and any state that is kept.

use crate::failure::{Cause, Failure};
use crate::fault::Fault;
use crate::printing::Printed;
use crate::record::Fingerprint;
use crate::session::{Reply, Session};

/// The last of `calls` has failed, with the `printed` of them all. `sum_up` gives a reply's
/// fingerprint and its words.
pub fn alone(
    session: &mut Session,
    failure: Failure,
    calls: &[Vec<u8>],
    in_company: Fingerprint,
    printed: &Printed,
    sum_up: impl Fn(&Reply) -> (Fingerprint, String),
) -> Failure {
    let [_, .., last] = calls else { return failure.printing(printed) };
    let last = std::slice::from_ref(last);
    let (reply, printed) = replay(session, last);
    let (by_itself, shown) = sum_up(&reply);
    let mut failure = failure.printing(&printed);

    // Answers can also differ by chance, as the order of a `HashSet` does.
    let mut repeats = |calls, wanted| (0..2).all(|_| sum_up(&replay(session, calls).0).0 == wanted);
    if by_itself != in_company && repeats(last, by_itself) && repeats(calls, in_company) {
        failure.finding.alone = shown;
        return failure.certainly(Cause::named("state-between-calls"));
    }
    failure
}

/// The reply to the last of `calls`, from a new worker.
fn replay(session: &mut Session, calls: &[Vec<u8>]) -> (Reply, Printed) {
    session.ask(&session.function.clone(), calls.to_vec(), session.limits);
    let mut reply = session.reply();
    for _ in 1..calls.len() {
        if matches!(reply, Ok(_) | Err(Fault::Panic(_))) {
            reply = session.reply();
        }
    }
    (reply, session.end().1)
}

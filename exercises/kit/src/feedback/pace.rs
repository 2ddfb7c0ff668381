//! Words a measured time, by which a student can tell whether a change helped.

use crate::protocol::{Outcome, Pace, Size, Status};
use crate::text::count;

/// The margin of a test of pruning, or how far it or a large test got before its time ran out.
pub fn describe(outcome: &Outcome) -> Option<String> {
    let Pace { calls, answered, cpu_ms, limit_ms } = outcome.pace;
    let (spent, limit) = (cpu_ms as f64 / 1000.0, limit_ms as f64 / 1000.0);
    match (outcome.test.size, outcome.status) {
        (Size::Pruning, Status::Passed) => {
            let share = (100 * cpu_ms).div_ceil(limit_ms.max(1)).max(1);
            Some(format!("used {spent:.2} s of the {limit} s allowed ({share}%)"))
        }
        // Code that sleeps runs out of time too, but its CPU time says nothing.
        (Size::Pruning | Size::Large, Status::Timeout) if cpu_ms >= limit_ms => {
            let finished = match calls.saturating_sub(answered) {
                0 => count(answered, "call"),
                // A test that makes its calls one at a time may have had more to come.
                1 => format!("{}, but not the next,", count(answered, "call")),
                _ => format!("{answered} of {calls} calls"),
            };
            Some(format!("finished {finished} in {spent:.1} s; the limit is {limit} s"))
        }
        _ => None,
    }
}

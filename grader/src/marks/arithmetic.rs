//! From the exercises' points to an assignment's mark. The sums are in exact fractions, and the
//! mark is rounded once, at the end.

use crate::course::Assignment;
use crate::lateness::{DAY, MINUTE};
use crate::mark::Mark;
use crate::report::{Arithmetic, ExerciseReport, Penalty};
use num_rational::BigRational as Fraction;
use num_traits::ToPrimitive;

/// `late_seconds` is 0 for work that is on time, and `None` if nobody knows.
pub fn work_out(
    assignment: &Assignment,
    exercises: &[ExerciseReport],
    late_seconds: Option<u64>,
    extension_seconds: u64,
) -> Arithmetic {
    let share = |exercise: &ExerciseReport| {
        let part = Fraction::new(exercise.score.into(), exercise.max_score.max(1).into());
        exact(assignment.weights[&exercise.name]) * part
    };
    let all_weights: Fraction = assignment.weights.values().copied().map(exact).sum();
    let out_of = exact(Mark::of_assignment(assignment).points());
    let weighted = exercises.iter().map(share).sum::<Fraction>() / all_weights * out_of;

    let penalty = late_seconds.filter(|&late| late > 0 && assignment.has_penalty()).map(|late| {
        let forgiven = u64::from(assignment.grace_minutes) * MINUTE + extension_seconds;
        let days = late.saturating_sub(forgiven).div_ceil(DAY);
        let percent = exact(assignment.late_percent_a_day) * exact(days as f64);
        Penalty {
            late_seconds: late,
            grace_minutes: assignment.grace_minutes,
            extension_seconds,
            days,
            percent_a_day: assignment.late_percent_a_day,
            percent: rounded(&percent, 6).min(100.0),
        }
    });
    let percent = exact(penalty.as_ref().map_or(0.0, |penalty| penalty.percent));
    let mark = &weighted * (exact(100.0) - percent) / exact(100.0);
    let is_known = late_seconds.is_some() || !assignment.has_penalty();
    Arithmetic {
        weights: assignment.weights.clone(),
        weighted: rounded(&weighted, 4),
        penalty,
        mark: Mark::nearest(rounded(&mark, 2)).filter(|_| is_known),
    }
}

/// The number that was typed, to six decimals, which a float holds only roughly.
fn exact(number: f64) -> Fraction {
    Fraction::new(((number * 1e6).round() as u64).into(), 1_000_000.into())
}

/// A half goes up, to the student.
fn rounded(number: &Fraction, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (number * exact(scale)).round().to_f64().unwrap_or_default() / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_agrees_with_whole_number_arithmetic() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..3000 {
            let [(a, of_a, weight_a), (b, of_b, weight_b)] = [(); 2].map(|()| {
                let maximum = random.choice([3, 8, 40, 100]).unwrap();
                (random.u64(0..=maximum), maximum, random.u64(1..30))
            });
            let (tenths, percent, days) = (random.u64(1..200), random.u64(0..60), random.u64(0..4));
            let assignment = Assignment {
                name: String::new(),
                out_of: tenths as f64 / 10.0,
                late_percent_a_day: percent as f64,
                grace_minutes: 1,
                deadline: None,
                weights: [("a", weight_a), ("b", weight_b)]
                    .map(|(name, weight)| (name.to_owned(), weight as f64 / 10.0))
                    .into(),
            };
            let exercises = [("a", a, of_a), ("b", b, of_b)].map(|(name, score, maximum)| {
                let json = serde_json::json!({
                    "name": name, "score": score, "max_score": maximum, "tests": []
                });
                serde_json::from_value(json).unwrap()
            });
            // The last second of the last day that counts.
            let late = days * DAY + MINUTE + 7;
            let mark = work_out(&assignment, &exercises, Some(late), 7).mark.unwrap();

            let kept = 100u64.saturating_sub(percent * days);
            let above = (weight_a * a * of_b + weight_b * b * of_a) * tenths * kept;
            let below = (weight_a + weight_b) * of_a * of_b * 10;
            assert_eq!(mark.points(), ((2 * above + below) / (2 * below)) as f64 / 100.0);
        }
    }
}

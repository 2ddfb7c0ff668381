//! Why a walk leaves the rule.

use super::walk::{Stride, Walk};
use super::{DIRECTIONS, DOWN, RULE, Siamese, TAKEN, UP_RIGHT, WRAPPING, target};
use crate::construction;
use crate::images::{Symmetry, image};
use crate::square::Square;
use kit::{Cause, Evidence};

/// Which part of the rule a wrong square of order 5 or more departs from.
pub fn misread(got: &Square, evidence: &Evidence<Siamese>) -> Option<Cause> {
    let (n, walk) = (got.len(), Walk::read(got, 0));
    let missing = walk.missing();
    let departures: Vec<_> = walk.departures().collect();
    let (blocked, free): (Vec<_>, Vec<_>) =
        walk.strides().partition(|stride| walk.is_blocked(stride));
    let direction = |strides: &[Stride]| {
        let share = |step| strides.iter().filter(|stride| walk.goes(stride, step)).count();
        DIRECTIONS.into_iter().find(|(step, _)| 2 * share(*step) > strides.len())
    };
    let all_depart = |feature: &dyn Fn(&Stride) -> bool| {
        !departures.is_empty() && departures.iter().all(feature)
    };
    let filled = got.iter().flatten().filter(|&&value| value != 0).count();
    let second_cell = target(n, UP_RIGHT, (0, n / 2));
    let transposed = image(got, Symmetry::MainDiagonal);

    let (name, section, sentence) = if n > 15 && evidence.right.iter().any(|case| case.input == 9) {
        return (!missing.is_empty()).then(construction::too_narrow);
    } else if filled == 0 {
        (
            "nothing-written",
            RULE,
            "The square holds only zeros: no number is written to the square that is returned."
                .into(),
        )
    } else if Walk::read(got, 1).is_right() || Walk::read(got, -1).is_right() {
        (
            "numbers-shifted",
            RULE,
            "The walk is right, but every number is off by one: they run from 1 to n².".into(),
        )
    } else if [1, -1].into_iter().any(|shift| Walk::read(got, shift).is_right_from(3)) {
        (
            "numbers-shifted",
            RULE,
            "The walk is right, but after the first cell every number is off by one: the counter \
             must go up exactly once between two cells."
                .into(),
        )
    } else if walk.cell(1) == Some(second_cell)
        && walk.cell(2) == Some(target(n, UP_RIGHT, second_cell))
    {
        (
            "first-number-late",
            RULE,
            "The 1 stands where the 2 belongs: either the count starts at 0, which looks like an \
             empty cell, or the walk takes a step before it writes the 1."
                .into(),
        )
    } else if missing.first() == Some(&1) && walk.cell(2) == Some((0, n / 2)) {
        (
            "first-cell-holds-two",
            RULE,
            "The 2 stands where the 1 belongs: write the 1 there, and take a step before the 2."
                .into(),
        )
    } else if Walk::read(&transposed, 0).is_right() {
        (
            "walk-transposed",
            RULE,
            "Rows and columns have changed places: a cell is `square[row][column]`.".into(),
        )
    } else if departures.is_empty() && walk.starts_right() && missing == [n * n] {
        (
            "last-number-missing",
            RULE,
            "Every number is in place but the last: the loop must include n² itself.".into(),
        )
    } else if departures.is_empty()
        && walk.starts_right()
        && missing.iter().copied().eq(missing[0]..=n * n)
    {
        (
            "walk-ends-early",
            RULE,
            format!(
                "The walk is right as far as {}, and then stops: it must go on to n².",
                missing[0] - 1
            ),
        )
    } else if filled <= n && direction(&free).is_some_and(|(step, _)| step.0 * step.1 != 0) {
        (
            "taken-unchecked",
            TAKEN,
            "The walk goes round one wrapped diagonal and writes over its own numbers: the step down \
             from a taken cell never happens."
                .into(),
        )
    } else if got.iter().flatten().any(|&value| value as usize == n * n + 1)
        && departures.is_empty()
    {
        (
            "one-number-too-many",
            RULE,
            "The walk goes on to n² + 1, which overwrites another number.".into(),
        )
    } else if departures.is_empty() && missing.is_empty() {
        (
            "start-cell",
            RULE,
            "Every step follows the rule, but the 1 is not in the middle of the top row, at row 0 and \
             column `n / 2`."
                .into(),
        )
    } else if let Some((_, words)) = direction(&free).filter(|(step, _)| *step != UP_RIGHT) {
        if direction(&free)?.0 == DOWN {
            (
                "always-steps-down",
                TAKEN,
                "The walk steps down even when the cell up and to the right is free: the test for \
                 \"taken\" is reversed, or looks at another cell."
                    .into(),
            )
        } else {
            (
                "walk-direction",
                RULE,
                format!(
                    "The usual step goes {words}, not up and to the right; row 0 is at the top."
                ),
            )
        }
    } else if missing.first() == Some(&1)
        && departures.len() <= n
        && got[0][n / 2] as usize > n
        && walk.cell(2) == Some(second_cell)
    {
        (
            "first-number-lost",
            RULE,
            "The 1 is missing and its cell holds a later number: it is never written, or its cell \
             does not count as taken."
                .into(),
        )
    } else if all_depart(&|stride| walk.is_blocked(stride)) {
        match direction(&blocked) {
            Some(((0, 1), _)) => (
                "steps-down-from-taken-cell",
                TAKEN,
                "When the cell is taken, the number goes to the right of the last one, which is below \
                 the taken cell: it belongs below the last number, in that number's own column."
                    .into(),
            ),
            Some((DOWN, _)) if all_depart(&|stride| stride.from == (0, n - 1)) => (
                "corner-step",
                WRAPPING,
                "Only the step from the top right corner is wrong: both coordinates wrap there, and \
                 lead to a taken cell."
                    .into(),
            ),
            Some((step, words)) if step != DOWN => (
                "fallback-direction",
                TAKEN,
                format!("When the cell is taken the walk goes {words}, but it should go straight down from the last number."),
            ),
            _ => (
                "fallback-wrong",
                TAKEN,
                "The walk leaves the rule only where the cell is taken: from there it should go one \
                 row down from the last number, in the same column."
                    .into(),
            ),
        }
    } else {
        let is_overwritten = filled < n * n && walk.cell(n * n).is_some();
        return first_departure(&walk).or(is_overwritten.then(|| Cause::new(
            "numbers-overwritten",
            TAKEN,
            "The walk reaches n² with cells still empty, so it writes over numbers or skips them: \
             before every step up and to the right, look whether that very cell is taken.",
        )));
    };
    Some(Cause::new(name, section, sentence))
}

/// What the first wrong step shows, when the walk as a whole follows no known slip.
pub fn first_departure(walk: &Walk) -> Option<Cause> {
    let is_free = |stride: &Stride| !walk.is_blocked(stride);
    let at_edge = |stride: &Stride| stride.from.0 == 0 || stride.from.1 + 2 >= walk.n;
    let first = walk.departures().next().filter(is_free)?;
    let (name, section, sentence) = if walk.goes(&first, DOWN) {
        (
            "steps-down-too-soon",
            TAKEN,
            "The walk steps down although the cell up and to the right is free: that step is only \
             for when that very cell is taken, which happens after n, 2n, 3n and so on.",
        )
    } else if walk.n > 3 && walk.departures().filter(is_free).all(|stride| at_edge(&stride)) {
        (
            "walk-wraps-wrongly",
            WRAPPING,
            "The walk first leaves the rule at an edge: above the top row is the bottom row, right \
             of the last column is column 0, and the other coordinate still takes its step.",
        )
    } else {
        return None;
    };
    Some(Cause::new(name, section, sentence))
}

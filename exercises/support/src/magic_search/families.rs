//! Judges `count_fundamental`. Lists of one and of two squares show most about a wrong count.

use super::COUNTING;
use crate::images::{self, Symmetry, image};
use crate::panels::side_by_side;
use crate::samples::{published_order_3, published_order_4};
use crate::square::{self, Square};
use crate::stops;
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped, text};
use std::collections::HashSet;

pub struct CountFundamental;

/// The most squares that fit side by side.
const MOST_DRAWN: usize = 3;

impl CountFundamental {
    /// Each image of `square` beside the square itself.
    pub fn pairs(square: &Square) -> Vec<(Vec<Square>, u64)> {
        Symmetry::ALL.map(|symmetry| (vec![square.clone(), image(square, symmetry)], 1)).into()
    }

    /// Two squares of different families that have the same corners, and the same sets of numbers
    /// in their lines.
    pub fn lookalikes() -> [Square; 2] {
        let mut other = published_order_4();
        other.swap(1, 2);
        other.iter_mut().for_each(|row| row.swap(1, 2));
        [published_order_4(), other]
    }
}

/// The symmetry that takes the first of two squares to the second.
fn relation(list: &[Square]) -> Option<Symmetry> {
    let [first, second] = list else { return None };
    Symmetry::ALL.into_iter().find(|&symmetry| image(first, symmetry) == *second)
}

fn distinct(list: &[Square]) -> u64 {
    list.iter().collect::<HashSet<_>>().len() as u64
}

impl Judge for CountFundamental {
    const FUNCTION: &str = "count_fundamental";
    const SECTION: &str = COUNTING;
    type Input = Vec<Square>;
    type Output = u64;
    type Wanted = u64;

    fn is_right(case: &Case<Self>) -> bool {
        case.got == case.wanted
    }

    fn wanted(_: &Vec<Square>, wanted: &u64) -> String {
        wanted.to_string()
    }

    fn show_call(list: &Vec<Square>) -> String {
        if list.len() <= MOST_DRAWN {
            return format!("count_fundamental({list:?})");
        }
        format!("count_fundamental(a list of {} squares of order {})", list.len(), list[0].len())
    }

    fn picture(case: &Case<Self>) -> String {
        let titles = ["first", "second", "third"].into_iter();
        let panels: Vec<_> = titles.zip(case.input.iter().map(|s| square::grid(s, &[]))).collect();
        let remark = match (case.input.len(), relation(&case.input)) {
            (0, _) => return String::new(),
            (_, Some(Symmetry::Identity)) => "They are the same square.".into(),
            (_, Some(symmetry)) => format!("The second is {} of the first.", symmetry.name()),
            (2, None) => "No turn or mirror takes one to the other.".into(),
            (length, _) if length <= MOST_DRAWN => return side_by_side(&panels),
            (length, _) => {
                format!("The list goes on with {}.", text::count(length - MOST_DRAWN, "square"))
            }
        };
        format!("{}\n{remark}", side_by_side(&panels))
    }

    fn probes() -> Vec<(Vec<Square>, u64)> {
        let [one, other] = Self::lookalikes();
        let family = |square| Symmetry::ALL.map(|symmetry| image(square, symmetry));
        let mut probes = vec![(Vec::new(), 0), (vec![vec![vec![1]]], 1), (published_order_3(), 1)];
        for square in published_order_3().iter().chain(&family(&one)) {
            probes.push((vec![square.clone()], 1));
            probes.extend(Self::pairs(square));
        }
        for square in family(&one) {
            probes.push((vec![square.clone(), other.clone()], 2));
            probes.push((vec![square.clone(), one.clone(), other.clone()], 2));
            probes.push((vec![square, other.clone(), one.clone()], 2));
        }
        probes.push(([family(&one), family(&other)].concat(), 2));
        probes
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let cause = |name, sentence: &str| Some(Cause::new(name, COUNTING, sentence));
        let wrong = |is: &dyn Fn(&Case<Self>) -> bool| evidence.wrong.iter().all(is);
        let follows = |rule: &dyn Fn(&[Square]) -> u64| {
            evidence.answers().all(|case| case.input.len() < 2 || case.got == rule(&case.input))
        };
        let sizes: [fn(&[Square]) -> u64; 2] = [|list| list.len() as u64, distinct];
        let eighth = |size: &fn(&[Square]) -> u64| {
            follows(&|list| size(list) / 8)
                || follows(&|list| size(list).div_ceil(8))
                || follows(&|list| (size(list) / 8).max(1))
        };
        let singles =
            || evidence.answers().filter(|case| case.input.len() == 1 && case.input[0].len() > 1);
        let right_order = |n| {
            let mut of_order =
                evidence.answers().filter(|c| c.input.first().is_some_and(|s| s.len() == n));
            of_order.all(Self::is_right)
                && evidence.right.iter().any(|c| c.input.len() > 1 && c.input[0].len() == n)
        };

        if wrong(&|case| case.input.is_empty()) {
            cause("empty-list-miscounted", "Only the empty list is wrong: it has no family at all.")
        } else if wrong(&|case| case.input.first().is_some_and(|square| square.len() == 1)) {
            cause(
                "order-one-miscounted",
                "Only order 1 is wrong: `[[1]]` equals all its own images, and is still one family.",
            )
        } else if sizes.iter().any(eighth) {
            cause(
                "divides-by-eight",
                "The answer is the number of squares divided by 8, which is right only for whole \
                 families with no repeats: compare the squares themselves.",
            )
        } else if evidence.answers().all(|case| case.got == case.wanted / 8) {
            cause(
                "count-too-low",
                "Every count below 8 comes out as 0: each different least image is a whole family \
                 already, so count them all and do not divide.",
            )
        } else if case.input.is_empty() {
            None
        } else if sizes.iter().any(|size| follows(size)) {
            cause(
                "no-image-recognised",
                "No square is ever counted together with a turned or mirrored copy of itself: \
                 either its eight images are not compared, or they are not made rightly, each in a \
                 new square.",
            )
        } else if singles().any(|case| case.got == 0) && singles().any(|case| case.got == 1) {
            cause(
                "counts-one-chosen-image",
                "A square on its own counts in some positions and not in others, as if only least \
                 images were counted: the list need not hold those, so convert each square.",
            )
        } else if singles().all(|case| case.got == 8) && case.got > case.wanted {
            cause(
                "counts-the-images",
                "A single square counts as 8: it is the families that are wanted, not their images.",
            )
        } else if singles().any(|case| case.got != 1) {
            cause(
                "single-square-miscounted",
                "Even a list of one square is miscounted: is the square compared with itself, or \
                 with images of it that were stored too early?",
            )
        } else if case.got > case.wanted {
            too_many(evidence, right_order(3) || right_order(4))
        } else if evidence
            .wrong
            .iter()
            .any(|case| case.input.len() == 2 && case.got < case.wanted && case.wanted == 2)
            || wrong(&|case| case.wanted > 1)
                && evidence.right.iter().any(|case| case.input.len() > 7)
        {
            cause(
                "families-merged",
                "Squares that no turn or mirror relates are counted as one: different families can \
                 share their corners, rows or sums, so compare whole squares.",
            )
        } else {
            cause(
                "family-undercounted",
                "The count is too low when squares are related: each family counts exactly once, \
                 however many of its members the list holds.",
            )
        }
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let (name, sentence) = match stop.fault {
            Fault::Panic(_)
                if evidence.stops_exactly_when(Vec::is_empty) && !evidence.right.is_empty() =>
            {
                (
                    "needs-a-square",
                    "It fails exactly when the list is empty: there is no first square then, and the \
                 answer is 0.",
                )
            }
            Fault::Timeout(_) if stop.input.len() > 1000 => (
                "compares-every-pair",
                "A long list takes too long: work out each square's least image once, and collect \
                 those in a set.",
            ),
            _ => return stops::on_tiny_input(&stop.fault),
        };
        Some(Cause::new(name, COUNTING, sentence))
    }
}

/// Why one family is counted more than once.
fn too_many(evidence: &Evidence<CountFundamental>, one_order_is_right: bool) -> Option<Cause> {
    let split: Vec<_> = evidence.wrong.iter().filter_map(|case| relation(&case.input)).collect();
    let missed: Vec<_> = Symmetry::ALL.into_iter().filter(|one| split.contains(one)).collect();
    let mut joined = evidence.right.iter().filter_map(|case| relation(&case.input));
    let (name, sentence) = if missed.is_empty() {
        (
            "only-neighbours-merged",
            "Any two related squares count as one, but not when others lie between them: `dedup` \
             drops only equal neighbours, so sort first or use a set."
                .into(),
        )
    } else if missed == [Symmetry::Identity] {
        (
            "repeat-counted-again",
            "The same square twice counts as two: a square is one of its own eight images.".into(),
        )
    } else if one_order_is_right {
        (
            "images-fit-one-order",
            "Images are recognised in one order and not in another: the turn and the mirror must \
             move every cell of a square of any order."
                .into(),
        )
    } else if missed.iter().all(|one| one.is_mirror()) && !joined.any(Symmetry::is_mirror) {
        (
            "mirrors-not-recognised",
            "Turned squares count as one, but mirrored ones never do: the mirror image of each of \
             the four turns is needed too."
                .into(),
        )
    } else {
        (
            "some-images-not-recognised",
            format!(
                "A square can be counted apart from {}: check that each turn is applied to the \
                 last result, and that all eight images are made and compared as whole squares.",
                images::names(&missed)
            ),
        )
    };
    Some(Cause::new(name, COUNTING, sentence))
}

use super::{Path, SUBSETS, UNDOING};
use crate::stops;
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped, text};
use std::cmp::Ordering;
use std::collections::BTreeSet;

pub struct SubsetsWithSum;

/// The values and the target.
type Input = (Vec<u32>, u32);
type Subsets = Case<SubsetsWithSum>;

/// A case, from its values, its target and its subsets.
pub fn subsets(values: &[u32], target: u32, wanted: &[&[usize]]) -> (Input, Vec<Path>) {
    ((values.to_vec(), target), wanted.iter().map(|subset| subset.to_vec()).collect())
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

/// Nothing, if an index is out of range.
fn sum(values: &[u32], subset: &[usize]) -> Option<u64> {
    subset.iter().map(|&index| values.get(index).map(|&value| u64::from(value))).sum()
}

/// The first subset that came back and should not have.
fn stranger(case: &Subsets) -> Option<&Path> {
    let wanted = BTreeSet::from_iter(&case.wanted);
    case.got.iter().find(|subset| !wanted.contains(subset))
}

fn repeat(case: &Subsets) -> Option<&Path> {
    let mut seen = BTreeSet::new();
    case.got.iter().find(|subset| !seen.insert(*subset))
}

fn missing(case: &Subsets) -> Option<&Path> {
    let got = BTreeSet::from_iter(&case.got);
    case.wanted.iter().find(|subset| !got.contains(subset))
}

fn has_equal_values(case: &Subsets) -> bool {
    sorted(&case.input.0).windows(2).any(|pair| pair[0] == pair[1])
}

impl Judge for SubsetsWithSum {
    const FUNCTION: &str = "subsets_with_sum";
    const SECTION: &str = SUBSETS;
    type Input = Input;
    type Output = Vec<Path>;
    type Wanted = Vec<Path>;

    fn is_right(case: &Subsets) -> bool {
        case.got.len() == case.wanted.len() && missing(case).is_none()
    }

    fn wanted(_: &Input, wanted: &Vec<Path>) -> String {
        match wanted.len() {
            0 | 1 => text::short(wanted),
            2..=4 => format!("{}, in any order", text::short(wanted)),
            count => format!("{count} subsets"),
        }
    }

    fn show_call((values, target): &Input) -> String {
        match values.len() {
            0..=16 => format!("subsets_with_sum(&{values:?}, {target})"),
            count => {
                format!("subsets_with_sum({count} values that start {:?}, {target})", &values[..8])
            }
        }
    }

    fn picture(case: &Subsets) -> String {
        let values = &case.input.0;
        let spelled = |subset: &Path| {
            let Some(sum) = sum(values, subset) else { return "has an index out of range".into() };
            let terms: Vec<_> = subset.iter().take(13).map(|&i| values[i].to_string()).collect();
            if terms.is_empty() {
                "picks nothing".into()
            } else {
                format!("picks {} = {sum}", terms.join(" + "))
            }
        };
        let flaws = [
            ("not wanted:", stranger(case)),
            ("repeated:", repeat(case)),
            ("missing:", missing(case)),
        ];
        let line = |(label, subset): (&str, Option<&Path>)| {
            subset.map(|subset| format!("{label:12}{} {}\n", text::short(subset), spelled(subset)))
        };
        flaws.into_iter().filter_map(line).collect()
    }

    fn probes() -> Vec<(Input, Vec<Path>)> {
        vec![
            subsets(&[], 0, &[&[]]),
            subsets(&[], 2, &[]),
            subsets(&[4], 0, &[&[]]),
            subsets(&[4], 4, &[&[0]]),
            subsets(&[4], 8, &[]),
            subsets(&[4, 7], 4, &[&[0]]),
            subsets(&[7, 4], 4, &[&[1]]),
            subsets(&[4, 4], 4, &[&[0], &[1]]),
            subsets(&[4, 4], 8, &[&[0, 1]]),
            subsets(&[4, 1, 3], 4, &[&[0], &[1, 2]]),
            subsets(&[4, 5, 6], 3, &[]),
            subsets(&[4, 5, 6], 10, &[&[0, 2]]),
            subsets(&[6, 4, 5], 15, &[&[0, 1, 2]]),
            subsets(&[6, 9, 5, 8], 11, &[&[0, 2]]),
            subsets(&[1, 2, 3, 4, 9], 5, &[&[0, 3], &[1, 2]]),
            subsets(&[5, 2, 3, 2], 7, &[&[0, 1], &[0, 3], &[1, 2, 3]]),
            subsets(&[1, 3, 3, 2, 6], 6, &[&[0, 1, 3], &[0, 2, 3], &[1, 2], &[4]]),
        ]
    }

    fn diagnose(case: &Subsets, evidence: &Evidence<Self>) -> Option<Cause> {
        // An answer this long is no slip that is known here, and would be slow to reason about.
        if evidence.wrong.iter().any(|case| case.got.iter().map(Vec::len).sum::<usize>() > 200_000)
        {
            return None;
        }
        let (name, sentence) = if evidence.wrong.iter().all(|case| case.input.1 == 0) {
            (
                "empty-subset-missed",
                "It is wrong only for a target of 0, whose one subset is the empty one: test whether \
                 the sum is reached before taking anything, and before looking at the list.",
            )
        } else if evidence.wrong.iter().all(has_equal_values)
            && stranger(case).or(repeat(case)).is_some()
        {
            (
                "index-found-by-value",
                "It is wrong only when the list has equal values, whose indices it mixes up: keep \
                 the indices as you go, as looking a value up finds only one of them.",
            )
        } else if let Some(stranger) = stranger(case) {
            return wrong_subset(case, stranger, evidence);
        } else if repeat(case).is_some() {
            (
                "subset-repeated",
                "A subset is listed more than once: return after recording it, and allow only \
                 indices after the last one taken, so that each subset has one path.",
            )
        } else {
            missing_subsets(evidence)
        };
        Some(Cause::new(name, SUBSETS, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let ((values, target), fault) = (&stop.input, &stop.fault);
        let is_exhausted = matches!(fault, Fault::Timeout(_) | Fault::Memory(_));
        let only = |feature: fn(&Input) -> bool| {
            matches!(fault, Fault::Panic(_))
                && evidence.stopped.iter().all(|stop| feature(&stop.input))
        };
        let underflows = fault.says("subtract with overflow");
        let (name, sentence) = if values.len() > 30 && is_exhausted {
            (
                "sum-not-pruned",
                "Few subsets stay within this target, and the search visits far more: leave a \
                 branch as soon as its sum is too large, and reach each subset by one path only.",
            )
        } else if values.len() > 30 && (fault.says("shift left") || fault.says("multiply with")) {
            (
                "sum-not-pruned",
                "The code numbers all the subsets, and there are too many for that: build them one \
                 index at a time, and leave a branch as soon as its sum is too large.",
            )
        } else if *target >= 1_000_000 && is_exhausted {
            (
                "work-grows-with-target",
                "This list is short and only its target is large, so the work grows with the \
                 target, as a table of all sums would: the target may be any `u32`.",
            )
        } else if only(|(values, _)| values.is_empty()) {
            (
                "needs-a-value",
                "It fails on an empty list of values, which has no first or last index.",
            )
        } else if underflows
            && only(|(values, target)| {
                values.iter().any(|value| value <= target) && values.len() > 1
            })
        {
            (
                "remainder-out-of-date",
                "This subtraction goes below zero only once some value has fitted: compare each \
                 value with what remains of the target now, and give it back when it is undone.",
            )
        } else if underflows
            && only(|(values, target)| {
                values.iter().map(|&value| u64::from(value)).sum::<u64>() > u64::from(*target)
            })
        {
            (
                "subtracts-before-testing",
                "This subtraction goes below zero only when the values can pass the target: test \
                 that a value fits before taking it from what remains.",
            )
        } else if values.len() <= 6 {
            return stops::on_tiny_input(fault);
        } else {
            return stops::general(fault);
        };
        Some(Cause::new(name, SUBSETS, sentence))
    }
}

/// Why `subset` came back.
fn wrong_subset(
    case: &Subsets,
    subset: &Path,
    evidence: &Evidence<SubsetsWithSum>,
) -> Option<Cause> {
    let (values, target) = (&case.input.0, u64::from(case.input.1));
    // Whether every subset adds up, if its numbers are read in this way.
    let adds_up = |value: &dyn Fn(&[u32], usize) -> Option<u64>| {
        evidence.answers().all(|case| {
            let total = |s: &Path| s.iter().map(|&i| value(&case.input.0, i)).sum::<Option<u64>>();
            case.got.iter().all(|subset| total(subset) == Some(case.input.1.into()))
        })
    };
    let in_sorted = |values: &[u32], index| sum(&sorted(values.to_vec()), &[index]);
    let is_exact = sum(values, subset) == Some(target);
    let has_repeat = sorted(subset).windows(2).any(|pair| pair[0] == pair[1]);
    let orders_of =
        |case: &Subsets| BTreeSet::from_iter(case.got.iter().map(sorted)).len() < case.got.len();

    let (name, sentence) = if adds_up(&|values, index| sum(values, &[index])) && is_exact {
        if has_repeat {
            (
                "index-taken-twice",
                "One index is taken more than once in a subset: the next level must start after the \
                 index just taken, not at it or at the old start plus one.",
            )
        } else if evidence.wrong.iter().any(orders_of) {
            (
                "subset-in-several-orders",
                "The same subset comes in several orders: allow only indices after the last one \
                 taken.",
            )
        } else {
            (
                "indices-not-ascending",
                "The subsets are right, but their indices must be in ascending order.",
            )
        }
    } else if adds_up(&|_, value| u32::try_from(value).ok().map(u64::from)) {
        (
            "values-for-indices",
            "The subsets list the values themselves, and must list their indices.",
        )
    } else if adds_up(&|values, index| sum(values, &[index.checked_sub(1)?])) {
        ("indices-from-one", "Every index is one too high: indices count from 0.")
    } else if adds_up(&in_sorted)
        || adds_up(&|values, index| {
            in_sorted(values, (values.len().checked_sub(1)?).checked_sub(index)?)
        })
    {
        (
            "indices-into-sorted-copy",
            "The indices fit the values after sorting, but must refer to the list as it was given.",
        )
    } else if evidence.answers().any(|case| case.wanted.is_empty() && !case.got.is_empty())
        && evidence.answers().all(|case| {
            case.got.iter().all(|subset| sum(&case.input.0, subset) >= Some(case.input.1.into()))
        })
        && !has_repeat
    {
        (
            "overshoot-recorded",
            "A subset is recorded when its sum has passed the target: only an exact sum counts, and \
             `>=` or a saturating subtraction hides the difference.",
        )
    } else {
        let sentence = "A subset is recorded whose values do not add up to the target, so the sum \
                        and the list of indices are out of step: check that each is changed, and \
                        changed back, together with the other.";
        return Some(Cause::new("sum-and-indices-disagree", UNDOING, sentence));
    };
    Some(Cause::new(name, SUBSETS, sentence))
}

/// Why right subsets are missing.
fn missing_subsets(evidence: &Evidence<SubsetsWithSum>) -> (&'static str, &'static str) {
    let with_target = || evidence.answers().filter(|case| case.input.1 > 0);
    // Whether just those subsets come back that have this feature.
    let keeps = |is_kept: fn(&Input, &Path) -> bool| {
        with_target().all(|case| {
            sorted(&case.got) == sorted(case.wanted.iter().filter(|s| is_kept(&case.input, s)))
        })
    };
    let kinds = |case: &Subsets, subsets: &[Path]| {
        let kind = |s: &Path| sorted(s.iter().map(|&index| case.input.0.get(index).copied()));
        BTreeSet::from_iter(subsets.iter().map(kind))
    };

    if keeps(|_, _| false) {
        (
            "no-subset-found",
            "No subset is ever found for a target above 0: a value that reaches the target exactly \
             must be taken, and that subset recorded.",
        )
    } else if keeps(|(values, _), subset| !subset.contains(&(values.len() - 1))) {
        (
            "last-value-missed",
            "Just the subsets with the last index are missing: either the loop stops short of it, \
             or the end of the list is tested before the sum is.",
        )
    } else if keeps(|_, subset| !subset.contains(&0)) {
        ("first-value-missed", "Just the subsets with index 0 are missing: the search starts at 1.")
    } else if keeps(|input, subset| !passes_by(input, subset, Ordering::Equal)) {
        (
            "stops-at-an-exact-fit",
            "Just the subsets that pass over a value that would have fitted exactly are missing: \
             after recording a subset, the later indices must still get their turn.",
        )
    } else if keeps(|input, subset| !passes_by(input, subset, Ordering::Greater)) {
        (
            "stops-at-a-large-value",
            "Just the subsets that go on past a value that is too large are missing: the values are \
             not sorted, so such a value ends that candidate and not the loop.",
        )
    } else if keeps(|_, subset| subset.windows(2).all(|pair| pair[1] > pair[0] + 1)) {
        (
            "next-index-skipped",
            "Just the subsets with two neighbouring indices are missing: 1 is added twice on the \
             way to the next level.",
        )
    } else if with_target().all(|case| kinds(case, &case.got) == kinds(case, &case.wanted)) {
        (
            "equal-values-merged",
            "Subsets with the same values are listed once, but equal values at different indices \
             make different subsets.",
        )
    } else if with_target().all(|case| case.got.len() == case.wanted.len().min(1)) {
        (
            "one-subset-only",
            "At most one subset comes back: the search must carry on after a success.",
        )
    } else {
        (
            "subsets-missing",
            "The subsets found are right, but some are missing: each later index must get its turn, \
             from the same sum, unless its own value is too large.",
        )
    }
}

/// Whether, on the way to `subset`, a value comes up with which the sum would compare so with the
/// target.
fn passes_by((values, target): &Input, subset: &Path, so: Ordering) -> bool {
    let compares_so = |index: usize| {
        let before = &subset[..subset.partition_point(|&taken| taken < index)];
        sum(values, &[before, &[index]].concat()).cmp(&Some((*target).into())) == so
    };
    (0..subset.last().copied().unwrap_or(0)).any(compares_so)
}

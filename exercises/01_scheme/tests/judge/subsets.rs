//! Judges `subsets_with_sum`.

use kit::{Case, Check, Evidence, Fingerprint, Recorded, Rule, StopRule, text};
use std::collections::BTreeSet;

pub struct SubsetsWithSum;

/// The values and the target.
type Input = (Vec<u32>, u32);

/// The one in the stub.
const EXAMPLE: (&[u32], u32) = (&[3, 1, 2, 3], 4);
const PROBES: [(&[u32], u32); 15] = [
    (&[4], 4),
    (&[4], 8),
    (&[4, 7], 4),
    (&[7, 4], 4),
    (&[4, 4], 4),
    (&[4, 4], 8),
    (&[4, 1, 3], 4),
    (&[4, 5, 6], 3),
    (&[4, 5, 6], 10),
    (&[6, 4, 5], 15),
    (&[6, 9, 5, 8], 11),
    (&[12, 1, 7, 2, 4, 5], 7),
    (&[1, 3, 3, 2, 6], 6),
    (&[2, 1, 4, 3, 5, 6], 10),
    EXAMPLE,
];

impl Check for SubsetsWithSum {
    const FUNCTION: &str = "subsets_with_sum";
    const SECTION: &str = "scheme.html#subsets-with-a-given-sum";
    const ITEM: &str = "subset";
    type Input = Input;
    type Output = Vec<Vec<usize>>;

    const RULES: &[Rule<Self>] = &[
        ("only-the-examples", |case, all| {
            let found = Vec::from_iter(all.right.iter().filter(|c| !c.got.concat().is_empty()));
            let knows_example = found.iter().any(|c| (&c.input.0[..], c.input.1) == EXAMPLE);
            knows_example && found.len() <= 3 && all.wrong.iter().all(|c| c.got == case.got)
        }),
        ("empty-subset-missed", |case, _| case.input.1 == 0 && case.got.is_empty()),
        ("sum-and-indices-disagree", |case, _| wrong_sum(case).is_some()),
        ("index-taken-twice", |case, all| adds_up(all) && case.got.iter().any(|s| repeats(s))),
        ("subset-repeated", |case, all| adds_up(all) && repeats(&case.got)),
        ("subset-in-several-orders", |case, all| {
            adds_up(all) && repeats(&Vec::from_iter(case.got.iter().map(BTreeSet::from_iter)))
        }),
        ("indices-not-ascending", |case, all| {
            adds_up(all) && case.got.iter().any(|subset| !subset.is_sorted())
        }),
    ];

    const STOP_RULES: &[StopRule<Self>] = &[
        ("sum-not-pruned", |stop, _| {
            let numbers_all = stop.fault.says("shift left") || stop.fault.says("multiply with");
            let is_slow = stop.fault.endless().is_some() && stop.input.1 < 100_000;
            stop.input.0.len() > 30 && (numbers_all || is_slow)
        }),
        ("work-grows-with-target", |stop, _| {
            stop.fault.endless().is_some() && stop.input.0.len() <= 30 && stop.input.1 >= 1_000_000
        }),
        ("needs-a-value", |_, all| all.stops_exactly_when(|(values, _)| values.is_empty())),
    ];

    fn probes((values, target): &Input) -> Vec<Input> {
        let edges = [(&[][..], 0), (&[], 2), (&[4], 0)];
        let edges = edges.into_iter().filter(|_| values.is_empty() || *target == 0);
        edges.chain(PROBES).map(|(values, target)| (values.to_vec(), target)).collect()
    }

    fn fingerprint(subsets: &Self::Output) -> Fingerprint {
        kit::fingerprint(&sorted(subsets))
    }

    fn items(subsets: &Self::Output) -> Vec<String> {
        sorted(subsets).iter().map(text::short).collect()
    }

    fn show_call((values, target): &Input) -> String {
        format!("subsets_with_sum(&{}, {target})", text::short(values))
    }

    fn wanted(_: &Input, wanted: &Recorded<Self::Output>) -> String {
        match wanted.get() {
            Some(one) if one.len() <= 1 => text::short(one),
            Some(several) => Self::show_output(several) + ", in any order",
            None => "other subsets".into(),
        }
    }

    fn picture(case: &Case<Self>) -> String {
        let line = |subset: &Vec<usize>| match sum(case, subset) {
            Some(sum) => format!("The values at {} add up to {sum}.", text::short(subset)),
            None => format!("{} has an index that is out of range.", text::short(subset)),
        };
        wrong_sum(case).map(line).unwrap_or_default()
    }
}

fn sorted(subsets: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut subsets = subsets.to_vec();
    subsets.sort();
    subsets
}

fn repeats(items: &[impl Ord]) -> bool {
    BTreeSet::from_iter(items).len() < items.len()
}

/// Nothing, if an index is out of range.
fn sum(case: &Case<SubsetsWithSum>, subset: &[usize]) -> Option<u64> {
    subset.iter().map(|&index| case.input.0.get(index).map(|&value| u64::from(value))).sum()
}

fn wrong_sum(case: &Case<SubsetsWithSum>) -> Option<&Vec<usize>> {
    case.got.iter().find(|subset| sum(case, subset) != Some(case.input.1.into()))
}

fn adds_up(all: &Evidence<SubsetsWithSum>) -> bool {
    all.always(|case| wrong_sum(case).is_none())
}

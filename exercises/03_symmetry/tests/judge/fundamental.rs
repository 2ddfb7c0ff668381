use super::{Placement, boards};
use kit::{Case, Check, Evidence, Rule, StopRule};
use std::collections::BTreeSet;

/// The first is the example in `src/lib.rs`.
const PROBES: [&str; 7] = [
    "3142 4132 2413",
    "54132",
    "12453 12453",
    "13524 12453",
    "31425 23145 13524 54321 35421",
    "12345 54132 54132 31245 52413 25314",
    "263514 654321 415362 213456 246315 361542 132465",
];

pub struct Fundamental;

impl Check for Fundamental {
    const FUNCTION: &str = "fundamental";
    const SECTION: &str = "symmetry.html#from-92-to-12";
    type Input = Vec<Placement>;
    type Output = Vec<Placement>;
    const ITEM: &str = "board";

    const RULES: &[Rule<Self>] = &[
        ("empty-list-gets-a-form", |case, _| case.input.is_empty()),
        ("only-the-examples", |_, all| only_the_example(all)),
        ("nothing-kept", |_, all| all.always(|case| case.got.is_empty())),
        ("repeats-kept", |case, all| {
            has_the_forms(case) && has_repeat(case) && all.always(|c| c.got.len() == c.input.len())
        }),
        ("some-repeats-kept", |case, _| has_the_forms(case) && has_repeat(case)),
        ("forms-not-sorted", |case, _| has_the_forms(case)),
        ("placements-not-converted", |_, all| all.always(|c| set(&c.got) == set(&c.input))),
        ("keeps-only-canonical-inputs", |_, all| {
            all.always(|case| set(&case.got) == &forms(case) & &set(&case.input))
        }),
        ("family-dropped", |case, _| set(&case.got).is_subset(&forms(case))),
        ("member-kept-for-its-form", |_, all| {
            all.always(|c| c.got.len() == forms(c).len() && set(&c.got).is_subset(&set(&c.input)))
        }),
        ("entry-from-nowhere", |case, _| {
            case.got.iter().any(|entry| entry.len() != case.input[0].len() || entry.contains(&0))
        }),
        ("form-is-not-least", |case, _| !set(&case.got).is_subset(&forms(case))),
    ];
    const STOP_RULES: &[StopRule<Self>] =
        &[("needs-a-placement", |_, all| all.stops_exactly_when(Vec::is_empty))];

    fn probes(_: &Vec<Placement>) -> Vec<Vec<Placement>> {
        PROBES.map(boards).into()
    }
}

fn set(list: &[Placement]) -> BTreeSet<&Placement> {
    list.iter().collect()
}

fn forms(case: &Case<Fundamental>) -> BTreeSet<&Placement> {
    case.wanted.get().into_iter().flatten().collect()
}

fn has_the_forms(case: &Case<Fundamental>) -> bool {
    set(&case.got) == forms(case)
}

fn has_repeat(case: &Case<Fundamental>) -> bool {
    set(&case.got).len() < case.got.len()
}

fn only_the_example(all: &Evidence<Fundamental>) -> bool {
    let is_no_attempt =
        |c: &Case<Fundamental>| set(&c.got).is_disjoint(&forms(c)) || c.got == c.input;
    let others: Vec<_> = PROBES[1..].iter().map(|list| boards(list)).collect();
    all.right.iter().any(|case| case.input == boards(PROBES[0]))
        && all.always(|case| !others.contains(&case.input) || is_no_attempt(case))
}

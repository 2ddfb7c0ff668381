use super::{Placement, TO_TWELVE, is_permutation, least, permutations};
use crate::stops;
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped, text};
use std::collections::BTreeSet;

pub struct Fundamental;

type List = Vec<Placement>;

/// The first thing wrong with an answer.
enum Flaw<'a> {
    /// It is no placement, or its family is not in the list.
    Stranger(&'a Placement),
    NotLeast(&'a Placement),
    Missing(&'a Placement),
    Repeated(&'a Placement),
    Unsorted(&'a Placement, &'a Placement),
}

fn forms(list: &List) -> BTreeSet<Placement> {
    list.iter().map(|placement| least(placement)).collect()
}

fn flaw(case: &Case<Fundamental>) -> Option<Flaw<'_>> {
    let (got, forms) = (&case.got, forms(&case.input));
    if let Some(odd) = got.iter().find(|&entry| !forms.contains(entry)) {
        let n = case.input.first().map_or(0, Vec::len);
        let related = is_permutation(n, odd) && forms.contains(&least(odd));
        return Some(if related { Flaw::NotLeast(odd) } else { Flaw::Stranger(odd) });
    }
    let mut seen = BTreeSet::new();
    if let Some(again) = got.iter().find(|&entry| !seen.insert(entry)) {
        return Some(Flaw::Repeated(again));
    }
    if seen.len() < forms.len() {
        return case.input.iter().find(|given| !seen.contains(&least(given))).map(Flaw::Missing);
    }
    got.windows(2).find(|pair| pair[0] > pair[1]).map(|pair| Flaw::Unsorted(&pair[0], &pair[1]))
}

/// The whole list if it fits on a line, and otherwise its length and its start.
fn summary(list: &List) -> String {
    let start = text::short(list);
    if start.ends_with(']') {
        start
    } else {
        format!("{}: {start}", text::count(list.len(), "placement"))
    }
}

impl Judge for Fundamental {
    const FUNCTION: &str = "fundamental";
    const SECTION: &str = TO_TWELVE;
    type Input = List;
    type Output = List;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        flaw(case).is_none()
    }

    fn wanted(list: &List, _: &()) -> String {
        summary(&Vec::from_iter(forms(list)))
    }

    fn show_output(list: &List) -> String {
        summary(list)
    }

    fn picture(case: &Case<Self>) -> String {
        match flaw(case) {
            None => String::new(),
            Some(Flaw::Stranger(entry)) => {
                format!("{}\nis no image of anything in the list.", text::short(entry))
            }
            Some(Flaw::NotLeast(entry)) => {
                format!("{entry:?} is not canonical:\n{:?} is a lesser image of it.", least(entry))
            }
            Some(Flaw::Missing(given)) => format!(
                "{:?} is missing. It is the canonical form of\n{given:?}, which is in the list.",
                least(given)
            ),
            Some(Flaw::Repeated(entry)) => format!("{entry:?} comes more than once."),
            Some(Flaw::Unsorted(first, second)) => {
                format!("{first:?} comes before\n{second:?}, which is less.")
            }
        }
    }

    fn probes() -> Vec<(List, ())> {
        let all = permutations(4);
        let mut lists =
            vec![Vec::new(), vec![vec![1]], all.clone(), all.iter().rev().cloned().collect()];
        for (index, one) in all.iter().enumerate() {
            let other = &all[(7 * index + 3) % all.len()];
            let picks = [vec![one], vec![one, one], vec![&all[0], one], vec![one, other, one]];
            lists.extend(picks.map(|list| list.into_iter().cloned().collect()));
        }
        lists.into_iter().map(|list| (list, ())).collect()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let always = |is: &dyn Fn(&Case<Self>) -> bool| evidence.answers().all(is);
        let from_the_list = always(&|case| case.got.iter().all(|entry| case.input.contains(entry)));
        let one_each = always(&|case| case.got.len() == forms(&case.input).len());
        let (name, sentence) = match flaw(case)? {
            Flaw::Stranger(_) => (
                "entry-from-nowhere",
                "The answer holds something that is no image of any given placement: it should \
                 start empty, and gain only their canonical forms.",
            ),
            Flaw::NotLeast(_) if from_the_list && one_each => (
                "member-kept-for-its-form",
                "One placement of each family is kept, but as it was given: keep its canonical \
                 form, which need not be in the list.",
            ),
            Flaw::NotLeast(_) if from_the_list => (
                "placements-not-converted",
                "The placements come back as they were given: each must be replaced by its \
                 canonical form before repeats are dropped.",
            ),
            Flaw::NotLeast(_) => (
                "form-is-not-least",
                "The answer holds images that are not the least of their family: keep only the \
                 least of all eight.",
            ),
            Flaw::Missing(_) if always(&|case| case.got.is_empty()) => (
                "nothing-kept",
                "The answer is always empty: no canonical form reaches the list that is returned.",
            ),
            Flaw::Missing(_) if from_the_list => (
                "keeps-only-canonical-inputs",
                "A family appears only if the list holds its canonical form already: convert every \
                 placement, and do not filter.",
            ),
            Flaw::Missing(_) => (
                "family-dropped",
                "A family is lost altogether: every placement, the first and the last too, gives a \
                 form, and one copy of each form must stay.",
            ),
            Flaw::Repeated(_) if always(&|case| case.got.len() == case.input.len()) => (
                "repeats-kept",
                "There is one form for every placement: the repeats are never dropped.",
            ),
            Flaw::Repeated(_) if always(&|case| case.got.len() <= runs_of_forms(&case.input)) => (
                "dedup-before-sort",
                "Only some repeats are dropped: `dedup` drops equal neighbours and no others, so \
                 sort the forms first, as whole vectors.",
            ),
            Flaw::Repeated(_) => (
                "repeats-dropped-too-early",
                "Different placements of one family each add their form: look for repeats among \
                 the canonical forms, not among the placements.",
            ),
            Flaw::Unsorted(..) => (
                "forms-not-sorted",
                "The forms are right, but not in ascending order: sort them last, as whole vectors.",
            ),
        };
        Some(Cause::new(name, TO_TWELVE, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let panics = matches!(stop.fault, Fault::Panic(_));
        if panics && evidence.stops_exactly_when(Vec::is_empty) {
            let sentence = "It fails exactly when the list is empty: there is no first or last \
                            placement then, and the answer is empty too.";
            return Some(Cause::new("needs-a-placement", TO_TWELVE, sentence));
        }
        stops::on_tiny_input(&stop.fault)
    }
}

/// How many forms are left if only equal neighbours are dropped.
fn runs_of_forms(list: &List) -> usize {
    list.chunk_by(|one, next| least(one) == least(next)).count()
}

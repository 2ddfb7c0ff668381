//! Why the search for the best solution sees them all and picks the wrong one.

use super::GOALS;
use super::breach::Story;
use super::watch::Call;
use kit::Cause;

/// The costs of a problem's solutions, and which of them came back.
struct Pick {
    costs: Vec<i64>,
    index: Option<usize>,
}

impl Pick {
    /// Nothing, if the answer is a list that is neither a solution nor empty.
    fn of(story: &Story) -> Option<Pick> {
        let (tree, ends) = (story.tree, story.tree.ends());
        let path = story.found.first();
        let index = path.and_then(|path| ends.iter().position(|&end| tree.path(end) == *path));
        let costs = ends.iter().map(|&end| tree.states[end].cost).collect();
        (index.is_some() || path.is_none_or(Vec::is_empty)).then_some(Pick { costs, index })
    }

    fn lowest(&self) -> Option<i64> {
        self.costs.iter().copied().min()
    }

    fn cost(&self) -> Option<i64> {
        self.index.map(|index| self.costs[index])
    }
}

pub fn cause(story: &Story, all: &[Story]) -> Option<Cause> {
    let shown = Pick::of(story)?;
    // A run that returned nothing says nothing about how costs are compared.
    let (picks, empty): (Vec<_>, Vec<_>) = all
        .iter()
        .filter_map(Pick::of)
        .filter(|pick| !pick.costs.is_empty())
        .partition(|pick| pick.index.is_some());

    let Some(index) = shown.index else {
        let dearest_kept =
            picks.iter().filter(|pick| pick.costs.len() == 1).map(Pick::lowest).max()?;
        let is_a_ceiling = empty.iter().all(|pick| pick.lowest() > dearest_kept);
        return (is_a_ceiling && !shown.costs.is_empty()).then(|| {
            let sentence = format!(
                "No solution is kept when the lowest cost is {} or more, so the best so far starts \
                 at a made-up cost: start with no best at all, as any `i64` can be a real cost.",
                empty.iter().filter_map(Pick::lowest).min().unwrap_or_default()
            );
            Cause::new("made-up-starting-cost", GOALS, sentence)
        });
    };

    let always = |is: fn(&[i64], usize) -> bool| {
        picks.iter().all(|pick| pick.index.is_some_and(|index| is(&pick.costs, index)))
    };
    let least_by = |key: fn(i64) -> i128| {
        picks.iter().all(|pick| pick.cost().map(key) == pick.costs.iter().map(|&c| key(c)).min())
    };
    let misprices = |call: &Call| matches!(call, Call::Cost { is_solution: false, .. });
    let is_priced = |call: &Call| matches!(call, Call::Cost { .. });

    let (name, sentence) = if !all.iter().any(|story| story.calls.iter().any(is_priced)) {
        (
            "cost-never-asked",
            "`cost` is never called, so the choice of a solution cannot depend on it.",
        )
    } else if story.calls.iter().any(misprices) {
        (
            "prices-the-wrong-list",
            "`cost` is given a list that is not a whole solution: price the list that you record, \
             with its last choice and with no leftovers.",
        )
    } else if least_by(i128::from) {
        (
            "tie-goes-to-the-later",
            "The cost is always the lowest, but a tie does not go to the earliest: replace the best \
             only for a cost that is strictly lower.",
        )
    } else if least_by(|cost| -i128::from(cost)) {
        (
            "highest-cost-wins",
            "The highest cost always wins: the comparison is the wrong way round.",
        )
    } else if always(|_, index| index == 0) {
        (
            "best-never-replaced",
            "The first solution always wins, whatever the others cost: a cheaper one never replaces \
             it.",
        )
    } else if always(|costs, index| index + 1 == costs.len())
        || always(|costs, index| index == costs.iter().rposition(|&c| c < i64::MAX).unwrap_or(0))
        || always(|costs, index| index == costs.iter().rposition(|&c| c < costs[0]).unwrap_or(0))
    {
        (
            "lowest-cost-not-kept",
            "A later solution replaces a cheaper one, so the lowest cost so far is not kept: update \
             it along with the best solution, in a place that all the levels share.",
        )
    } else if always(|costs, index| {
        index == costs.windows(2).rposition(|pair| pair[1] < pair[0]).map_or(0, |k| k + 1)
    }) {
        (
            "compared-with-the-previous",
            "A solution wins if it beats the one just before it: the cost to beat must change only \
             when the best does.",
        )
    } else if least_by(|cost| i128::from(cost).abs()) || least_by(|cost| (cost as u64).into()) {
        (
            "cost-loses-its-sign",
            "Negative costs are not taken for the lowest: `abs`, or a conversion to an unsigned \
             type, loses their sign.",
        )
    } else if least_by(|cost| (cost as i32).into())
        || least_by(|cost| cost as f64 as i128)
        || least_by(|cost| cost as f32 as i128)
    {
        (
            "cost-narrowed",
            "Only very large costs are misjudged: they are converted to a type that cannot hold \
             every `i64`.",
        )
    } else if shown.costs[index] == shown.lowest()? {
        ("tie-goes-to-the-later", "Of the solutions with the lowest cost, the earliest must win.")
    } else {
        (
            "cheaper-solution-passed-over",
            "Every solution is reached, but one is returned that costs more than another: check \
             what each cost is compared with, and when the best so far is replaced.",
        )
    };
    Some(Cause::new(name, GOALS, sentence))
}

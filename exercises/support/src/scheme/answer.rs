//! Why a search that keeps the rules still answers wrongly: it leaves out part of the tree, or it
//! records badly what it finds.

use super::breach::{Breach, Story};
use super::conduct::{INVERTED, OUT_OF_ORDER, is_inverted};
use super::tree::Mark;
use super::watch::Call;
use super::{GOALS, Goal, PRUNING, Path, STEPS, UNDOING, costs};
use kit::Cause;

pub fn cause(goal: Goal, story: &Story, all: &[Story]) -> Option<Cause> {
    let ends_open =
        |path: &Path| story.tree.end_of(path).is_some_and(|e| story.tree.is(e, Mark::Open));
    let is_dead_end = |path: &Path| {
        story.tree.end_of(path).is_some_and(|end| {
            let candidates = &story.tree.states[end].candidates;
            ends_open(path) && candidates.iter().all(|&choice| story.tree.is(choice, Mark::Invalid))
        })
    };
    let some_for_none = all.iter().all(|s| !s.wanted.is_empty() || s.found == [[]]);
    let (name, section, sentence) = if some_for_none && story.wanted.is_empty() {
        (
            "empty-solution-for-none",
            GOALS,
            "With no solution, the answer holds an empty list, which would mean that the start is \
             complete: it must hold no list at all.",
        )
    } else if story.found.iter().take(100).any(is_dead_end) {
        (
            "dead-end-recorded",
            STEPS,
            "A dead end is taken for a solution: having no candidate left does not make a state \
             complete, and only `is_complete` can tell.",
        )
    } else if let Some(choice) = left_out(goal, story) {
        return Some(why_left_out(goal, choice, all));
    } else {
        // A list that is badly kept is priced wrongly too, so that fault comes first.
        let is_garbled = |s: &&Story| s.found.iter().any(|path| s.tree.end_of(path).is_none());
        let shown =
            std::iter::once(story).chain(all).find(is_garbled).filter(|_| goal == Goal::Best);
        let of_costs = (goal == Goal::Best && shown.is_none()).then(|| costs::cause(story, all));
        return of_costs.flatten().or_else(|| recording(goal, shown.unwrap_or(story), all));
    };
    Some(Cause::new(name, section, sentence))
}

/// The first state that the search should have entered and did not.
fn left_out(goal: Goal, story: &Story) -> Option<usize> {
    let first = story.tree.ends().first().copied().filter(|_| goal == Goal::First);
    let due = story.tree.reachable().into_iter().filter(|&state| first.is_none_or(|f| state <= f));
    due.into_iter().find(|&state| !story.entered[state])
}

/// Where a choice that was left out stands among the candidates of its level.
struct Gap {
    is_first: bool,
    is_last: bool,
    is_deep: bool,
    after_invalid: bool,
    after_valid: bool,
    after_solution: bool,
}

fn gap(goal: Goal, story: &Story) -> Option<Gap> {
    let (tree, choice) = (story.tree, left_out(goal, story)?);
    let level = &tree.states[tree.parent(choice)].candidates;
    let earlier = &level[..level.partition_point(|&other| other < choice)];
    Some(Gap {
        is_first: earlier.is_empty(),
        is_last: level.last() == Some(&choice),
        is_deep: tree.parent(choice) != 0,
        after_invalid: earlier.iter().any(|&other| tree.is(other, Mark::Invalid)),
        after_valid: earlier.iter().any(|&other| !tree.is(other, Mark::Invalid)),
        after_solution: tree.ends().iter().any(|end| (level[0]..choice).contains(end)),
    })
}

fn why_left_out(goal: Goal, choice: usize, all: &[Story]) -> Cause {
    let lost = all.iter().filter(|story| !story.has_right_answer());
    let sound =
        lost.filter(|story| story.turning_point().is_none_or(|(at, _)| at == story.calls.len()));
    let gaps: Vec<_> = sound.filter_map(|story| gap(goal, story)).collect();
    let always = |is: fn(&Gap) -> bool| gaps.iter().all(is);
    let compares = |s: &Story| {
        s.tree.states[0]
            .candidates
            .iter()
            .filter(|&&c| s.entered[c] && s.tree.is(c, Mark::Complete))
            .count()
            > 1
    };
    let prices_unfinished = |s: &Story| {
        s.calls.iter().any(|call| matches!(call, Call::Cost { last: 1.., is_solution: false }))
    };

    let (name, section, sentence) = if is_inverted(all) {
        INVERTED
    } else if all.iter().any(|story| matches!(story.breach, Some((_, Breach::OutOfOrder(_))))) {
        OUT_OF_ORDER
    } else if all.iter().all(|story| story.applies().next().is_none()) {
        (
            "never-advances",
            STEPS,
            "No choice is ever applied: the search gives up or returns before it tries a candidate.",
        )
    } else if all.iter().any(prices_unfinished) {
        (
            "prunes-on-cost",
            GOALS,
            "A branch is cut because of what its unfinished list of choices costs, but further \
             choices can lower that: price complete solutions only.",
        )
    } else if all.iter().all(|story| story.applies().all(|c| story.tree.parent(c) == 0))
        && always(|gap| gap.is_deep)
    {
        (
            "one-level-only",
            STEPS,
            "The search never goes below the first level: after applying a choice, it must search \
             the new state in the same way.",
        )
    } else if always(|gap| gap.after_invalid) {
        (
            "stops-at-invalid",
            STEPS,
            "The candidates after an invalid one are never tried: a rejection ends that candidate \
             (`continue`), not the loop (`break` or `return`).",
        )
    } else if always(|gap| gap.after_solution) && goal == Goal::Best && all.iter().any(compares) {
        (
            "stops-at-a-good-cost",
            GOALS,
            "The search stops early after some solutions, as if no later one could be cheaper: \
             costs come in any order, and may be below zero.",
        )
    } else if always(|gap| gap.after_solution) {
        (
            "stops-at-a-solution",
            GOALS,
            "Once a solution is found, the remaining candidates are left untried: this search must \
             carry on through the whole tree.",
        )
    } else if always(|gap| gap.after_valid) {
        (
            "gives-up-after-one-branch",
            GOALS,
            "A level gives up after a branch that finds nothing, as `return` or `?` on the \
             recursive call would make it: the next candidate must get its turn.",
        )
    } else if always(|gap| gap.is_first) {
        ("first-candidate-skipped", STEPS, "The first candidate of a level is not tried.")
    } else if always(|gap| gap.is_last) {
        ("last-candidate-skipped", STEPS, "The last candidate of a level is not tried.")
    } else {
        let sentence = format!(
            "The choice {choice} is valid, but it is never applied, so its branch is lost."
        );
        return Cause::new("branch-left-out", PRUNING, sentence);
    };
    Cause::new(name, section, sentence)
}

/// The cause, when the search has been everywhere that it should.
fn recording(goal: Goal, story: &Story, all: &[Story]) -> Option<Cause> {
    let tree = story.tree;
    let each = |change: fn(&[usize]) -> Path| {
        all.iter().all(|s| s.found.iter().cloned().eq(s.wanted.iter().map(|path| change(path))))
    };
    let (found, wanted) = (&story.found[..story.found.len().min(1_000)], &story.wanted);
    let strays = |path: &Path| {
        path.last().is_some_and(|&end| path.iter().any(|c| !tree.path(end).contains(c)))
    };
    let is_cut = |path: &Path| path.last().is_some_and(|&end| path.len() < tree.path(end).len());
    let are_solutions = found.iter().all(|path| wanted.contains(path));

    let (name, section, sentence) = if all.iter().all(|story| story.found.is_empty()) {
        (
            "solutions-dropped",
            GOALS,
            "The search reaches complete states, but nothing ever comes back: a solution is not \
             recorded, or is recorded in a copy or a result that the caller throws away.",
        )
    } else if each(|_| Vec::new()) {
        (
            "solutions-empty",
            STEPS,
            "Each solution comes back as an empty list: the choices are never pushed, or they are \
             popped again before the list is copied.",
        )
    } else if each(|path| path.iter().rev().copied().collect()) {
        (
            "solutions-backwards",
            STEPS,
            "Each solution lists its choices from the last to the first, as happens when they are \
             added on the way back up.",
        )
    } else if each(|path| path[..path.len().saturating_sub(1)].to_vec()) {
        (
            "last-choice-missing",
            STEPS,
            "Each solution lacks its last choice: it is recorded before that choice is pushed, or \
             after it is popped.",
        )
    } else if found.iter().any(strays) {
        (
            "list-keeps-old-choices",
            UNDOING,
            "The problem is undone properly, but a solution still lists choices from a branch that \
             is over: each push onto your own list needs its pop.",
        )
    } else if found.iter().any(is_cut) {
        (
            "list-loses-choices",
            UNDOING,
            "A solution lacks some of its earlier choices: your own list is emptied on recording, \
             popped too often, or not passed on to the next level.",
        )
    } else if found.iter().any(|path| tree.end_of(path).is_some_and(|e| tree.is(e, Mark::Open))) {
        (
            "unfinished-recorded",
            STEPS,
            "A list of choices is returned that does not reach a complete state: record one only \
             when `is_complete` says so, with all its choices.",
        )
    } else if !are_solutions {
        return None;
    } else if found.len() > wanted.len() {
        (
            "solutions-repeated",
            STEPS,
            "A solution is listed more than once: record it in one place only, and do not add to a \
             list what that list already holds.",
        )
    } else if found.len() == wanted.len() && goal == Goal::All {
        (
            "solutions-reordered",
            STEPS,
            "The right solutions come in the wrong order: add each to the end of the list when it \
             is found.",
        )
    } else {
        (
            "some-solutions-dropped",
            GOALS,
            "The search reaches a solution that does not come back: what a deeper call finds is \
             ignored or overwritten on its way up.",
        )
    };
    Some(Cause::new(name, section, sentence))
}

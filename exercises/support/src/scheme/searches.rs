//! The three searches share one judge, as they differ only in their goal.

use super::breach::{Breach, Story};
use super::tree::{Mark, Tree, priced, tiny_trees, trees};
use super::watch::Run;
use super::{GOALS, Goal, Path, STEPS, answer, conduct, picture};
use crate::stops;
use kit::{Case, Cause, Evidence, Fault, Judge, Stopped, text};

pub type AllSolutions = Search<0>;
pub type FirstSolution = Search<1>;
pub type BestSolution = Search<2>;

pub struct Search<const GOAL: usize>;

const ALL_GOALS: [Goal; 3] = [Goal::All, Goal::First, Goal::Best];

/// What a test asks for. Judging the answer alone gives credit for a search that is nearly right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    Answer,
    AnswerAndRules,
}

/// Cases in which only the answer is judged.
pub fn answers(trees: Vec<Tree>) -> Vec<(Tree, Demand)> {
    trees.into_iter().map(|tree| (tree, Demand::Answer)).collect()
}

/// Cases in which the calls must also keep the rules given at `Problem`.
pub fn rules(trees: Vec<Tree>) -> Vec<(Tree, Demand)> {
    trees.into_iter().map(|tree| (tree, Demand::AnswerAndRules)).collect()
}

impl<const GOAL: usize> Search<GOAL> {
    const GOAL: Goal = ALL_GOALS[GOAL];

    fn story(case: &Case<Self>) -> Story<'_> {
        Story::new(Self::GOAL, &case.input, &case.got)
    }
}

impl<const GOAL: usize> Judge for Search<GOAL> {
    const FUNCTION: &str = ["all_solutions", "first_solution", "best_solution"][GOAL];
    const SECTION: &str = [STEPS, GOALS, GOALS][GOAL];
    type Input = Tree;
    type Output = Run;
    type Wanted = Demand;

    fn is_right(case: &Case<Self>) -> bool {
        match case.wanted {
            Demand::Answer => case.got.found == case.input.answer(Self::GOAL),
            Demand::AnswerAndRules => Self::story(case).is_faultless(),
        }
    }

    fn wanted(tree: &Tree, demand: &Demand) -> String {
        let rules = if *demand == Demand::Answer { "" } else { ", by calls that keep the rules" };
        show(Self::GOAL, &tree.answer(Self::GOAL)) + rules
    }

    fn show_call(tree: &Tree) -> String {
        format!("{} on the problem: {}", Self::FUNCTION, picture::inline(Self::GOAL, tree))
    }

    fn show_output(run: &Run) -> String {
        show(Self::GOAL, &run.found)
    }

    fn picture(case: &Case<Self>) -> String {
        picture::picture(Self::GOAL, &Self::story(case))
    }

    fn probes() -> Vec<(Tree, Demand)> {
        let mut probes = tiny_trees();
        if Self::GOAL == Goal::Best {
            probes.extend(priced(&[-3, 1, 2, 4], 3));
            probes.extend(priced(&[i64::MIN, 1, 1 << 32, i64::MAX - 1, i64::MAX], 2));
            probes.extend(trees(["o(*5 o(*3))", "o(o(*5) *3)", "o(o(*3 *1) o(*2 *4))"]));
        }
        rules(probes)
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let all: Vec<_> = evidence.answers().map(Self::story).collect();
        diagnose(Self::GOAL, &Self::story(case), &all)
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let stopped: Vec<_> = evidence.stopped.iter().map(|stop| &stop.input).collect();
        let returned: Vec<_> = evidence.answers().map(Self::story).collect();
        diagnose_stop(Self::GOAL, &stop.fault, &stopped, &returned)
    }
}

fn show(goal: Goal, found: &[Path]) -> String {
    if goal == Goal::All { text::short(&found) } else { text::short(&found.first()) }
}

fn diagnose(goal: Goal, story: &Story, all: &[Story]) -> Option<Cause> {
    let starts_complete = |story: &Story| story.tree.is(0, Mark::Complete);
    let is_right_otherwise = || all.iter().all(|s| starts_complete(s) || s.has_right_answer());
    if starts_complete(story) && !story.has_right_answer() && is_right_otherwise() {
        return Some(complete_start());
    }
    let of_calls = || conduct::cause(goal, story, all);
    match story.turning_point() {
        Some((at, _)) if at < story.calls.len() || story.has_right_answer() => of_calls(),
        // What is left applied at the very end has not spoiled the answer.
        Some((_, breach)) if breach != Breach::Endless && goal == Goal::First => {
            answer::cause(goal, story, all).or_else(of_calls)
        }
        Some(_) => of_calls(),
        None => answer::cause(goal, story, all),
    }
}

fn complete_start() -> Cause {
    Cause::new(
        "complete-start-missed",
        STEPS,
        "It is wrong only when the problem is complete from the start: test for that before any \
         choice is made, and count the empty list as a solution like any other.",
    )
}

fn diagnose_stop(
    goal: Goal,
    fault: &Fault,
    stopped: &[&Tree],
    returned: &[Story],
) -> Option<Cause> {
    let only_when = |feature: fn(&Tree) -> bool| {
        stopped.iter().all(|tree| feature(tree))
            && returned.iter().any(|story| !feature(story.tree))
    };
    let spoils_state = |story: &&Story| match story.breach {
        Some((_, Breach::LeftApplied(_))) => goal != Goal::First,
        Some((_, Breach::UndoneUnapplied(_) | Breach::OfAnEarlierLevel(_))) => true,
        _ => false,
    };
    let has_extreme = |tree: &Tree| tree.states.iter().any(|s| s.cost.unsigned_abs() > 1 << 62);
    let (name, sentence) = if !matches!(fault, Fault::Panic(_)) {
        return stops::on_tiny_input(fault);
    } else if let Some(story) = returned.iter().find(spoils_state) {
        // The panic most likely comes of a wrong state, which a smaller problem shows better.
        return conduct::cause(goal, story, returned);
    } else if only_when(|tree| tree.is(0, Mark::Complete)) {
        return Some(complete_start());
    } else if only_when(|tree| tree.ends().is_empty()) {
        (
            "assumes-a-solution",
            "It fails only on problems that have no solution, so it takes one for granted: the \
             answer is then `None`, or an empty list from `all_solutions`.",
        )
    } else if goal == Goal::Best && fault.says("overflow") && only_when(has_extreme) {
        (
            "arithmetic-on-costs",
            "A cost may be any `i64`, so subtracting, adding to or negating one can overflow: only \
             compare them.",
        )
    } else {
        return stops::general(fault);
    };
    Some(Cause::new(name, GOALS, sentence))
}

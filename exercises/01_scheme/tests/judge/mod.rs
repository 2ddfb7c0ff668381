//! Judges the three searches, which differ only in their goal.

mod picture;
mod play;
mod subsets;

use super::api::running::asking_for_first_steps;
use super::api::{Call, Flaw, Run, State, Tree};
use kit::{Case, Check, Evidence, Fingerprint, Player, Recorded, Rule, StopRule, text};
pub use subsets::SubsetsWithSum;

pub struct Search<const GOAL: usize, const CALLS: bool>;
pub type AllSolutions<const CALLS: bool> = Search<ALL, CALLS>;
pub type FirstSolution<const CALLS: bool> = Search<FIRST, CALLS>;
pub type BestSolution<const CALLS: bool> = Search<BEST, CALLS>;

const ALL: usize = 0;
const FIRST: usize = 1;
const BEST: usize = 2;
/// Only the answer is judged, which gives credit for a search that is nearly right.
pub const ANSWER: bool = false;
/// The calls must also keep the rules given at `Problem`.
pub const ANSWER_AND_CALLS: bool = true;

const PROBES: &str = "o(*3); o(o(*2)); o(*2 *2); o(*1 *5 *3); o(*5 *2 *4); o(*4 *6 *1 *1); \
    o(x *2); o(*3 x *1); o(o *2); o(o(x) *2 o); o(*5 o(*3)); o(o(*5) *3); o(o(*1) *3); \
    o(o(*4 *1) o(*2 *3)); o(o(o(*6 o) x *2) o(x) *4); o(o(o(x o) o(x *3 *1)) *2); \
    o(*0 *1); o(*0 *-2); o(*-1 *2); o(*1 *-3 *-2)";

/// Reads trees in the notation that `visible.rs` explains.
pub fn trees(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Tree> {
    texts.into_iter().map(|text| read(text.as_ref())).collect()
}

fn read(text: &str) -> Tree {
    let (mut tree, mut open) = (Tree::new(), Vec::new());
    for word in text.replace('(', " ( ").replace(')', " ) ").split_whitespace() {
        match word.chars().next() {
            Some('(') => open.push(tree.len() - 1),
            Some(mark @ ('o' | '*' | 'x')) => {
                let (number, mut path) = (tree.len(), Vec::new());
                if let Some(&parent) = open.last() {
                    tree[parent].candidates.push(number);
                    path = [&open[1..], &[number]].concat();
                }
                let cost = word[1..].parse().unwrap_or(0);
                tree.push(State { path, mark, cost, candidates: Vec::new() });
            }
            _ => _ = open.pop(),
        }
    }
    tree
}

impl<const GOAL: usize, const CALLS: bool> Check for Search<GOAL, CALLS> {
    const FUNCTION: &str = ["all_solutions", "first_solution", "best_solution"][GOAL];
    const SECTION: &str =
        if GOAL == ALL { "scheme.html#the-five-steps" } else { "scheme.html#first-all-and-best" };
    const ITEM: &str = if GOAL == ALL { "solution" } else { "" };
    type Input = Tree;
    type Output = Run;
    const PLAYER: Option<Player<Self>> = Some(Player {
        read: play::read,
        draw: play::draw,
        first_steps: Some(asking_for_first_steps),
    });

    const RULES: &[Rule<Self>] = &[
        ("never-applies", |_, all| never(all, |call| matches!(call, Call::Apply { .. }))),
        ("never-undoes", |_, all| never(all, |call| matches!(call, Call::Undo { .. }))),
        ("checked-after-applying", |case, _| has(case, Flaw::CheckedLate)),
        ("validity-unchecked", |case, _| has(case, Flaw::InvalidApplied)),
        ("complete-state-extended", |case, _| has(case, Flaw::CompleteExtended)),
        ("goes-past-the-first", |case, _| has(case, Flaw::PastTheFirst)),
        ("solution-left-applied", |Case { got, .. }, _| {
            let at_return = Some((got.calls.len(), Flaw::LeftApplied));
            GOAL == FIRST && !got.found.is_empty() && got.flaw == at_return
        }),
        ("undo-skipped", |case, _| has(case, Flaw::LeftApplied)),
        ("choice-at-wrong-level", |case, _| has(case, Flaw::WrongLevel)),
        ("rejected-choice-undone", |case, _| has(case, Flaw::InvalidUndone)),
        ("undone-out-of-turn", |case, _| has(case, Flaw::UndoneOutOfTurn)),
        ("undone-twice", |case, _| has(case, Flaw::UndoneUnapplied)),
        ("same-candidate-for-ever", |case, _| has(case, Flaw::Endless)),
        ("candidates-out-of-order", |_, all| all.answers().any(|c| has(c, Flaw::OutOfOrder))),
        ("complete-start-missed", |case, all| {
            case.got.found.is_empty() && all.wrong_only_when(|case| case.input[0].mark == '*')
        }),
        ("made-up-starting-cost", |case, all| {
            let dearest_kept = all.right.iter().filter_map(lowest_cost).max();
            let is_above = dearest_kept.is_some() && dearest_kept < lowest_cost(case);
            GOAL == BEST && is_above && case.got.found.iter().all(Vec::is_empty)
        }),
        ("list-keeps-old-choices", |case, _| {
            ends(case).any(|(list, end)| list.iter().any(|choice| !end.path.contains(choice)))
        }),
        ("unfinished-recorded", |case, _| ends(case).any(|(_, end)| end.mark == 'o')),
        ("branch-left-out", |case, _| {
            let mut due = solutions(&case.wanted).iter().flatten();
            due.any(|&choice| !case.got.calls.contains(&Call::Apply { choice }))
        }),
        ("tie-goes-to-the-later", |_, all| {
            let is_tie = |case: &Case<Self>| {
                let mut solutions = ends(case).filter(|(list, end)| **list == end.path);
                solutions.any(|(_, end)| end.mark == '*' && Some(end.cost) == lowest_cost(case))
            };
            GOAL == BEST && all.wrong_only_when(is_tie)
        }),
    ];

    const STOP_RULES: &[StopRule<Self>] = &[
        ("assumes-a-solution", |_, all| !all.is_stuck && all.stops_exactly_when(has_no_star)),
        ("complete-start-missed", |_, all| all.stops_exactly_when(|tree| tree[0].mark == '*')),
        ("arithmetic-on-costs", |stop, all| {
            stop.fault.says("overflow") && all.stopped.iter().all(|stop| has_huge_cost(&stop.input))
        }),
    ];

    fn probes(failing: &Tree) -> Vec<Tree> {
        let (least, most) = (i64::MIN, i64::MAX);
        let related = match failing[0].mark {
            '*' => "; *2; *-2".into(),
            _ if has_no_star(failing) => "; o; o(x); o(o x)".into(),
            _ if has_huge_cost(failing) => {
                format!("; o(*{most}); o(*{least} *2); o(*{most} *{}); o(*{most} *2)", most - 1)
            }
            _ => String::new(),
        };
        trees(format!("{PROBES}{related}").split(';'))
    }

    fn fingerprint(run: &Run) -> Fingerprint {
        kit::fingerprint(&(run.found.clone(), run.flaw.map(|(_, flaw)| flaw)))
    }

    fn is_right(case: &Case<Self>) -> bool {
        let has_answer = case.wanted.get().is_some_and(|run| run.found == case.got.found);
        has_answer && !(CALLS && case.got.breaks_rules)
    }

    fn items(run: &Run) -> Vec<String> {
        run.found.iter().map(text::short).collect()
    }

    fn show_call(tree: &Tree) -> String {
        format!("{} on the problem: {}", Self::FUNCTION, picture::inline(tree, 0, GOAL == BEST))
    }

    fn show_output(run: &Run) -> String {
        if GOAL == ALL { text::short(&run.found) } else { text::short(&run.found.first()) }
    }

    fn wanted(_: &Tree, wanted: &Recorded<Run>) -> String {
        let answer = wanted.get().map(Self::show_output).unwrap_or_default();
        answer + if CALLS { ", by calls that keep the rules" } else { "" }
    }

    fn picture(case: &Case<Self>) -> String {
        picture::tree_and_calls(&case.input, &case.got, GOAL == BEST)
    }
}

fn has<C: Check<Output = Run>>(case: &Case<C>, flaw: Flaw) -> bool {
    case.got.flaw.is_some_and(|(_, first)| first == flaw)
}

fn never<C: Check<Output = Run>>(all: &Evidence<C>, is: fn(&Call) -> bool) -> bool {
    all.stopped.is_empty() && all.always(|case| !case.got.calls.iter().any(is))
}

fn solutions(wanted: &Recorded<Run>) -> &[Vec<usize>] {
    wanted.get().map_or(&[], |run| &run.found)
}

fn end<'a>(tree: &'a Tree, choices: &[usize]) -> Option<&'a State> {
    tree.get(choices.iter().max().copied().unwrap_or(0))
}

/// Each list in the student's answer, with the furthest state that it names.
fn ends<C: Check<Input = Tree, Output = Run>>(
    case: &Case<C>,
) -> impl Iterator<Item = (&Vec<usize>, &State)> {
    case.got.found.iter().filter_map(|list| Some((list, end(&case.input, list)?)))
}

fn lowest_cost<C: Check<Input = Tree, Output = Run>>(case: &Case<C>) -> Option<i64> {
    Some(end(&case.input, solutions(&case.wanted).first()?)?.cost)
}

fn has_no_star(tree: &Tree) -> bool {
    tree.iter().all(|state| state.mark != '*')
}

fn has_huge_cost(tree: &Tree) -> bool {
    tree.iter().any(|state| i32::try_from(state.cost).is_err())
}

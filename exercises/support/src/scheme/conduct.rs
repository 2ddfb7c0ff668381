//! Why a search's calls break the scheme. `story` is the run that is shown, and `all` every run.

use super::breach::{Breach, Story};
use super::tree::Mark;
use super::watch::Call;
use super::{GOALS, Goal, STEPS, UNDOING};
use kit::Cause;

type Finding = (&'static str, &'static str, &'static str);

pub fn cause(goal: Goal, story: &Story, all: &[Story]) -> Option<Cause> {
    let (at, breach) = story.turning_point()?;
    let (name, section, sentence) = match breach {
        Breach::InvalidApplied(choice) => invalid_applied(story, at, choice, all),
        Breach::CheckedAfterApplying(_) => CHECKED_AFTER,
        Breach::CompleteExtended(_) => (
            "complete-state-extended",
            STEPS,
            "The search goes on below a complete state: test for completeness before the loop, and \
             return as soon as the solution is recorded, even if there are candidates.",
        ),
        Breach::OutOfOrder(_) => OUT_OF_ORDER,
        Breach::PastTheFirst(_) => (
            "goes-past-the-first",
            GOALS,
            "The search goes on after the first solution: a `return` leaves one call only, so each \
             level must learn of the success and try no further candidate.",
        ),
        Breach::LeftApplied(choice) => left_applied(goal, story, choice, all),
        Breach::OfAnEarlierLevel(choice) => return earlier_level(story, at, choice),
        Breach::OfALaterLevel(_) => (
            "state-left-too-early",
            UNDOING,
            "A candidate is tried when the choice that leads to it is not applied: a choice must \
             stay in force until its whole branch has been searched.",
        ),
        Breach::UndoneUnapplied(choice) if story.tree.is(choice, Mark::Invalid) => (
            "rejected-choice-undone",
            UNDOING,
            "A candidate that was rejected is undone, though it was never applied: the undo \
             belongs inside the same `if` as the apply.",
        ),
        Breach::UndoneUnapplied(choice) if story.entered.get(choice) == Some(&true) => (
            "undone-twice",
            UNDOING,
            "One choice is undone twice: each `apply` gets exactly one `undo`, best made by the \
             level that applied it.",
        ),
        Breach::UndoneUnapplied(_) if all.iter().all(|s| s.applies().next().is_none()) => {
            NEVER_APPLIES
        }
        Breach::UndoneUnapplied(_) => (
            "undone-before-applied",
            UNDOING,
            "A choice is undone that has not been applied: `undo` must get the very choice that \
             the latest `apply` got.",
        ),
        Breach::UndoneOutOfTurn(_) => (
            "undone-out-of-turn",
            UNDOING,
            "A choice is undone while one that was applied after it is still in force: every \
             choice must be taken back, the latest first.",
        ),
        Breach::Endless => endless(story),
    };
    Some(Cause::new(name, section, sentence))
}

const CHECKED_AFTER: Finding = (
    "checked-after-applying",
    STEPS,
    "The choice is applied first and checked afterwards, but `is_valid` asks whether a candidate \
     may be added to the state: check before you apply.",
);

pub const OUT_OF_ORDER: Finding = (
    "candidates-out-of-order",
    STEPS,
    "The choices are not tried depth first in the order given: finish each candidate's branch \
     before the next, and remember that `pop` takes from the end of a list.",
);

pub const INVERTED: Finding = (
    "check-inverted",
    STEPS,
    "Only invalid choices are ever applied, and valid ones are skipped: the test on `is_valid` is \
     the wrong way round.",
);

const NEVER_APPLIES: Finding = (
    "never-applies",
    STEPS,
    "`apply` is never called, so the problem stays in its first state: a choice must go to the \
     problem as well as onto your own list.",
);

pub fn is_inverted(all: &[Story]) -> bool {
    let only_invalid = |s: &Story| s.applies().all(|choice| s.tree.is(choice, Mark::Invalid));
    all.iter().all(only_invalid) && all.iter().any(|story| story.applies().next().is_some())
}

fn invalid_applied(story: &Story, at: usize, choice: usize, all: &[Story]) -> Finding {
    let checks = |calls: &[Call]| calls.contains(&Call::IsValid { choice, said: false });
    if is_inverted(all) {
        INVERTED
    } else if checks(&story.calls[..at]) {
        (
            "verdict-ignored",
            STEPS,
            "`is_valid` rejects the choice, and it is applied all the same: the apply and the \
             recursion must both depend on that answer.",
        )
    } else if checks(&story.calls[at..]) {
        CHECKED_AFTER
    } else {
        (
            "validity-unchecked",
            STEPS,
            "A choice is applied without asking `is_valid` about it: `candidates` lists invalid \
             choices too.",
        )
    }
}

fn left_applied(goal: Goal, story: &Story, choice: usize, all: &[Story]) -> Finding {
    let ever_undoes = |mark| all.iter().any(|s| s.undoes().any(|undone| s.tree.is(undone, mark)));
    let leads_to_answer = story.wanted.iter().any(|solution| solution.contains(&choice));
    if all.iter().all(|story| story.undoes().next().is_none()) {
        (
            "never-undoes",
            UNDOING,
            "`undo` is never called, so each candidate meets the leftovers of the one before: \
             popping your own list does not change the problem.",
        )
    } else if goal == Goal::First && leads_to_answer {
        (
            "solution-left-applied",
            GOALS,
            "On success the search returns with choices of the solution still applied: hold on to \
             the result, undo, and only then return it.",
        )
    } else if story.tree.is(choice, Mark::Complete) && !ever_undoes(Mark::Complete) {
        (
            "last-choice-left-applied",
            UNDOING,
            "The choice that completes a solution is never undone: the path that records a \
             solution skips the undo.",
        )
    } else {
        (
            "undo-skipped",
            UNDOING,
            "A choice is still applied when its branch is over: undo inside the loop, whatever the \
             branch found, and before any `return`, `break`, `continue` or `?`.",
        )
    }
}

fn earlier_level(story: &Story, at: usize, choice: usize) -> Option<Cause> {
    let since = story.calls[..at].iter().rev().take_while(|c| !matches!(c, Call::Apply { .. }));
    let since: Vec<_> = since.collect();
    let (name, sentence) = if since.is_empty() && story.calls[at] == (Call::Apply { choice }) {
        ("applied-twice", "The same choice is applied twice in a row, with no undo in between.")
    } else if since.contains(&&Call::Candidates) {
        return None;
    } else if story.calls[at] == (Call::Apply { choice }) {
        (
            "applied-twice",
            "A choice is applied again while it is still in force: each `apply` must be followed \
             by an `undo` before the same level applies anything else.",
        )
    } else {
        (
            "candidates-not-asked-again",
            "The candidates of one level are tried again at the next: ask for them afresh after \
             each `apply`, since they depend on the choices so far.",
        )
    };
    Some(Cause::new(name, STEPS, sentence))
}

fn endless(story: &Story) -> Finding {
    let is_undone_at_once = |pair: &[Call]| match pair[0] {
        Call::Apply { choice } => pair[1] == Call::Undo { choice },
        _ => true,
    };
    let has_valid = story.calls.iter().any(|call| matches!(call, Call::IsValid { said: true, .. }));
    if story.applies().next().is_none() && has_valid {
        NEVER_APPLIES
    } else if has_valid && story.calls.windows(2).all(is_undone_at_once) {
        (
            "undone-before-advancing",
            STEPS,
            "Each choice is undone straight after it is applied, so the next level sees the same \
             state again: the recursive call belongs between the two.",
        )
    } else {
        (
            "same-candidate-for-ever",
            STEPS,
            "The search tries the same candidate again and again: a level must move on to its next \
             one, both after a rejection and after an undo.",
        )
    }
}

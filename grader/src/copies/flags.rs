//! Tells each member of a group why they are flagged.

use crate::report::{CopyGroup, Flag, FlagKind, Other, Override, Status, SubmissionReport};
use crate::text::count;
use std::collections::{HashMap, HashSet};

/// A message names this many, however large the group.
const NAMED: usize = 3;

/// Flags the `members`, given by their places in the `class`, unless they are all one team and
/// there are no `others`. `likeness` starts each message.
pub fn same_code(
    class: &mut [SubmissionReport],
    exercise: &str,
    members: &[usize],
    others: Vec<Other>,
    likeness: &str,
) -> Option<CopyGroup> {
    let all = || members.iter().map(|&member| &class[member]);
    let mut team_sizes = HashMap::<_, usize>::new();
    let mut teams_that_fail = HashMap::<_, HashSet<_>>::new();
    for one in all() {
        *team_sizes.entry(one.student.team()).or_default() += 1;
        teams_that_fail.entry(failures(one, exercise)).or_default().insert(one.student.team());
    }
    if members.is_empty() || team_sizes.len() + others.len() < 2 {
        return None;
    }
    teams_that_fail.retain(|tests, teams| !tests.is_empty() && teams.len() > 1);

    let message = |one: &SubmissionReport| {
        let team = one.student.team();
        let peers = all().filter(|peer| peer.student.team() != team).map(|peer| &peer.student.id);
        let names = others.iter().map(|other| &other.label).chain(peers).take(NAMED);
        let names: Vec<_> = names.map(String::as_str).collect();
        let more = match others.len() + members.len() - team_sizes[&team] - names.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let tests = failures(one, exercise);
        let mistake = teams_that_fail.get(&tests).map_or(String::new(), |teams| {
            let (copies, tests) = (teams.len(), count(tests.len(), "test"));
            format!(
                " {copies} copies fail the same {tests}: a shared mistake is the strongest sign."
            )
        });
        format!("{likeness} {}{more}.{mistake}", names.join(", "))
    };
    let messages: Vec<_> = all().map(message).collect();
    let students = all().map(|one| one.student.id.clone()).collect();
    let shared_mistake = !teams_that_fail.is_empty();
    for (&member, message) in members.iter().zip(messages) {
        class[member].flags.push(flag(FlagKind::SameCode, exercise, message));
    }
    Some(CopyGroup { exercise: exercise.into(), students, others, shared_mistake })
}

/// Flags students who have code from one of the handout's files. Whether they fail the same tests
/// says nothing, as each could have taken it alone.
pub fn pasted(
    class: &mut [SubmissionReport],
    exercise: &str,
    members: &[usize],
    file: Other,
) -> CopyGroup {
    for &member in members {
        let message = format!("It has code from {}.", file.label);
        class[member].flags.push(flag(FlagKind::SameCode, exercise, message));
    }
    let students = members.iter().map(|&member| class[member].student.id.clone()).collect();
    CopyGroup { exercise: exercise.into(), students, others: vec![file], shared_mistake: false }
}

pub fn table(exercise: &str, functions: &[&str], size: usize) -> Flag {
    let functions = functions.join(", ");
    let message = format!("Answers may be held as data: {size} characters of it, for {functions}.");
    flag(FlagKind::Table, exercise, message)
}

fn flag(kind: FlagKind, exercise: &str, message: String) -> Flag {
    Flag { kind, exercise: exercise.into(), message }
}

/// Leaving a function undone is no mistake, and neither is failing a test that was withdrawn.
fn failures<'a>(submission: &'a SubmissionReport, name: &str) -> Vec<&'a str> {
    let is_withdrawn = |title: &str| {
        submission.overrides.iter().any(|decision| {
            matches!(decision, Override::Withdrawn { exercise, test, .. }
                if exercise == name && test == title)
        })
    };
    let tests = submission.exercise(name).into_iter().flat_map(|exercise| &exercise.tests);
    let failed =
        tests.filter(|test| ![Status::Passed, Status::NotAttempted].contains(&test.status));
    failed.map(|test| test.name.as_str()).filter(|title| !is_withdrawn(title)).collect()
}

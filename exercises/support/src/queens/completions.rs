use super::{
    FINISHING, SEARCH, every_list, published_boards, published_count, search_stopped, slips,
};
use crate::board::{self, first_attack, is_solution};
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct CountCompletions;

/// The size of the board, and the queens of its top rows.
type Start = (usize, Vec<usize>);

impl CountCompletions {
    pub fn empty_boards(sizes: impl IntoIterator<Item = usize>) -> Vec<(Start, u64)> {
        sizes.into_iter().map(|n| ((n, Vec::new()), published_count(n) as u64)).collect()
    }

    /// Starts with at most one row left, whose answers need no search.
    pub fn nearly_full(n: usize, starts: impl Iterator<Item = Vec<usize>>) -> Vec<(Start, u64)> {
        let case = |placed: Vec<usize>| {
            let wanted = finishes(n, &placed, |board| is_solution(n, board));
            ((n, placed), wanted)
        };
        starts.map(case).collect()
    }
}

/// In how many ways a board with at most one empty row becomes one that is `good`.
fn finishes(n: usize, placed: &[usize], good: impl Fn(&[usize]) -> bool) -> u64 {
    if placed.len() == n {
        return good(placed).into();
    }
    (1..=n).filter(|&column| good(&[placed, &[column]].concat())).count() as u64
}

impl Judge for CountCompletions {
    const FUNCTION: &str = "count_completions";
    const SECTION: &str = FINISHING;
    type Input = Start;
    type Output = u64;
    type Wanted = u64;

    fn is_right(case: &Case<Self>) -> bool {
        case.got == case.wanted
    }

    fn wanted(_: &Start, wanted: &u64) -> String {
        wanted.to_string()
    }

    fn picture(case: &Case<Self>) -> String {
        let (n, placed) = &case.input;
        if placed.is_empty() { String::new() } else { board::picture(*n, placed) }
    }

    fn probes() -> Vec<(Start, u64)> {
        let starts = |length| published_boards().into_iter().map(move |b| b[..length].to_vec());
        [
            Self::empty_boards(1..=6),
            Self::nearly_full(4, every_list(4, 3).chain(every_list(4, 4))),
            Self::nearly_full(5, every_list(5, 4)),
            Self::nearly_full(8, starts(7).chain(starts(8))),
        ]
        .concat()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let attacked = |case: &Case<Self>| first_attack(&case.input.1).is_some();
        let is_full = |case: &Case<Self>| case.input.1.len() == case.input.0;
        let always = |is: &dyn Fn(&Case<Self>) -> bool| evidence.answers().all(is);
        let wrong = |is: &dyn Fn(&Case<Self>) -> bool| evidence.wrong.iter().all(is);
        let sound_starts = |is: &dyn Fn(&Case<Self>) -> bool| always(&|c| attacked(c) || is(c));
        // What a faulty check predicts can be worked out when at most one row is left.
        let slip_fits = |slip: &slips::Slip, among: &dyn Fn(&Case<Self>) -> bool| {
            always(&|case| {
                let (n, placed) = &case.input;
                let short = placed.len() + 1 < *n;
                short || !among(case) || case.got == finishes(*n, placed, |b| slip.accepts(b))
            })
        };

        let (name, section, sentence) = if always(&|case| case.got == 0) {
            (
                "never-counts",
                SEARCH,
                "The answer is always 0, so no complete board is ever counted: check that the \
                 columns run over all of `1..=n`, and that a full board adds 1 to what is returned.",
            )
        } else if always(&|case| case.got == 0 || case.input.1.is_empty())
            && wrong(&|case| !case.input.1.is_empty())
        {
            (
                "every-start-refused",
                FINISHING,
                "Any given queen makes the answer 0: check each one against the queens above her \
                 only, never herself, and start the search in the row below them.",
            )
        } else if sound_starts(&|case| case.got == published_count(case.input.0) as u64) {
            (
                "start-ignored",
                FINISHING,
                "The answer is the number of all solutions, whatever is placed: the search must go \
                 on from the given queens.",
            )
        } else if attacked(case) && case.got > 0 && wrong(&|case| attacked(case)) {
            if always(&|case| !is_full(case) || case.got == 1) {
                (
                    "start-unchecked",
                    FINISHING,
                    "It is wrong only when the given queens already attack each other: the search \
                     checks the queens that it adds, so the given ones need a check of their own.",
                )
            } else {
                (
                    "start-partly-checked",
                    FINISHING,
                    "It is wrong only when the given queens already attack each other, and only \
                     for some pairs: each one must be checked against all above her, on all three \
                     lines.",
                )
            }
        } else if is_full(case) && wrong(&|case| is_full(case) || attacked(case)) {
            (
                "full-board-miscounted",
                FINISHING,
                "Of the sound starts, only full boards are wrong: a full board with no attack has \
                 exactly one completion, itself.",
            )
        } else if case.wanted > 1 && sound_starts(&|case| case.got == case.wanted.min(1)) {
            (
                "count-stops-at-one",
                SEARCH,
                "The answer is never more than 1: the counts from all the safe columns must be \
                 added up, not the first success returned.",
            )
        } else if sound_starts(&|case| {
            case.got == if case.input.1.contains(&case.input.0) { case.wanted } else { 0 }
        }) {
            (
                "last-column-skipped",
                SEARCH,
                "Solutions are found only when a given queen already stands in column n, so the \
                 search never puts one there: the columns are `1..=n`, not `1..n`.",
            )
        } else if wrong(&|case| !case.input.1.is_empty()) {
            (
                "start-taken-over-wrongly",
                FINISHING,
                "Empty boards are right, so the search takes over the given queens wrongly: it must \
                 mark all their lines, count columns from 1 as they do, and start in the row below.",
            )
        } else if sound_starts(&|case| case.input.1.len() + 1 != case.input.0 || case.got == 1) {
            (
                "complete-too-early",
                SEARCH,
                "A board with its last row still empty always counts as one solution: a board is \
                 complete only when it holds n queens.",
            )
        } else if sound_starts(&|case| case.got == case.wanted + 1) {
            (
                "count-one-too-high",
                SEARCH,
                "Every count is one too high: it starts at 0, and only a full board adds 1.",
            )
        } else if sound_starts(&|case| {
            case.input.1.len() + 1 < case.input.0 || case.got == case.wanted
        }) && wrong(&|case| attacked(case) || case.got < case.wanted)
        {
            (
                "count-loses-branches",
                SEARCH,
                "The last row is counted rightly, but solutions are lost when there are more rows \
                 to fill: after each column, undo all that was marked, add its count to the total, \
                 and go on to the next.",
            )
        } else {
            // A slip is named only if some wrong answer is one that it can account for.
            let late = |case: &Case<Self>| case.input.1.len() + 1 >= case.input.0;
            let in_search = evidence.wrong.iter().any(|case| late(case) && !attacked(case));
            return slips::find(|slip| {
                evidence.wrong.iter().any(late) && slip_fits(slip, &|_| true)
                    || in_search && slip_fits(slip, &|case| !attacked(case))
            });
        };
        Some(Cause::new(name, section, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        let only = |feature: fn(&Start) -> bool| {
            evidence.stopped.iter().all(|stop| feature(&stop.input))
                && evidence.right.iter().any(|case| case.wanted > 0 && !feature(&case.input))
        };
        let (name, sentence) = if only(|(_, placed)| placed.is_empty()) {
            (
                "needs-a-given-queen",
                "It fails only when `placed` is empty, which asks for all the solutions.",
            )
        } else if only(|(n, placed)| placed.len() == *n) {
            (
                "needs-an-empty-row",
                "It fails only when `placed` fills the board: see whether the board is complete \
                 before trying a next row.",
            )
        } else {
            return search_stopped(stop.input.0, &stop.fault);
        };
        Some(Cause::new(name, FINISHING, sentence))
    }
}

use super::{CHECKING, every_list, published_boards, slips};
use crate::{board, stops};
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct IsSafe;

/// The queens above, and the column to try.
type Question = (Vec<usize>, usize);

impl IsSafe {
    /// Every column of an `n` x `n` board, below each of `placements`.
    pub fn below(
        n: usize,
        placements: impl IntoIterator<Item = Vec<usize>>,
    ) -> Vec<(Question, ())> {
        let row = |placed: Vec<usize>| (1..=n).map(move |column| ((placed.clone(), column), ()));
        placements.into_iter().flat_map(row).collect()
    }

    /// The same, below every start of up to `rows` queens that holds no attack.
    pub fn sweep(n: usize, rows: u32) -> Vec<(Question, ())> {
        let starts = (0..=rows).flat_map(|length| every_list(n, length));
        IsSafe::below(n, starts.filter(|placed| board::first_attack(placed).is_none()))
    }
}

fn with_new_queen((placed, column): &Question) -> Vec<usize> {
    [placed, &[*column][..]].concat()
}

fn has_no_attack(question: &Question) -> bool {
    board::first_attack(&with_new_queen(question)).is_none()
}

impl Judge for IsSafe {
    const FUNCTION: &str = "is_safe";
    const SECTION: &str = CHECKING;
    type Input = Question;
    type Output = bool;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == has_no_attack(&case.input)
    }

    fn wanted(question: &Question, _: &()) -> String {
        has_no_attack(question).to_string()
    }

    fn picture(case: &Case<Self>) -> String {
        let queens = with_new_queen(&case.input);
        let n = queens.iter().copied().fold(4, usize::max);
        let picture = board::picture(n, &queens);
        if case.got {
            return picture;
        }
        format!("{picture}\nNothing attacks the new queen, in row {}.", queens.len() - 1)
    }

    fn probes() -> Vec<(Question, ())> {
        let deep = published_boards().into_iter().map(|board| board[..6].to_vec());
        [IsSafe::sweep(5, 4), IsSafe::below(8, deep)].concat()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        // An empty board tells nothing about the check, and is often a case of its own.
        let below_queens = || evidence.answers().filter(|case| !case.input.0.is_empty());
        let always =
            |answer: fn(&Question) -> bool| below_queens().all(|c| c.got == answer(&c.input));
        let (name, sentence) = if always(|question| !has_no_attack(question)) {
            ("safe-inverted", "The answers are the opposite of the right ones: `true` means safe.")
        } else if case.input.0.is_empty() && evidence.wrong.iter().all(|c| c.input.0.is_empty()) {
            (
                "empty-board-unsafe",
                "With no queens placed there is no attack, so every column is safe.",
            )
        } else if always(|_| false) {
            (
                "nothing-is-safe",
                "No square below a queen is ever safe: is the new queen compared with itself, or \
                 is one of the comparisons always true?",
            )
        } else if always(safe_from_some_queen) {
            (
                "safe-from-any-queen",
                "A square counts as safe as soon as one queen does not attack it, but it must be \
                 safe from all of them.",
            )
        } else if case.input.0.is_empty() {
            return None;
        } else {
            let fits = |slip: &slips::Slip| {
                below_queens().all(|case| case.got == slip.allows(&case.input.0, case.input.1))
            };
            return slips::find(fits).or_else(|| misses_lower_left(evidence));
        };
        Some(Cause::new(name, CHECKING, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        if evidence.stops_exactly_when(|(placed, _)| placed.is_empty())
            && evidence.answers().count() > 0
        {
            return Some(Cause::new(
                "needs-a-placed-queen",
                CHECKING,
                "It fails exactly when `placed` is empty: there is no last queen then, and every \
                 column is safe.",
            ));
        }
        stops::on_tiny_input(&stop.fault)
    }
}

fn safe_from_some_queen((placed, column): &Question) -> bool {
    let square = (placed.len(), *column);
    placed.iter().copied().enumerate().any(|queen| board::Line::between(queen, square).is_none())
}

/// `checked_sub`, or a guard against underflow, drops just the diagonals with negative names.
fn misses_lower_left(evidence: &Evidence<IsSafe>) -> Option<Cause> {
    let on_negative_diagonal = |case: &Case<IsSafe>| {
        let attack = board::first_attack(&with_new_queen(&case.input));
        attack.is_some_and(|a| a.line == board::Line::Difference && a.line.through(a.upper) <= 0)
    };
    evidence.wrong.iter().all(on_negative_diagonal).then(|| {
        Cause::new(
            "negative-diagonals-unchecked",
            super::NAMING,
            "Every attack that gets through is on a diagonal whose j - k is not positive: those \
             are diagonals too, so subtract as `isize`.",
        )
    })
}

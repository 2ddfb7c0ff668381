//! Why a search misses squares: what do the boards on which it does so share?

use super::run::{Defect, Run};
use super::{COUNTING, GIVEN, PLAIN};
use crate::square::{Flaw, Line};
use kit::Cause;

const CONSTANT: &str = "magic-constant.html#deriving-the-constant";

type Feature<'a> = &'a dyn Fn(&Run) -> bool;

pub fn diagnose(shown: &Run, runs: &[Run]) -> Cause {
    let solvable = || runs.iter().filter(|run| run.known.count > 0);
    // Squares are lost on boards with the feature only, and some other board took a real search.
    let only = |has: Feature| {
        solvable().all(|run| has(run) || !run.loses())
            && solvable().any(|run| !has(run) && run.empty_cells().len() > 3)
    };
    let never_finds = |has: Feature| solvable().all(|r| !has(r) || r.got.is_empty());
    let exactly = |has: Feature| only(has) && never_finds(has);
    let must_place = |run: &Run, number: usize| !run.board.concat().contains(&(number as u32));
    let has_givens = |run: &Run| run.empty_cells().len() < run.order().pow(2);
    // `all_squares` has no givens, and so too few boards to tell most causes apart.
    let varied = runs.iter().any(has_givens);

    let (name, section, sentence) = if shown.got.len() * 8 == shown.known.count
        && shown.order() == 4
        && !varied
    {
        (
            "images-left-out",
            COUNTING,
            "Exactly one square in eight is there: turned and mirrored squares count as different \
             here, and are merged only by `count_fundamental`.",
        )
    } else if solvable().all(|run| run.got.len() == 1) && varied {
        (
            "stops-at-first-square",
            PLAIN,
            "Exactly one square is found, however many there are: after a visit, the search must \
             undo its last number and carry on.",
        )
    } else if solvable().all(|run| run.got.len() == 1) {
        (
            "one-square-only",
            PLAIN,
            "Exactly one square comes back, however many there are: carry on after the first, and \
             keep them all, turned and mirrored ones too.",
        )
    } else if only(&|run| run.order() == 1) {
        (
            "order-one-lost",
            PLAIN,
            "Only order 1 is wrong: its one cell is on all four lines, and `[[1]]` is magic.",
        )
    } else if only(&|run| run.empty_cells().is_empty()) {
        (
            "full-board-not-visited",
            GIVEN,
            "Squares are lost only when no cell is empty: a full board that is magic is its own \
             completion, and is visited once.",
        )
    } else if exactly(&|run| run.is_given((run.order() - 1, run.order() - 1))) {
        (
            "last-cell-given",
            GIVEN,
            "Nothing is found exactly when the bottom right cell is given: the search must also \
             reach its visit after passing over a given cell.",
        )
    } else if varied
        && only(&has_givens)
        && never_finds(&|run| has_givens(run) && !run.empty_cells().is_empty())
    {
        (
            "givens-refused",
            GIVEN,
            "Empty boards are right, but any given cell stops the search: is a given refused for \
             being used, counted twice in its lines, or never passed over?",
        )
    } else if varied
        && only(&|run| run.order() != 3)
        && runs.iter().any(|run| run.order() == 5 && run.loses())
    {
        (
            "order-three-only",
            CONSTANT,
            "Order 3 is right, but others lose squares: the constant, the candidates and \
             the lines must all be worked out from n.",
        )
    } else if exactly(&|run| run.order() % 2 == 0) && varied {
        (
            "even-orders-lost",
            CONSTANT,
            "Odd orders are right, but even ones find nothing: check the constant, as halving \
             n² + 1 before multiplying by n drops a remainder.",
        )
    } else if varied
        && only(&|run| run.order() % 2 == 1)
        && never_finds(&|run| run.order() == 3 && !run.is_given((1, 1)))
    {
        (
            "odd-orders-lost",
            PLAIN,
            "Order 4 is right, but odd orders lose squares: there the centre counts in both \
             diagonals, and n must not be halved first in the constant.",
        )
    } else if varied && only(&|run| must_place(run, run.order().pow(2))) {
        (
            "largest-number-not-placed",
            PLAIN,
            "Squares are lost only when n² is not among the givens: the range of candidates, or a \
             bound used for pruning, stops just short of it.",
        )
    } else if varied && only(&|run| must_place(run, 1)) {
        (
            "one-not-placed",
            PLAIN,
            "Squares are lost only when 1 is not among the givens: the range of candidates, or a \
             bound used for pruning, leaves it out.",
        )
    } else if varied
        && never_finds(&|run| run.order() > 1 && !run.empty_cells().is_empty())
        && solvable().any(|run| run.order() > 1 && !run.loses())
    {
        (
            "no-cell-ever-filled",
            PLAIN,
            "A full board is visited, but no empty cell is ever filled: an unfinished line must \
             pass while it is below the constant, a full one when it equals it, and every unused \
             number must be tried.",
        )
    } else if varied && never_finds(&|run| run.order() > 1) {
        (
            "nothing-found",
            PLAIN,
            "Even a board that is already full and magic is not visited: check that each line has \
             its own sum over the right cells (row + column is n - 1 on the anti-diagonal), that a \
             full line equal to n(n² + 1) / 2 passes, that every range of numbers includes both \
             its ends, and that a full board reaches `visit`.",
        )
    } else if never_finds(&|run| run.order() > 1 && !run.empty_cells().is_empty()) {
        (
            "nothing-found",
            PLAIN,
            "No search of order 3 or more finds anything: check the constant, that the candidates \
             are all of 1..=n², that a sum equal to the constant passes, and that a full square is \
             handed over.",
        )
    } else if varied
        && never_finds(&|run| run.order() == 3 && (5..=9).any(|number| must_place(run, number)))
    {
        (
            "only-small-numbers-placed",
            PLAIN,
            "Only the smallest numbers are ever placed: the candidates must run over all of \
             1..=n², and one that is used or refused must not end the loop.",
        )
    } else if varied && never_finds(&|run| run.empty_cells().len() > 1) {
        (
            "second-empty-cell-refused",
            GIVEN,
            "Nothing is found once two cells are empty, wherever they are: is 0 taken for a number \
             given twice, or is a line refused just for being unfinished?",
        )
    } else if varied && never_finds(&has_open_line) {
        (
            "unfinished-line-refused",
            PLAIN,
            "Nothing is found once a line has two empty cells: only a full line must equal the \
             constant, and only a line's last empty cell is forced.",
        )
    } else if varied && solvable().all(|run| run.empty_cells().len() > 1 || !run.loses()) {
        (
            "lost-on-backtracking",
            "scheme.html#undoing-a-choice",
            "One empty cell is always filled, but squares are lost when there are choices: check \
             that the undo restores the cell, its used mark and every sum, and that no number is \
             skipped or pruned that could still work.",
        )
    } else if runs.iter().any(takes_wrong_diagonal) {
        (
            "diagonal-has-wrong-cells",
            PLAIN,
            "Squares are lost here, while on other boards a wrong diagonal gets through: check which \
             cells count, those where row equals column and where row + column is n - 1.",
        )
    } else {
        (
            "squares-lost",
            PLAIN,
            "Every square found is right, but some are cut off: a rule for pruning refuses a line \
             that could still work, or an undo leaves something behind.",
        )
    };
    Cause::new(name, section, sentence)
}

fn takes_wrong_diagonal(run: &Run) -> bool {
    matches!(
        run.defect(),
        Some(Defect::NotMagic(_, Flaw::Sum { line: Line::MainDiagonal | Line::AntiDiagonal, .. }))
    )
}

fn has_open_line(run: &Run) -> bool {
    let n = run.order();
    Line::all(n).any(|line| line.cells(n).filter(|&cell| !run.is_given(cell)).count() > 1)
}

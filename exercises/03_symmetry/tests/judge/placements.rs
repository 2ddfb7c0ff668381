//! The three functions that make one placement from another.

use super::{Placement, boards};
use kit::{Case, Check, Evidence, Rule, StopRule, Stopped};
use support::{board, panels};

/// Whole families. Each starts with its least board, and lists the images in the same order.
const FAMILIES: &str = "
    12453 54132 31245 43521 54213 35421 12534 23145
    13524 52413 24135 35241 53142 42531 14253 31425
    246315 263514 264135 362415 531462 513642 514263 415362
    2614735 5724163 3514726 5274613 6274153 5374162 3164725 3614275
    12356478 87635421 12534678 87546321 87643521 87465321 12364578 12453678
    26418735 58261734 46218537 56283714 73581264 53781462 41738265 43716285";
/// The inputs of the examples in `src/lib.rs`.
const EXAMPLES: &str = "1342 4132";
const OTHERS_OF_FOUR: &str = "2134 3214";

pub struct Rotate;
pub struct Reflect;
pub struct Canonical;

impl Check for Rotate {
    const FUNCTION: &str = "rotate";
    const SECTION: &str = "symmetry.html#turning-a-board";
    type Input = Placement;
    type Output = Placement;

    const RULES: &[Rule<Self>] = &[
        ("only-the-examples", |_, all| only_the_examples(all)),
        ("turn-assumes-eight", |_, all| only_eight(all)),
        ("turn-changes-length", |case, _| case.got.len() != case.input.len()),
        ("columns-from-zero", |_, all| counts_from_zero(all)),
        ("turn-loses-queens", |case, _| has_repeat(&case.got)),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("only-the-examples", |_, all| only_the_examples(all)),
        ("turn-assumes-eight", |_, all| only_eight(all)),
        ("table-too-small", outgrows_a_table),
        ("turn-indexes-with-n", |stop, _| {
            stop.fault.bad_index() == Some((stop.input.len(), stop.input.len()))
        }),
    ];

    fn probes(_: &Placement) -> Vec<Placement> {
        probes()
    }

    fn picture(case: &Case<Self>) -> String {
        before_and_after(case)
    }
}

impl Check for Reflect {
    const FUNCTION: &str = "reflect";
    const SECTION: &str = "symmetry.html#mirroring-a-board";
    type Input = Placement;
    type Output = Placement;

    const RULES: &[Rule<Self>] = &[
        ("only-the-examples", |_, all| only_the_examples(all)),
        ("mirror-assumes-eight", |_, all| only_eight(all)),
        ("mirror-changes-length", |case, _| case.got.len() != case.input.len()),
        ("columns-from-zero", |_, all| counts_from_zero(all)),
        ("some-queens-not-mirrored", |_, all| all.always(is_moved_rightly_or_not_at_all)),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("mirror-assumes-eight", |_, all| only_eight(all)),
        ("table-too-small", outgrows_a_table),
    ];

    fn probes(_: &Placement) -> Vec<Placement> {
        probes()
    }

    fn picture(case: &Case<Self>) -> String {
        before_and_after(case)
    }
}

impl Check for Canonical {
    const FUNCTION: &str = "canonical";
    const SECTION: &str = "symmetry.html#from-92-to-12";
    type Input = Placement;
    type Output = Placement;

    const RULES: &[Rule<Self>] = &[
        ("only-the-examples", |_, all| only_the_examples(all)),
        ("two-digit-columns-misordered", |_, all| {
            all.wrong_only_when(|case| case.input.len() >= 10 && has_every_column(case, 1))
        }),
        ("not-an-image", |_, all| all.wrong.iter().any(leaves_its_family)),
        ("tie-not-followed-up", |_, all| {
            all.always(|case| case.got.first() == wanted(case).first())
        }),
        // A missing image fails at the same places of every family. A wrong choice does not.
        ("least-not-kept", |_, all| {
            all.stopped.is_empty() && right_places(all).windows(2).any(|two| two[0] != two[1])
        }),
        ("one-image-only", |_, all| right_places(all)[0].iter().filter(|&&is| is).count() == 1),
        ("images-left-out", |_, all| {
            all.stopped.is_empty() && right_places(all)[0].contains(&false)
        }),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[("table-too-small", outgrows_a_table)];

    fn probes(_: &Placement) -> Vec<Placement> {
        probes()
    }

    fn picture(case: &Case<Self>) -> String {
        before_and_after(case)
    }
}

/// Lets the three checks share the functions below.
trait Move: Check<Input = Placement, Output = Placement> {}
impl<C: Check<Input = Placement, Output = Placement>> Move for C {}

fn probes() -> Vec<Placement> {
    [EXAMPLES, OTHERS_OF_FOUR, FAMILIES].map(boards).concat()
}

fn wanted<C: Move>(case: &Case<C>) -> &[usize] {
    case.wanted.get().map_or(&[], Vec::as_slice)
}

fn has_every_column<C: Move>(case: &Case<C>, first: usize) -> bool {
    (first..first + case.input.len()).all(|column| case.got.contains(&column))
}

fn has_repeat(columns: &[usize]) -> bool {
    (1..columns.len()).any(|row| columns[..row].contains(&columns[row]))
}

fn counts_from_zero<C: Move>(all: &Evidence<C>) -> bool {
    // A 0 alone may be a row that was never filled.
    let differs =
        |c: &Case<C>| c.got.iter().zip(wanted(c)).any(|(&j, &right)| j != 0 && j != right);
    all.always(|case| has_every_column(case, 0)) && all.wrong.iter().any(differs)
}

fn is_moved_rightly_or_not_at_all(case: &Case<Reflect>) -> bool {
    let mut rows = case.got.iter().zip(&case.input).zip(wanted(case));
    rows.all(|((got, before), wanted)| got == before || got == wanted)
}

fn only_the_examples<C: Move>(all: &Evidence<C>) -> bool {
    // A board that comes back as it was can be right by chance.
    let solves = |board: &Placement| all.right.iter().any(|c| c.input == *board && c.got != *board);
    boards(EXAMPLES).iter().any(solves)
        && ![OTHERS_OF_FOUR, FAMILIES].map(boards).concat().iter().any(solves)
        && all.wrong.iter().all(|case| case.got == case.input || !is_in_a_family(case))
}

fn only_eight<C: Move>(all: &Evidence<C>) -> bool {
    let is_eight = |case: &Case<C>| case.input.len() == 8;
    !all.right.is_empty() && all.right.iter().all(is_eight) && !all.wrong.iter().any(is_eight)
}

fn outgrows_a_table<C: Move>(stop: &Stopped<C>, all: &Evidence<C>) -> bool {
    let is_past_the_end = stop.fault.bad_index().is_some() || stop.fault.says("out of range");
    is_past_the_end && all.stopped.iter().all(|stop| stop.input.len() >= 8) && !all.right.is_empty()
}

/// Whether the input is in one of `FAMILIES`, and the answer in the same one.
fn is_in_a_family<C: Move>(case: &Case<C>) -> bool {
    boards(FAMILIES)
        .chunks(8)
        .any(|family| family.contains(&case.input) && family.contains(&case.got))
}

fn leaves_its_family(case: &Case<Canonical>) -> bool {
    !has_every_column(case, 1) || boards(FAMILIES).contains(&case.input) && !is_in_a_family(case)
}

/// For each of `FAMILIES`, which of its boards get the right answer.
fn right_places(all: &Evidence<Canonical>) -> Vec<Vec<bool>> {
    let is_right = |board: &Placement| all.right.iter().any(|case| case.input == *board);
    boards(FAMILIES).chunks(8).map(|family| family.iter().map(is_right).collect()).collect()
}

/// Three boards in a row. They are drawn closely, so that the largest fit too.
fn before_and_after<C: Move>(case: &Case<C>) -> String {
    let (n, got) = (case.input.len(), &case.got);
    let row = |&queen: &usize| {
        let squares: String = (1..=n).map(|j| if j == queen { "Q " } else { ". " }).collect();
        squares.trim_end().to_owned() + if (1..=n).contains(&queen) { "" } else { " ?" }
    };
    let drawn = |queens: &[usize]| queens.iter().take(board::MAX_DRAWN + 1).map(row).collect();
    let three =
        [("before", drawn(&case.input)), ("got", drawn(got)), ("wanted", drawn(wanted(case)))];
    let remark = match got.iter().find(|column| !(1..=n).contains(column)) {
        _ if got.len() != n => format!("\nThe number of rows is {}, not {n}.", got.len()),
        Some(j) => format!("\n? marks a queen off the board: column {j} is outside 1..={n}."),
        None => String::new(),
    };
    panels::side_by_side(&three) + &remark
}

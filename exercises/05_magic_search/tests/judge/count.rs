//! Lists of one, two and three squares show most about a wrong count.

use super::{families, lookalike};
use kit::{Case, Check, Evidence, Fault, Rule, StopRule, text};
use support::panels::side_by_side;
use support::square::{self, Square};

pub struct CountFundamental;

impl Check for CountFundamental {
    const FUNCTION: &str = "count_fundamental";
    const SECTION: &str = "magic-search.html#counting-up-to-symmetry";
    type Input = Vec<Square>;
    type Output = u64;

    // One rule on a line, with `c` for the failing call and `e` for all the evidence.
    #[rustfmt::skip]
    const RULES: &[Rule<Self>] = &[
        ("empty-list-miscounted", |c, _| c.input.is_empty()),
        ("order-one-miscounted", |c, e| order(&c.input) == 1 && e.wrong_only_when(|c| order(&c.input) < 2)),
        ("counts-one-chosen-image", |_, e| [0, 1].map(|n| e.answers().any(|c| c.input.len() == 1 && order(&c.input) > 1 && c.got == n)) == [true; 2]),
        ("single-square-miscounted", |_, e| e.wrong.iter().any(|c| c.input.len() == 1 && order(&c.input) > 1)),
        ("no-image-recognised", |_, e| pairs(e, 2, |i, j| i != j)),
        ("repeat-counted-again", |_, e| pairs(e, 2, |i, j| i == j) && pairs(e, 1, |i, j| i != j)),
        ("mirrors-not-recognised", |_, e| pairs(e, 1, |i, j| i / 4 == j / 4) && pairs(e, 2, |i, j| i / 4 != j / 4)),
        ("images-fit-one-order", |c, e| c.input.len() == 2 && is_high(c) && e.wrong_only_when(|other| order(&other.input) == order(&c.input))),
        ("quarter-turns-not-recognised", |_, e| pairs(e, 2, |i, j| i < 4 && j < 4 && i % 2 != j % 2)),
        ("some-images-not-recognised", |c, e| is_high(c) && e.wrong.iter().any(|c| c.input.len() == 2 && is_high(c))),
        ("only-neighbours-merged", |_, e| e.wrong_only_when(|c| is_high(c) && c.input.len() > 2) && trios(e, 1, 2) && trios(e, 2, 3)),
        ("family-lost-after-a-repeat", |_, e| e.wrong_only_when(|c| !is_high(c) && c.input.len() > 2) && trios(e, 1, 1)),
        ("families-merged", |c, e| !is_high(c) && pairs(e, 1, |_, _| true) && (trios(e, 1, 2) || trios(e, 2, 1))),
        ("family-undercounted", |_, e| pairs(e, 0, |i, j| i != j)),
    ];

    #[rustfmt::skip]
    const STOP_RULES: &[StopRule<Self>] = &[
        ("needs-a-square", |s, e| matches!(s.fault, Fault::Panic(_)) && e.stops_exactly_when(Vec::is_empty)),
        ("smallest-orders-fail", |s, e| matches!(s.fault, Fault::Panic(_)) && e.stops_exactly_when(|list| order(list) == 1)),
    ];

    fn probes(failing: &Vec<Square>) -> Vec<Vec<Square>> {
        let mut lists = if order(failing) < 2 { vec![vec![], vec![vec![vec![1]]]] } else { vec![] };
        let [of_3, of_4] = families();
        for family in [&of_3, &of_4] {
            for one in family {
                lists.push(vec![one.clone()]);
                lists.extend(family.iter().map(|other| vec![one.clone(), other.clone()]));
            }
        }
        for one in &of_4[1..] {
            lists.push(vec![one.clone(), lookalike()]);
            lists.push(vec![one.clone(), of_4[0].clone(), lookalike()]);
            lists.push(vec![one.clone(), lookalike(), of_4[0].clone()]);
        }
        [lists, vec![of_3, of_4]].concat()
    }

    fn show_call(list: &Vec<Square>) -> String {
        match list.len() {
            ..=3 => format!("count_fundamental({list:?})"),
            length => {
                format!("count_fundamental(a list of {length} squares of order {})", order(list))
            }
        }
    }

    fn picture(case: &Case<Self>) -> String {
        let grids = case.input.iter().map(|square| square::grid(square, &[]));
        let panels: Vec<_> = ["first", "second", "third"].into_iter().zip(grids).collect();
        let remark = match &case.input[..] {
            [] => return String::new(),
            [first, second] if first == second => "They are the same square.".into(),
            [_, _] if case.wanted.get() == Some(&1) => {
                "A turn or a mirror takes one to the other.".into()
            }
            [_, _] => "No turn or mirror takes one to the other.".into(),
            [_] | [_, _, _] => return side_by_side(&panels),
            list => format!("The list goes on with {}.", text::count(list.len() - 3, "square")),
        };
        format!("{}\n{remark}", side_by_side(&panels))
    }
}

fn order(list: &[Square]) -> usize {
    list.first().map_or(0, Vec::len)
}

fn is_high(case: &Case<CountFundamental>) -> bool {
    Some(&case.got) > case.wanted.get()
}

/// Whether two members of one of `families` always give `count`, if their places in it are chosen.
fn pairs(all: &Evidence<CountFundamental>, count: u64, chosen: fn(usize, usize) -> bool) -> bool {
    let known = families().concat();
    let place = |square| known.iter().position(|other| other == square).map(|at| at % 8);
    let pairs = all.answers().filter(|case| case.input.len() == 2);
    let mut pairs = pairs
        .filter(|case| {
            place(&case.input[0]).zip(place(&case.input[1])).is_some_and(|(i, j)| chosen(i, j))
        })
        .peekable();
    pairs.peek().is_some() && pairs.all(|case| case.got == count)
}

/// Whether lists of three always give `count`, when the first's image is at `place` beside another family.
fn trios(all: &Evidence<CountFundamental>, place: usize, count: u64) -> bool {
    let other = lookalike();
    let mut trios =
        all.answers().filter(|c| c.input.len() == 3 && c.input[3 - place] == other).peekable();
    trios.peek().is_some() && trios.all(|case| case.got == count)
}

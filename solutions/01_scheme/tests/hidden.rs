//! Sweeps of the small inputs, then the edges of the stated range.

#[path = "../../../exercises/01_scheme/tests/api/mod.rs"]
mod api;
#[path = "../../fixtures/dice.rs"]
#[expect(dead_code, reason = "nothing here is shuffled")]
mod dice;
#[path = "../../../exercises/01_scheme/tests/judge/mod.rs"]
mod judge;

use api::Tree;
use dice::Dice;
use judge::*;
use kit::Check;

kit::tests! {
    all_solutions     Small    all_solutions_of_small_problems
    all_solutions     Small    the_search_for_all_keeps_the_rules
    all_solutions     Large    all_solutions_of_deep_and_wide_problems
    first_solution    Small    first_solutions_of_small_problems
    first_solution    Small    the_search_for_the_first_keeps_the_rules
    first_solution    Large    first_solutions_of_deep_and_wide_problems
    best_solution     Small    best_solutions_of_small_problems
    best_solution     Small    costs_at_the_ends_of_their_type
    best_solution     Large    the_search_for_the_best_keeps_the_rules
    subsets_with_sum  Small    every_target_of_every_short_list
    subsets_with_sum  Large    longer_lists_and_the_largest_values
    subsets_with_sum  Pruning  sixty_values_with_thousands_of_subsets_in_reach
}

/// Every problem with up to three choices, and a few with more levels, the smaller ones first.
fn tiny_trees() -> Vec<Tree> {
    let shapes =
        ["?", "?(?)", "o(? ?)", "o(?(?))", "o(? ? ?)", "o(?(?) ?)", "o(? ?(?))", "o(o(? ?))"];
    let deeper = ["o(o(o(?)))", "o(o(* ?) o(? *))", "o(o(o(* o) x *) o(x) *)"];
    let texts = shapes.iter().chain(&deeper).flat_map(|shape| filled(shape, &["*", "o", "x"]));
    // The start is no choice, and nothing lies behind an invalid one.
    let texts = texts.filter(|text| !text.starts_with('x') && !text.contains("x("));
    trees(texts)
}

/// Problems with up to `most` solutions, which have these costs in every combination.
fn priced(costs: &[i64], most: usize) -> Vec<Tree> {
    let marks: Vec<_> = costs.iter().map(|cost| format!("*{cost}")).collect();
    let marks: Vec<_> = marks.iter().map(String::as_str).collect();
    let texts = (1..=most).flat_map(|count| filled(&format!("o({})", "? ".repeat(count)), &marks));
    trees(texts)
}

/// `shape` with each `?` replaced by one of `marks`, in every way.
fn filled(shape: &str, marks: &[&str]) -> Vec<String> {
    let fill_one =
        |text: &String| marks.iter().map(|m| text.replacen('?', m, 1)).collect::<Vec<_>>();
    shape
        .matches('?')
        .fold(vec![shape.into()], |texts, _| texts.iter().flat_map(fill_one).collect())
}

fn random_state(levels: usize, dice: &mut Dice) -> String {
    match dice.below(8) {
        0 | 1 => "x".into(),
        2 => format!("*{}(*-9 o)", dice.below(7)),
        3.. if levels > 0 => random_open_state(levels - 1, dice),
        3 => "o".into(),
        _ => format!("*{}", dice.below(7) as i64 - 2),
    }
}

fn random_open_state(levels: usize, dice: &mut Dice) -> String {
    let candidates: Vec<_> = (0..=dice.below(3)).map(|_| random_state(levels, dice)).collect();
    format!("o({})", candidates.join(" "))
}

fn random_values(length: usize, least: usize, most: usize, dice: &mut Dice) -> Vec<u32> {
    (0..length).map(|_| (least + dice.below(most - least + 1)) as u32).collect()
}

/// Every tiny problem, then some of up to four levels, the smaller ones first.
fn small_problems() -> Vec<Tree> {
    let mut dice = Dice::new(1);
    let mut drawn: Vec<_> = (0..40).map(|k| random_open_state(1 + k % 3, &mut dice)).collect();
    drawn.sort_by_key(String::len);
    [tiny_trees(), trees(drawn)].concat()
}

/// More levels, and more candidates, than a fixed array or a byte would hold.
fn deep_and_wide_problems() -> Vec<Tree> {
    let deep = format!("{}*3 *1{} *2)", "o(x ".repeat(70), ")".repeat(69));
    let wide = format!("o({}*3 *1 o(*1))", "o x ".repeat(130));
    trees([deep, wide])
}

fn all_solutions_of_small_problems() {
    AllSolutions::<ANSWER>::check(small_problems());
}

fn the_search_for_all_keeps_the_rules() {
    AllSolutions::<ANSWER_AND_CALLS>::check(small_problems());
}

fn all_solutions_of_deep_and_wide_problems() {
    AllSolutions::<ANSWER_AND_CALLS>::check(deep_and_wide_problems());
}

fn first_solutions_of_small_problems() {
    FirstSolution::<ANSWER>::check(small_problems());
}

fn the_search_for_the_first_keeps_the_rules() {
    FirstSolution::<ANSWER_AND_CALLS>::check(small_problems());
}

fn first_solutions_of_deep_and_wide_problems() {
    FirstSolution::<ANSWER_AND_CALLS>::check(deep_and_wide_problems());
}

fn best_solutions_of_small_problems() {
    BestSolution::<ANSWER>::check([priced(&[-1, 0, 2], 3), small_problems()].concat());
}

/// Neighbours at each end are equal as floats, and the middle two are in the wrong order as `i32`.
fn costs_at_the_ends_of_their_type() {
    let costs = [i64::MIN, i64::MIN + 1, -1, 1, 1 << 32, i64::MAX - 1, i64::MAX];
    BestSolution::<ANSWER>::check(priced(&costs, 2));
}

fn the_search_for_the_best_keeps_the_rules() {
    BestSolution::<ANSWER_AND_CALLS>::check([small_problems(), deep_and_wide_problems()].concat());
}

fn case(values: &[u32], target: u32) -> (Vec<u32>, u32) {
    (values.to_vec(), target)
}

fn every_target_of_every_short_list() {
    let mut cases = Vec::new();
    for length in 0..=3 {
        for code in 0..3_u32.pow(length) {
            let values: Vec<_> = (0..length).map(|k| code / 3_u32.pow(k) % 3 + 1).collect();
            let beyond = values.iter().sum::<u32>().max(4) + 1;
            cases.extend((0..=beyond).map(|target| case(&values, target)));
        }
    }
    SubsetsWithSum::check(cases);
}

/// Short enough that trying every subset is in time too.
fn longer_lists_and_the_largest_values() {
    let mut dice = Dice::new(1);
    let mut cases: Vec<_> = (4..=12)
        .map(|length| case(&random_values(length, 1, 9, &mut dice), length as u32 + 2))
        .collect();
    // Other lists with the lengths and targets of the published ones.
    for values in [&[4, 2, 1, 2][..], &[3, 5, 1, 2, 4]] {
        cases.extend((1..=9).map(|target| case(values, target)));
    }
    let large = random_values(8, 1, 1_000_000, &mut dice);
    cases.push(case(&large, large[1] + large[4] + large[7]));
    for target in [1_000_000, 5_999_999, 6_000_000, 1 << 31, u32::MAX] {
        cases.push(case(&[1_000_000; 6], target));
    }
    SubsetsWithSum::check(cases);
}

/// As the stub promises, at most 10,000 subsets of each list stay within its target.
fn sixty_values_with_thousands_of_subsets_in_reach() {
    let mut dice = Dice::new(2);
    let (small, large) =
        (random_values(60, 10, 60, &mut dice), random_values(60, 200_000, 1_000_000, &mut dice));
    let mut long = vec![999_999; 60];
    (0..12).for_each(|k| long[59 - 5 * k] = 1 + k as u32 % 2);
    SubsetsWithSum::check([
        // A search that is simply wrong fails here, and is not blamed for its pruning.
        case(&[1, 2, 3, 4, 9], 5),
        case(&small, 62),
        case(&large, large[0] + large[59]),
        case(&long, 17),
        // The targets of the visible test, with other values.
        case(&small, 13),
        case(&random_values(60, 1_000, 1_120, &mut dice), 2_115),
    ]);
}

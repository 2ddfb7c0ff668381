//! Numbers that depend on n, alone or in tables. The reference solutions compute them.

use super::call::parse_number;
use super::squares::all_squares;
use super::{Call, look_up};
use anyhow::{Context, Result, ensure};
use queens::Step;

struct Quantity {
    heading: &'static str,
    largest_n: usize,
    value: fn(usize) -> u128,
}

const fn quantity(heading: &'static str, largest_n: usize, value: fn(usize) -> u128) -> Quantity {
    Quantity { heading, largest_n, value }
}

const QUANTITIES: &[(&str, Quantity)] = &[
    ("solutions", quantity("Solutions", 10, solutions)),
    ("fundamental", quantity("Up to symmetry", 10, fundamental)),
    ("any-squares", quantity("Any n squares", 12, |n| choose(n * n, n))),
    ("one-a-row", quantity("One queen a row", 12, |n| (n as u128).pow(n as u32))),
    ("permutations", quantity("Permutations", 30, factorial)),
    ("tried", quantity("Squares tried", 10, squares_tried)),
    ("placed", quantity("Queens placed", 10, queens_placed)),
    (
        "tried-first",
        quantity("Tried until the first", 10, |n| steps(n, |s| !matches!(s, Step::Undo { .. }))),
    ),
    (
        "placed-first",
        quantity("Placed until the first", 10, |n| steps(n, |s| matches!(s, Step::Place { .. }))),
    ),
    (
        "undone-first",
        quantity("Lifted until the first", 10, |n| steps(n, |s| matches!(s, Step::Undo { .. }))),
    ),
    (
        "constant",
        quantity("Magic constant", 2_000_000, |n| magic_constant::magic_constant(n as u64).into()),
    ),
    ("fillings", quantity("Ways to fill", 5, |n| factorial(n * n))),
    ("magic-squares", quantity("Magic squares", 4, |n| all_squares(n).len() as u128)),
    (
        "magic-fundamental",
        quantity("Up to symmetry", 4, |n| magic_search::count_fundamental(all_squares(n)).into()),
    ),
];

pub fn count(call: &Call) -> Result<String> {
    let quantity = look_up(QUANTITIES, &call.word("the quantity")?, "quantity")?;
    Ok(with_commas((quantity.value)(call.number(1..=quantity.largest_n)?)))
}

pub fn table(call: &Call) -> Result<String> {
    let range = call.word("the range of n")?;
    let (first, last) = range.split_once("..").context("write the range of n as 4..10")?;
    let across = call.flag("across");
    let names = call.rest();
    let quantities: Vec<&Quantity> =
        names.iter().map(|name| look_up(QUANTITIES, name, "quantity")).collect::<Result<_>>()?;
    let largest_n = quantities.iter().map(|quantity| quantity.largest_n).min();
    let largest_n = largest_n.context("name at least one quantity")?;
    let first = parse_number(first, 1..=largest_n)?;
    let last = parse_number(last, first..=largest_n)?;
    ensure!(last - first < 50, "a table holds at most 50 values of n");

    let series = |heading: &str, value: fn(usize) -> u128| -> Vec<String> {
        let values = (first..=last).map(|n| with_commas(value(n)));
        [heading.to_owned()].into_iter().chain(values).collect()
    };
    let mut rows = vec![series("n", |n| n as u128)];
    rows.extend(quantities.iter().map(|quantity| series(quantity.heading, quantity.value)));
    if !across {
        rows =
            (0..rows[0].len()).map(|i| rows.iter().map(|row| row[i].clone()).collect()).collect();
    }
    rows.insert(1, vec!["--:".to_owned(); rows[0].len()]);
    Ok(rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect())
}

fn solutions(n: usize) -> u128 {
    queens::count_completions(n, &[]).into()
}

fn fundamental(n: usize) -> u128 {
    symmetry::fundamental(&queens::all_solutions(n)).len() as u128
}

/// The search places one queen for each safe way to fill the first rows.
fn queens_placed(n: usize) -> u128 {
    let mut placed = 0;
    let mut level = vec![Vec::new()];
    for _ in 0..n {
        let extend = |rows: &Vec<usize>| -> Vec<Vec<usize>> {
            let safe = (1..=n).filter(|&column| queens::is_safe(rows, column));
            safe.map(|column| [rows.as_slice(), &[column]].concat()).collect()
        };
        level = level.iter().flat_map(extend).collect();
        placed += level.len() as u128;
    }
    placed
}

/// A whole row is tried on the empty board, and after each queen that does not finish it.
fn squares_tried(n: usize) -> u128 {
    n as u128 * (1 + queens_placed(n) - solutions(n))
}

fn steps(n: usize, counts: fn(&Step) -> bool) -> u128 {
    queens::trace(n).into_iter().filter(counts).count() as u128
}

pub fn factorial(n: usize) -> u128 {
    (1..=n as u128).product()
}

fn choose(from: usize, chosen: usize) -> u128 {
    (0..chosen as u128).fold(1, |ways, i| ways * (from as u128 - i) / (i + 1))
}

pub fn with_commas(number: u128) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

//! The first search: split the numbers into rows.

use crate::lines::{Numbers, Split, are_apart, cross, least, only};

/// Visits, once each, the ways to split the numbers into rows of which one is `first`.
/// `visit` also gets those of `lines` that cross every row: the possible columns and diagonals.
pub fn for_each_split(
    order: usize,
    lines: &[Numbers],
    first: Numbers,
    visit: &mut impl FnMut(Split, &[Numbers]),
) {
    add_row(first, Split::new(order), order, lines, lines, visit);
}

// ANCHOR: add_row
/// Adds `row` to `rows`, which lack `missing` rows, and tries every way to go on.
/// The lines in `apart` meet none of `rows`; those in `crossing` cross them all.
fn add_row(
    row: Numbers,
    rows: Split,
    missing: usize,
    apart: &[Numbers],
    crossing: &[Numbers],
    visit: &mut impl FnMut(Split, &[Numbers]),
) {
    let rows = rows.cut(row);
    let crossing = keep(crossing, |line| cross(line, row));
    if missing <= 2 {
        // The numbers that are left over are the last row.
        visit(rows, &crossing);
        return;
    }
    let apart = keep(apart, |line| are_apart(line, row));
    let needed = only(least(rows.rest()));
    for &next in apart.iter().filter(|&&line| line & needed != 0) {
        add_row(next, rows, missing - 1, &apart, &crossing, visit);
    }
}
// ANCHOR_END: add_row

/// Does what `filter` and `collect` do, without an `if` that the processor would often guess wrong.
fn keep(lines: &[Numbers], is_wanted: impl Fn(Numbers) -> bool) -> Vec<Numbers> {
    let mut kept = lines.to_vec();
    let mut count = 0;
    for &line in lines {
        kept[count] = line;
        count += usize::from(is_wanted(line));
    }
    kept.truncate(count);
    kept
}

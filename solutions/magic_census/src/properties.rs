//! Each part of the census against a slower and plainer way to the same answer, on seeded inputs.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::choices::{Choice, Choices};
use crate::columns::ColumnSearch;
use crate::diagonals::form_an_x;
use crate::lines::{Numbers, Split, all_lines, all_numbers, cross, members, only};
use crate::rows::for_each_split;
use crate::selection::Selection;
use crate::symmetry::{pivot, weight};
use crate::table::Table;
use crate::{MAX_ORDER, Tally, count_frames};

fn set(numbers: impl IntoIterator<Item = usize>) -> Numbers {
    numbers.into_iter().map(only).sum()
}

fn split(order: usize, lines: &[Numbers]) -> Split {
    lines[1..].iter().fold(Split::new(order), |split, &line| split.cut(line))
}

fn shuffled(rng: &mut Rng, items: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut items = Vec::from_iter(items);
    rng.shuffle(&mut items);
    items
}

fn select(indices: impl IntoIterator<Item = usize>) -> Selection<2> {
    indices.into_iter().fold(Selection::EMPTY, |all, index| all | Selection::only(index))
}

fn lines_through_pivot(order: usize) -> Vec<Numbers> {
    all_lines(order).into_iter().filter(|line| line & only(pivot(order)) != 0).collect()
}

/// How many splits into rows there are, after checking each.
fn count_splits(order: usize, lines: &[Numbers], first: Numbers) -> usize {
    let mut seen = BTreeSet::new();
    for_each_split(order, lines, first, &mut |rows, crossing| {
        let rows: BTreeSet<_> = rows.parts().into_iter().filter(|&row| row != 0).collect();
        assert!(rows.contains(&first) && rows.iter().all(|row| lines.contains(row)));
        assert_eq!(rows.iter().fold(0, |all, row| all | row), all_numbers(order));
        assert_eq!(rows.len(), order);
        let crosses_all = |&line: &Numbers| rows.iter().all(|&row| (line & row).count_ones() == 1);
        assert_eq!(crossing, Vec::from_iter(lines.iter().copied().filter(crosses_all)));
        assert!(seen.insert(rows), "a split came twice");
    });
    seen.len()
}

#[test]
fn the_lines_are_all_the_sets_with_the_magic_sum() {
    for (order, sum, count) in [(1, 1, 1), (2, 5, 2), (3, 15, 8), (4, 34, 86), (5, 65, 1394)] {
        let lines = all_lines(order);
        assert_eq!((lines.len(), BTreeSet::from_iter(&lines).len()), (count, count));
        for line in lines {
            assert_eq!(line.count_ones() as usize, order);
            assert_eq!(line & !all_numbers(order), 0);
            assert_eq!(members(line).sum::<usize>(), sum);
        }
    }
}

#[test]
fn each_split_into_rows_comes_once_with_the_lines_that_cross_it() {
    for (order, splits) in [(1, 1), (2, 1), (3, 2), (4, 392)] {
        let lines = all_lines(order);
        let count = |first| count_splits(order, &lines, first);
        assert_eq!(lines_through_pivot(order).into_iter().map(count).sum::<usize>(), splits);
    }
}

#[test]
#[ignore = "slow without --release"]
fn order_5_has_3_245_664_splits_and_two_words_hold_the_lines_that_cross_any() {
    let (lines, mut splits, mut longest) = (all_lines(5), 0, 0);
    for first in lines_through_pivot(5) {
        for_each_split(5, &lines, first, &mut |_, crossing| {
            splits += 1;
            longest = crossing.len().max(longest);
        });
    }
    assert_eq!((splits, longest), (3_245_664, 229));
}

#[test]
fn choices_are_those_of_a_plain_nested_loop() {
    let mut rng = Rng::with_seed(1);
    let mut choices = Choices::default();
    for _ in 0..200 {
        let mut expected = Vec::new();
        let states = Vec::from_iter((0..rng.usize(..8)).map(|state| {
            let one_in = [1, 2, 100, 10_000][rng.usize(..4)];
            let items = Vec::from_iter((0..256).filter(|_| rng.usize(..one_in) == 0));
            expected.extend(items.iter().map(|&item| Choice { state, item }));
            select(items)
        }));
        assert_eq!(choices.list(rng.usize(1..=5), &states, |&state| state), expected);
    }
}

#[test]
fn the_table_agrees_with_comparing_lines_in_pairs() {
    let mut rng = Rng::with_seed(2);
    let mut table = Table::<2>::default();
    for order in 1..=MAX_ORDER {
        let mut lines = all_lines(order);
        for _ in 0..5 {
            rng.shuffle(&mut lines);
            let lines = &lines[..rng.usize(1..=lines.len().min(256))];
            table.fill(order, lines);
            assert_eq!(table.entries.len(), lines.len());
            for (index, entry) in table.entries.iter().enumerate() {
                let sharing = |count| {
                    let shared = |other: usize| (lines[other] & lines[index]).count_ones() as usize;
                    select((0..lines.len()).filter(|&other| shared(other) == count))
                };
                assert_eq!(entry.apart & select(0..lines.len()), sharing(0));
                assert_eq!(entry.crossing, sharing(1));
                assert_eq!(entry.partners, sharing(order % 2) & select(0..=index));
            }
        }
    }
}

#[test]
fn two_lines_form_an_x_when_they_exchange_columns_in_pairs() {
    let mut rng = Rng::with_seed(3);
    let mut verdicts = BTreeSet::new();
    for _ in 0..5000 {
        let order = rng.usize(1..=MAX_ORDER);
        let cells = shuffled(&mut rng, 1..=order * order);
        let line = |place: &dyn Fn(usize) -> (usize, usize)| {
            set((0..order).map(place).map(|(row, column)| cells[row * order + column]))
        };
        // The first line is the main diagonal, and the second lies in column `other[row]`.
        let other = shuffled(&mut rng, 0..order);
        let (first, second) = (line(&|i| (i, i)), line(&|i| (i, other[i])));
        if (first & second).count_ones() as usize != order % 2 {
            continue;
        }
        let rows = Vec::from_iter((0..order).map(|row| line(&|i| (row, i))));
        let mut columns = Vec::from_iter((0..order).map(|column| line(&|i| (i, column))));
        rng.shuffle(&mut columns);
        let expected = (0..order).all(|row| other[other[row]] == row);
        assert_eq!(form_an_x(split(order, &rows), split(order, &columns), first, second), expected);
        verdicts.insert((order, expected));
    }
    assert_eq!(verdicts.len(), MAX_ORDER + 2, "orders 4 and 5 must meet both verdicts");
}

#[test]
fn the_weights_of_a_family_add_up_to_its_size() {
    let mut rng = Rng::with_seed(4);
    for order in 1..=MAX_ORDER {
        let lines = lines_through_pivot(order);
        let complement = |line| set(members(line).map(|number| order * order + 1 - number));
        for _ in 0..2000 {
            let (row, column) = (lines[rng.usize(..lines.len())], lines[rng.usize(..lines.len())]);
            let mut family = BTreeSet::from([(row, column), (column, row)]);
            if order % 2 == 1 {
                let (row, column) = (complement(row), complement(column));
                family.extend([(row, column), (column, row)]);
            }
            let weights = family.iter().map(|&(row, column)| weight(order, row, column) as usize);
            assert_eq!(Vec::from_iter(weights.filter(|&weight| weight > 0)), [family.len()]);
        }
    }
}

/// Plain backtracking over the columns, then every pair of lines as the diagonals.
fn plain_tally(pivot_row: Numbers, rows: Split, lines: &[Numbers]) -> Tally {
    let mut tally = Tally::default();
    for &first in lines.iter().filter(|&line| line & only(pivot(5)) != 0) {
        for_each_split(5, lines, first, &mut |columns, diagonals| {
            for (index, &a) in diagonals.iter().enumerate() {
                for &b in &diagonals[..index] {
                    if cross(a, b) && form_an_x(rows, columns, a, b) {
                        tally[(a & b).ilog2() as usize + 1] +=
                            u64::from(weight(5, pivot_row, first));
                    }
                }
            }
        });
    }
    tally
}

#[test]
fn the_column_search_of_order_5_agrees_with_plain_backtracking() {
    let mut rng = Rng::with_seed(5);
    let lines = all_lines(5);
    let (mut narrow, mut wide) = (ColumnSearch::<1>::default(), ColumnSearch::<2>::default());
    let (mut frames, mut long_lists) = (0, 0);
    // Some splits with this row are crossed by more lines than one word holds.
    let pivot_row = set([6, 8, 13, 18, 20]);
    for_each_split(5, &lines, pivot_row, &mut |rows, crossing| {
        let is_long = crossing.len() > Selection::<1>::CAPACITY;
        if !is_long && rng.usize(..100) != 0 {
            return;
        }
        let mut tally = Tally::default();
        if is_long {
            wide.run(5, pivot_row, rows, crossing, &mut tally);
        } else {
            narrow.run(5, pivot_row, rows, crossing, &mut tally);
        }
        assert_eq!(tally, plain_tally(pivot_row, rows, crossing));
        frames += tally.iter().sum::<u64>();
        long_lists += usize::from(is_long && tally != Tally::default());
    });
    assert!(frames > 0 && long_lists > 0, "{frames} frames, {long_lists} long lists");
}

#[test]
fn each_row_through_the_pivot_has_the_frames_that_a_search_by_cells_finds() {
    for (order, squares_in_a_frame) in [(3, 4), (4, 16)] {
        let mut expected = BTreeMap::new();
        for square in magic_search::all_squares(order) {
            let cell = |row: usize, column: usize| square[row][column] as usize;
            let at = square.concat().iter().position(|&x| x as usize == pivot(order)).unwrap();
            let row = set((0..order).map(|column| cell(at / order, column)));
            let column = set((0..order).map(|row| cell(row, at % order)));
            *expected.entry(row).or_default() += u64::from(weight(order, row, column));
        }
        let lines = all_lines(order);
        for row in lines_through_pivot(order) {
            let frames: u64 = count_frames(order, &lines, row).iter().sum();
            assert_eq!(frames * squares_in_a_frame, expected.remove(&row).unwrap_or(0));
        }
        assert!(expected.is_empty(), "rows that the census never tries: {expected:?}");
    }
}

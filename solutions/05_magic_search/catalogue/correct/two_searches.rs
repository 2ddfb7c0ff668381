//! The plain search for boards with few empty cells, and the book's planned search for the rest.

use std::collections::BTreeSet;

type Square = Vec<Vec<u32>>;
type Visit<'a> = &'a mut dyn FnMut(&[Vec<u32>]);

pub fn completions(partial: &[Vec<u32>], visit: &mut dyn FnMut(&[Vec<u32>])) {
    let n = partial.len();
    let mut used = vec![false; n * n + 1];
    for &given in partial.iter().flatten().filter(|&&cell| cell != 0) {
        if used[given as usize] {
            return;
        }
        used[given as usize] = true;
    }
    let mut square = partial.to_vec();
    if partial.iter().flatten().filter(|&&cell| cell == 0).count() <= 9 {
        plain(&mut square, 0, &mut used, visit);
    } else {
        planned(square, used, visit);
    }
}

fn constant(n: usize) -> u32 {
    (n * (n * n + 1) / 2) as u32
}

fn plain(square: &mut Square, position: usize, used: &mut [bool], visit: Visit) {
    let n = square.len();
    if position == n * n {
        visit(square);
        return;
    }
    let (r, c) = (position / n, position % n);
    if square[r][c] != 0 {
        if fits(square, r, c) {
            plain(square, position + 1, used, visit);
        }
        return;
    }
    for value in 1..=n * n {
        if used[value] {
            continue;
        }
        square[r][c] = value as u32;
        used[value] = true;
        if fits(square, r, c) {
            plain(square, position + 1, used, visit);
        }
        used[value] = false;
        square[r][c] = 0;
    }
}

fn fits(square: &Square, r: usize, c: usize) -> bool {
    let n = square.len();
    line_fits(n, |i| square[r][i])
        && line_fits(n, |i| square[i][c])
        && (r != c || line_fits(n, |i| square[i][i]))
        && (r + c != n - 1 || line_fits(n, |i| square[i][n - 1 - i]))
}

fn line_fits(n: usize, cell: impl Fn(usize) -> u32) -> bool {
    let sum: u32 = (0..n).map(&cell).sum();
    let full = (0..n).all(|i| cell(i) != 0);
    if full { sum == constant(n) } else { sum < constant(n) }
}

/// A cell, and the numbers of the lines through it.
type Step = (usize, usize, Vec<usize>);

struct Board {
    square: Square,
    used: Vec<bool>,
    sums: Vec<u32>,
    empty: Vec<usize>,
}

fn planned(square: Square, used: Vec<bool>, visit: Visit) {
    let n = square.len();
    let (mut sums, mut empty, mut open) = (vec![0; 2 * n + 2], vec![0; 2 * n + 2], Vec::new());
    for (r, c) in (0..n * n).map(|position| (position / n, position % n)) {
        let mut lines = vec![r, n + c];
        lines.extend((r == c).then_some(2 * n));
        lines.extend((r + c + 1 == n).then_some(2 * n + 1));
        for &line in &lines {
            sums[line] += square[r][c];
            empty[line] += usize::from(square[r][c] == 0);
        }
        if square[r][c] == 0 {
            open.push((r, c, lines));
        }
    }
    let (mut plan, mut counts) = (Vec::new(), empty.clone());
    while !open.is_empty() {
        open.sort_by_key(|(r, c, lines): &Step| {
            (lines.iter().map(|&line| counts[line]).min(), lines.len() == 2, *r, *c)
        });
        let step = open.remove(0);
        step.2.iter().for_each(|&line| counts[line] -= 1);
        plan.push(step);
    }
    let mut board = Board { square, used, sums, empty };
    if (0..2 * n + 2).all(|line| board.obeys(line)) {
        board.fill(&plan, visit);
    }
}

impl Board {
    fn obeys(&self, line: usize) -> bool {
        let target = constant(self.square.len());
        if self.empty[line] == 0 { self.sums[line] == target } else { self.sums[line] < target }
    }

    fn fill(&mut self, plan: &[Step], visit: Visit) {
        let Some(((r, c, lines), rest)) = plan.split_first() else {
            return visit(&self.square);
        };
        let n = self.square.len();
        let forcing = lines.iter().find(|&&line| self.empty[line] == 1);
        let forced = forcing.map(|&line| constant(n) - self.sums[line]);
        for number in forced.unwrap_or(1)..=forced.unwrap_or(u32::MAX).min((n * n) as u32) {
            if self.used[number as usize] {
                continue;
            }
            self.square[*r][*c] = number;
            self.used[number as usize] = true;
            for &line in lines {
                self.sums[line] += number;
                self.empty[line] -= 1;
            }
            if lines.iter().all(|&line| self.obeys(line)) {
                self.fill(rest, visit);
            }
            for &line in lines {
                self.sums[line] -= number;
                self.empty[line] += 1;
            }
            self.used[number as usize] = false;
        }
    }
}

pub fn all_squares(n: usize) -> Vec<Vec<Vec<u32>>> {
    let mut found = Vec::new();
    completions(&vec![vec![0; n]; n], &mut |square| found.push(square.to_vec()));
    found
}

fn turn(square: &Square) -> Square {
    let n = square.len();
    (0..n).map(|r| (0..n).map(|c| square[n - 1 - c][r]).collect()).collect()
}

fn mirror(square: &Square) -> Square {
    square.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

pub fn count_fundamental(squares: &[Vec<Vec<u32>>]) -> u64 {
    let mut seen = BTreeSet::new();
    let mut families = 0;
    for square in squares {
        if seen.contains(square) {
            continue;
        }
        families += 1;
        let mut image = square.clone();
        for _ in 0..4 {
            seen.insert(mirror(&image));
            seen.insert(image.clone());
            image = turn(&image);
        }
    }
    families
}

//! Cells in one flat list, and sets of cells and of numbers as bits.

use std::collections::HashSet;

/// The cells of each line, the diagonals first.
fn lines(n: usize) -> Vec<u32> {
    let line = |start: usize, step: usize| (0..n).map(|i| 1u32 << (start + i * step)).sum();
    let straight = (0..n).flat_map(|i| [line(i * n, 1), line(i, n)]);
    [line(0, n + 1), line(n - 1, n - 1)].into_iter().chain(straight).collect()
}

fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

struct Search<'a> {
    n: usize,
    lines: Vec<u32>,
    cells: Vec<u32>,
    visit: &'a mut dyn FnMut(&[Vec<u32>]),
}

impl Search<'_> {
    fn missing(&self, line: u32, empty: u32) -> i64 {
        let sum: u32 = members(line & !empty).map(|cell| self.cells[cell]).sum();
        (self.n * (self.n * self.n + 1) / 2) as i64 - i64::from(sum)
    }

    fn fill(&mut self, empty: u32, unused: u32) {
        let open = self.lines.iter().filter(|&line| line & empty != 0);
        let Some(&line) = open.min_by_key(|&line| (line & empty).count_ones()) else {
            let square: Vec<_> = self.cells.chunks(self.n).map(<[u32]>::to_vec).collect();
            return (self.visit)(&square);
        };
        let cell = (line & empty).trailing_zeros() as usize;
        let mut candidates = unused;
        for &line in self.lines.iter().filter(|&line| line & empty == 1 << cell) {
            let forced = self.missing(line, empty);
            candidates &= if (1..32).contains(&forced) { 1 << forced } else { 0 };
        }
        for number in members(candidates) {
            self.cells[cell] = number as u32;
            self.fill(empty & !(1 << cell), unused & !(1 << number));
        }
    }
}

pub fn completions(partial: &[Vec<u32>], visit: &mut dyn FnMut(&[Vec<u32>])) {
    let (n, cells) = (partial.len(), partial.concat());
    let empty: u32 = (0..n * n).filter(|&cell| cells[cell] == 0).map(|cell| 1 << cell).sum();
    let unused = cells.iter().fold((2u32 << (n * n)) - 2, |set, given| set & !(1 << given));
    let mut search = Search { n, lines: lines(n), cells, visit };
    let sound = |&line: &u32| line & empty != 0 || search.missing(line, empty) == 0;
    if unused.count_ones() == empty.count_ones() && search.lines.iter().all(sound) {
        search.fill(empty, unused);
    }
}

pub fn all_squares(n: usize) -> Vec<Vec<Vec<u32>>> {
    let mut all = Vec::new();
    completions(&vec![vec![0; n]; n], &mut |square| all.push(square.to_vec()));
    all.reverse();
    all
}

/// The cells in reading order, after the swap of axes and the two flips that `code` chooses.
fn reading(square: &[Vec<u32>], code: u8) -> Vec<u32> {
    let n = square.len();
    let flip = |bit: u8, i: usize| if code & bit == 0 { i } else { n - 1 - i };
    let cells = (0..n * n).map(|cell| (flip(1, cell / n), flip(2, cell % n)));
    cells.map(|(r, c)| if code & 4 == 0 { square[r][c] } else { square[c][r] }).collect()
}

pub fn count_fundamental(squares: &[Vec<Vec<u32>>]) -> u64 {
    let greatest = |square: &Vec<Vec<u32>>| (0..8).map(|code| reading(square, code)).max();
    squares.iter().map(greatest).collect::<HashSet<_>>().len() as u64
}

// Sample data: this student and their work are invented.

use std::collections::HashSet;

pub fn completions(partial: &[Vec<u32>], visit: &mut dyn FnMut(&[Vec<u32>])) {
    let n = partial.len();
    let largest = (n * n) as i32;
    let line = Line { missing: n as i32 * (largest + 1) / 2, empty: n as i32 };
    let mut search = Search {
        square: partial.to_vec(),
        largest,
        used: vec![false; n * n + 1],
        lines: vec![line; 2 * n + 2],
    };
    search.fill(&filling_order(partial), visit);
}

pub fn all_squares(n: usize) -> Vec<Vec<Vec<u32>>> {
    let mut squares = Vec::new();
    completions(&vec![vec![0; n]; n], &mut |square| squares.push(square.to_vec()));
    squares
}

pub fn count_fundamental(squares: &[Vec<Vec<u32>>]) -> u64 {
    let mut forms = HashSet::new();
    for square in squares {
        forms.insert(canonical(square));
    }
    forms.len() as u64
}

#[derive(Clone)]
struct Line {
    missing: i32,
    empty: i32,
}

struct Cell {
    row: usize,
    column: usize,
    given: Option<i32>,
    lines: Vec<usize>,
}

struct Search {
    square: Vec<Vec<u32>>,
    largest: i32,
    used: Vec<bool>,
    lines: Vec<Line>,
}

impl Search {
    fn fill(&mut self, cells: &[Cell], visit: &mut dyn FnMut(&[Vec<u32>])) {
        let Some((cell, rest)) = cells.split_first() else {
            visit(&self.square);
            return;
        };
        let (low, high) = self.bounds(cell);
        for number in low..high + 1 {
            if !self.used[number as usize] {
                self.place(cell, number);
                self.fill(rest, visit);
                self.lift(cell, number);
            }
        }
    }

    fn bounds(&self, cell: &Cell) -> (i32, i32) {
        let mut low = cell.given.unwrap_or(1);
        let mut high = cell.given.unwrap_or(self.largest);
        for &line in &cell.lines {
            let Line { missing, empty } = self.lines[line];
            low = low.max(missing - (empty - 1) * self.largest);
            high = high.min(missing - (empty - 1));
        }
        (low, high)
    }

    fn place(&mut self, cell: &Cell, number: i32) {
        self.square[cell.row][cell.column] = number as u32;
        self.used[number as usize] = true;
        for &line in &cell.lines {
            self.lines[line].missing -= number;
            self.lines[line].empty -= 1;
        }
    }

    fn lift(&mut self, cell: &Cell, number: i32) {
        self.used[number as usize] = false;
        for &line in &cell.lines {
            self.lines[line].missing += number;
            self.lines[line].empty += 1;
        }
    }
}

fn filling_order(partial: &[Vec<u32>]) -> Vec<Cell> {
    let n = partial.len();
    let mut waiting = Vec::new();
    for (row, numbers) in partial.iter().enumerate() {
        for (column, &number) in numbers.iter().enumerate() {
            let given = (number != 0).then_some(number as i32);
            waiting.push(Cell { row, column, given, lines: lines_through(n, row, column) });
        }
    }
    let mut empty = vec![n; 2 * n + 2];
    let mut order = Vec::new();
    while let Some(next) = (0..waiting.len()).min_by_key(|&index| rank(&waiting[index], &empty)) {
        let cell = waiting.remove(next);
        for &line in &cell.lines {
            empty[line] -= 1;
        }
        order.push(cell);
    }
    order
}

fn rank(cell: &Cell, empty: &[usize]) -> (bool, Option<usize>, bool) {
    let fewest_empty = cell.lines.iter().map(|&line| empty[line]).min();
    let off_the_diagonals = cell.lines.len() == 2;
    (cell.given.is_none(), fewest_empty, off_the_diagonals)
}

fn lines_through(n: usize, row: usize, column: usize) -> Vec<usize> {
    let mut lines = vec![row, n + column];
    if row == column {
        lines.push(2 * n);
    }
    if row + column == n - 1 {
        lines.push(2 * n + 1);
    }
    lines
}

fn canonical(square: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let mut least = square.to_vec();
    let mut image = square.to_vec();
    for _ in 0..4 {
        image = transpose(&image);
        least = least.min(image.clone());
        image.reverse();
        least = least.min(image.clone());
    }
    least
}

fn transpose(square: &[Vec<u32>]) -> Vec<Vec<u32>> {
    (0..square.len()).map(|column| square.iter().map(|row| row[column]).collect()).collect()
}

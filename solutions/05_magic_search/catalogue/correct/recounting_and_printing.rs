//! A beginner's answer: it adds up every line again at each step, copies the square, and prints.

fn all_lines(n: usize) -> Vec<Vec<(usize, usize)>> {
    let mut lines = Vec::new();
    for i in 0..n {
        lines.push((0..n).map(|j| (i, j)).collect());
    }
    for j in 0..n {
        lines.push((0..n).map(|i| (i, j)).collect());
    }
    lines.push((0..n).map(|i| (i, i)).collect());
    lines.push((0..n).map(|i| (i, n - 1 - i)).collect());
    lines
}

fn solve(square: Vec<Vec<u32>>, lines: &Vec<Vec<(usize, usize)>>, found: &mut Vec<Vec<Vec<u32>>>) {
    let n = square.len();
    let target = (n * (n * n + 1) / 2) as u32;
    let mut best_empty = n + 1;
    let mut best_cell = (0, 0);
    let mut best_sum = 0;
    for line in lines {
        let mut sum = 0;
        let mut empty = Vec::new();
        for &(i, j) in line {
            sum += square[i][j];
            if square[i][j] == 0 {
                empty.push((i, j));
            }
        }
        if empty.is_empty() {
            if sum != target {
                return;
            }
        } else if sum >= target {
            return;
        } else if empty.len() < best_empty {
            best_empty = empty.len();
            best_cell = empty[0];
            best_sum = sum;
        }
    }
    if best_empty == n + 1 {
        println!("found {square:?}");
        found.push(square);
        return;
    }
    for value in 1..=(n * n) as u32 {
        if best_empty == 1 && value != target - best_sum {
            continue;
        }
        if !square.iter().any(|row| row.contains(&value)) {
            let mut copy = square.clone();
            copy[best_cell.0][best_cell.1] = value;
            solve(copy, lines, found);
        }
    }
}

pub fn completions(partial: &[Vec<u32>], visit: &mut dyn FnMut(&[Vec<u32>])) {
    println!("completing {partial:?}");
    let mut given = Vec::new();
    for row in partial {
        for &value in row {
            if value != 0 && given.contains(&value) {
                return;
            }
            given.push(value);
        }
    }
    let mut found = Vec::new();
    solve(partial.to_vec(), &all_lines(partial.len()), &mut found);
    for square in found {
        visit(&square);
    }
}

pub fn all_squares(n: usize) -> Vec<Vec<Vec<u32>>> {
    let mut found = Vec::new();
    solve(vec![vec![0; n]; n], &all_lines(n), &mut found);
    found
}

fn images(square: &Vec<Vec<u32>>) -> Vec<Vec<Vec<u32>>> {
    let n = square.len();
    let mut images = vec![square.clone(); 8];
    for i in 0..n {
        for j in 0..n {
            images[1][j][n - 1 - i] = square[i][j];
            images[2][n - 1 - i][n - 1 - j] = square[i][j];
            images[3][n - 1 - j][i] = square[i][j];
            images[4][i][n - 1 - j] = square[i][j];
            images[5][n - 1 - i][j] = square[i][j];
            images[6][j][i] = square[i][j];
            images[7][n - 1 - j][n - 1 - i] = square[i][j];
        }
    }
    images
}

pub fn count_fundamental(squares: &[Vec<Vec<u32>>]) -> u64 {
    let mut kept: Vec<Vec<Vec<u32>>> = Vec::new();
    for square in squares {
        if !images(square).iter().any(|image| kept.contains(image)) {
            println!("new: {square:?}");
            kept.push(square.clone());
        }
    }
    kept.len() as u64
}

//! A beginner's answer: index loops, a search for each number, and printing.

pub fn magic_constant(n: u64) -> u64 {
    // The diagonal of the numbers in reading order has the same sum.
    let mut sum = 0;
    for i in 0..n {
        sum += i * n + i + 1;
    }
    println!("order {n}: {sum}");
    sum
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    let n = square.len();
    let mut sums = Vec::new();
    for i in 0..n {
        let mut row = 0;
        for j in 0..n {
            println!("adding {i} {j}");
            row += square[i][j] as u64;
        }
        sums.push(row);
    }
    for j in 0..n {
        let mut column = 0;
        for i in 0..n {
            column += square[i][j] as u64;
        }
        sums.push(column);
    }
    let mut main = 0;
    let mut anti = 0;
    for i in 0..n {
        main += square[i][i] as u64;
        anti += square[i][n - 1 - i] as u64;
    }
    sums.push(main);
    sums.push(anti);
    sums
}

pub fn is_magic(square: &[Vec<u32>]) -> bool {
    println!("checking {square:?}");
    let n = square.len();
    if n == 0 {
        return false;
    }
    for i in 0..n {
        if square[i].len() != n {
            return false;
        }
    }
    for number in 1..=n * n {
        let mut times = 0;
        for i in 0..n {
            for j in 0..n {
                if square[i][j] as usize == number {
                    times += 1;
                }
            }
        }
        if times != 1 {
            return false;
        }
    }
    let sums = line_sums(square);
    for i in 1..sums.len() {
        if sums[i] != sums[0] {
            return false;
        }
    }
    true
}

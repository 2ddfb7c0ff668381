// Sample data: this student and their work are invented.

use std::collections::HashSet;

pub fn up_right(n: usize, row: usize, column: usize) -> (usize, usize) {
    let mut r = row;
    let mut c = column + 1;
    if r == 0 {
        r = n - 1;
    } else {
        r -= 1;
    }
    if c == n {
        c = 0;
    }
    (r, c)
}

pub fn siamese(n: usize) -> Option<Vec<Vec<u32>>> {
    if n % 2 != 1 {
        return None;
    }
    let mut square = vec![vec![0; n]; n];
    let mut taken = HashSet::new();
    let mut at = (0, (n - 1) / 2);
    let mut number = 1;
    square[at.0][at.1] = 1;
    taken.insert(at);
    while taken.len() < n * n {
        let next = up_right(n, at.0, at.1);
        if taken.contains(&next) {
            at = ((next.0 + 1) % n, next.1);
        } else {
            at = next;
        }
        number += 1;
        square[at.0][at.1] = number;
        taken.insert(at);
    }
    Some(square)
}

//! Turn and mirror boards, to reduce the 92 solutions for eight queens to 12.
//!
//! Read the book's page `symmetry.html`, then start with `rotate`.
//!
//! A *placement* lists the column of each row's queen, with the rows counted from **0** at the top
//! and the columns from **1** at the left. Here it is any permutation of `1..=n`, with `n` in
//! `1..=12`: its queens may attack each other along diagonals. Placements are ordered
//! lexicographically, as `<` orders vectors.

/// The placement after a quarter turn of the board, clockwise.
///
/// `rotate(&[1, 3, 4, 2])` is `[4, 1, 3, 2]`:
///
/// ```text
/// Q . . .        . . . Q
/// . . Q .   ->   Q . . .
/// . . . Q        . . Q .
/// . Q . .        . Q . .
/// ```
pub fn rotate(placement: &[usize]) -> Vec<usize> {
    todo!("turn {placement:?} a quarter turn clockwise")
}

/// The placement mirrored left to right: each queen stays in her row.
///
/// `reflect(&[1, 3, 4, 2])` is `[4, 2, 1, 3]`:
///
/// ```text
/// Q . . .        . . . Q
/// . . Q .   ->   . Q . .
/// . . . Q        Q . . .
/// . Q . .        . . Q .
/// ```
pub fn reflect(placement: &[usize]) -> Vec<usize> {
    todo!("mirror {placement:?} left to right")
}

/// The least of the placement's eight images.
///
/// The images are the board after 0, 1, 2 and 3 quarter turns, and the mirror image of each.
/// Some of them may be equal, and the least may be the placement itself.
///
/// `canonical(&[4, 1, 3, 2])` is `[1, 3, 4, 2]`.
pub fn canonical(placement: &[usize]) -> Vec<usize> {
    todo!("find the least image of {placement:?}")
}

/// The canonical forms of `placements`, each one once, in ascending order.
///
/// All the placements are of one size. The list may be empty, unsorted or hold repeats, and need
/// not hold all the images of a placement, nor its canonical form.
///
/// `fundamental(&[vec![3, 1, 4, 2], vec![4, 1, 3, 2], vec![2, 4, 1, 3]])` is
/// `[[1, 3, 4, 2], [2, 4, 1, 3]]`.
pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    todo!("find the distinct canonical forms of {} placements", placements.len())
}

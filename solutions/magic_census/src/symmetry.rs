//! Frames come in families of up to four, so the census finds one of each and weighs it.
//!
//! Exchanging rows and columns turns a frame into another, and so does replacing each number `x`
//! with its complement, n² + 1 - x. We tell the members of a family apart by the row and the column
//! through one number, the pivot, because those two lines are chosen first.

use crate::lines::Numbers;

/// The middle number. In an odd order it is its own complement, so its lines stay its lines.
pub fn pivot(order: usize) -> usize {
    order * order / 2 + 1
}

/// How many frames a frame stands for, given its row and column through the pivot.
/// It is 0 when another frame stands for this one.
// ANCHOR: weight
pub fn weight(order: usize, row: Numbers, column: Numbers) -> u32 {
    let own = (row, column);
    let twins = (twin(order, row), twin(order, column));
    let images = [own, (column, row), twins, (twins.1, twins.0)];
    if images.iter().any(|&image| image < own) {
        return 0;
    }
    // The four images are all different, or equal in pairs, or all equal.
    4 / images.iter().filter(|&&image| image == own).count() as u32
}
// ANCHOR_END: weight

/// The complement of a line through the pivot. An even order has no number that stays in place, and
/// is small enough to do without this symmetry, so there a line is its own twin.
fn twin(order: usize, line: Numbers) -> Numbers {
    if order.is_multiple_of(2) {
        return line;
    }
    line.reverse_bits() >> (Numbers::BITS as usize - order * order)
}

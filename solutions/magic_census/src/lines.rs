//! Lines: the sets of numbers that could be a row, a column or a diagonal.

use crate::MAX_ORDER;

// ANCHOR: sets
/// A set of numbers from 1 to 25. Bit `x - 1` says whether it holds `x`.
pub type Numbers = u32;

/// Do the two sets have no number in common, like two rows?
pub fn are_apart(a: Numbers, b: Numbers) -> bool {
    a & b == 0
}

/// Do they have exactly one in common, like a row and a column?
pub fn cross(a: Numbers, b: Numbers) -> bool {
    (a & b).is_power_of_two()
}
// ANCHOR_END: sets

/// The numbers 1 to n².
pub fn all_numbers(order: usize) -> Numbers {
    (1 << (order * order)) - 1
}

/// The set that holds `number` alone.
pub fn only(number: usize) -> Numbers {
    1 << (number - 1)
}

/// The least number of a set that is not empty.
pub fn least(set: Numbers) -> usize {
    set.trailing_zeros() as usize + 1
}

/// The numbers of a line, from the least up.
pub fn members(mut line: Numbers) -> impl Iterator<Item = usize> {
    // A fixed range lets the compiler unroll the loops over a line.
    (0..MAX_ORDER).map_while(move |_| {
        let number = (line != 0).then(|| least(line))?;
        line &= line - 1;
        Some(number)
    })
}

/// Every set of `order` numbers that could be a line of a magic square.
pub fn all_lines(order: usize) -> Vec<Numbers> {
    let numbers = 1..=order * order;
    // Each round adds a number below those that a set already has, so no set is made twice.
    let grow = |&set: &Numbers| {
        let lower = numbers.clone().filter(move |&number| set == 0 || number < least(set));
        lower.map(move |number| set | only(number))
    };
    let mut sets = vec![0];
    for _ in 0..order {
        sets = sets.iter().flat_map(grow).collect();
    }
    // The rows share the total equally.
    let total: usize = numbers.sum();
    sets.retain(|&set| members(set).sum::<usize>() * order == total);
    sets
}

/// The numbers 1 to n², divided into some lines and the rest: rows so far, or columns so far.
///
/// Once all lines but one are cut, the rest has the right size and sum, so it is the last line.
#[derive(Debug, Clone, Copy)]
pub struct Split([Numbers; MAX_ORDER]);

impl Split {
    /// No line is cut yet.
    pub fn new(order: usize) -> Self {
        Self([all_numbers(order), 0, 0, 0, 0])
    }

    /// Takes one more line out of the rest.
    pub fn cut(self, line: Numbers) -> Self {
        let [rest, first, second, third, _] = self.0;
        Self([rest & !line, line, first, second, third])
    }

    /// The numbers that are in no line yet.
    pub fn rest(self) -> Numbers {
        self.0[0]
    }

    /// The rest, then the lines, then empty sets for the lines that are not there.
    pub fn parts(self) -> [Numbers; MAX_ORDER] {
        self.0
    }
}

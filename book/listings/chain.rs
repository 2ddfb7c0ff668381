//! Prime chains: the numbers 1 to n in a row, so that any two neighbours add up to a prime.

// ANCHOR: state
/// The start of a chain of the numbers 1 to `n`.
#[derive(Debug, PartialEq)]
pub struct Chain {
    pub n: usize,
    pub numbers: Vec<usize>,
    /// `used[x]` says whether x is in `numbers`. Entry 0 is spare.
    used: Vec<bool>,
}

impl Chain {
    pub fn new(n: usize) -> Self {
        let used = vec![false; n + 1];
        Chain { n, numbers: Vec::new(), used }
    }

    pub fn fits(&self, next: usize) -> bool {
        let last = self.numbers.last();
        !self.used[next] && last.is_none_or(|last| is_prime(last + next))
    }

    pub fn add(&mut self, number: usize) {
        self.numbers.push(number);
        self.used[number] = true;
    }

    pub fn take_back(&mut self, number: usize) {
        self.used[number] = false;
        self.numbers.pop();
    }
}
// ANCHOR_END: state

pub fn is_prime(number: usize) -> bool {
    number >= 2 && (2..number).all(|divisor| !number.is_multiple_of(divisor))
}

// ANCHOR: all
pub fn all_chains(n: usize) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    extend(&mut Chain::new(n), &mut found);
    found
}

fn extend(chain: &mut Chain, found: &mut Vec<Vec<usize>>) {
    if chain.numbers.len() == chain.n {
        found.push(chain.numbers.clone()); // record
        return;
    }
    // choose
    for next in 1..=chain.n {
        // check
        if chain.fits(next) {
            chain.add(next); // advance
            extend(chain, found);
            chain.take_back(next); // undo
        }
    }
}
// ANCHOR_END: all

// ANCHOR: first
pub fn first_chain(chain: &mut Chain) -> Option<Vec<usize>> {
    if chain.numbers.len() == chain.n {
        return Some(chain.numbers.clone());
    }
    for next in 1..=chain.n {
        if chain.fits(next) {
            chain.add(next);
            let found = first_chain(chain);
            chain.take_back(next); // even after a success
            if found.is_some() {
                return found;
            }
        }
    }
    None
}
// ANCHOR_END: first

#[test]
fn five_numbers_make_four_chains() {
    let chains = [[1, 4, 3, 2, 5], [3, 4, 1, 2, 5], [5, 2, 1, 4, 3], [5, 2, 3, 4, 1]];
    assert_eq!(all_chains(5), chains);
}

#[test]
fn the_first_chain_leaves_the_state_as_it_was() {
    for n in 1..=8 {
        let mut chain = Chain::new(n);
        assert_eq!(first_chain(&mut chain).as_ref(), all_chains(n).first());
        assert_eq!(chain, Chain::new(n));
    }
}

//! Some of the items of a list, held as bits, so that one `&` filters the whole list.

use std::ops::{BitAnd, BitOr, Not};

const WORD: usize = u128::BITS as usize;

/// Bit `i` says whether item `i` is selected.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Selection<const WORDS: usize>([u128; WORDS]);

impl<const WORDS: usize> Selection<WORDS> {
    /// The length of the longest list that fits.
    pub const CAPACITY: usize = WORDS * WORD;
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The selection of one item.
    pub fn only(index: usize) -> Self {
        let mut words = [0; WORDS];
        words[index / WORD] = 1 << (index % WORD);
        Self(words)
    }

    /// Removes the first item and returns its index, which means nothing if there was no item.
    pub fn pop(&mut self) -> usize {
        let place = self.0[..WORDS - 1].iter().take_while(|&&word| word == 0).count();
        let word = &mut self.0[place];
        let index = place * WORD + word.trailing_zeros() as usize;
        *word &= word.wrapping_sub(1);
        index
    }
}

impl<const WORDS: usize> BitAnd for Selection<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] & other.0[place]))
    }
}

impl<const WORDS: usize> BitOr for Selection<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] | other.0[place]))
    }
}

impl<const WORDS: usize> Not for Selection<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

//! How the lines of one short list meet each other, worked out once so that the search only looks up.

use crate::MAX_NUMBER;
use crate::lines::{Numbers, members};
use crate::selection::Selection;

/// A line, and the lines of the same list that meet it in each way.
pub struct Entry<const WORDS: usize> {
    pub line: Numbers,
    /// No number in common. Bits past the end of the list mean nothing.
    pub apart: Selection<WORDS>,
    /// Exactly one number in common.
    pub crossing: Selection<WORDS>,
    /// Those that meet it as one diagonal meets the other: in the centre if the order is odd, and
    /// not at all if it is even. Later lines are left out, so that each pair is found once.
    pub partners: Selection<WORDS>,
}

pub struct Table<const WORDS: usize> {
    /// For each number, the lines that hold it.
    pub through: [Selection<WORDS>; MAX_NUMBER + 1],
    /// One for each line of the list.
    pub entries: Vec<Entry<WORDS>>,
}

impl<const WORDS: usize> Default for Table<WORDS> {
    fn default() -> Self {
        Self { through: [Selection::EMPTY; MAX_NUMBER + 1], entries: Vec::new() }
    }
}

impl<const WORDS: usize> Table<WORDS> {
    /// Replaces the table with that of `lines`, which must fit in a `Selection`.
    pub fn fill(&mut self, order: usize, lines: &[Numbers]) {
        let Self { through, entries } = self;
        through.fill(Selection::EMPTY);
        for (index, &line) in lines.iter().enumerate() {
            let this = Selection::only(index);
            for number in members(line) {
                through[number] = through[number] | this;
            }
        }

        let mut so_far = Selection::EMPTY;
        entries.clear();
        entries.extend(lines.iter().enumerate().map(|(index, &line)| {
            let (mut met, mut met_again) = (Selection::EMPTY, Selection::EMPTY);
            for number in members(line) {
                met_again = met_again | (met & through[number]);
                met = met | through[number];
            }
            let (apart, crossing) = (!met, met & !met_again);
            so_far = so_far | Selection::only(index);
            let partners = so_far & if order % 2 == 1 { crossing } else { apart };
            Entry { line, apart, crossing, partners }
        }));
    }
}

//! The inner loop of the census: list the choices that are open in each of many states.

use crate::selection::Selection;

/// One way to go on: a position in the list of states, and an item that is selected there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Choice {
    pub state: usize,
    pub item: usize,
}

/// Room for a list of choices, kept from one use to the next to spare millions of allocations.
#[derive(Default)]
pub struct Choices(Vec<Choice>);

impl Choices {
    /// Lists every item that `options` selects in every state, in order.
    ///
    /// A plain loop over a selection ends without warning after a turn or two, and the processor
    /// loses more time by guessing that end wrong than by working. So we pop `batch` times whatever
    /// happens, and count only the real items. Any `batch` above 0 gives the same list; the fastest
    /// is a little over the usual size of a selection.
    #[inline]
    pub fn list<State, const WORDS: usize>(
        &mut self,
        batch: usize,
        states: &[State],
        options: impl Fn(&State) -> Selection<WORDS>,
    ) -> &[Choice] {
        let mut count = 0;
        for (state, mut left) in states.iter().map(options).enumerate() {
            let room = count + Selection::<WORDS>::CAPACITY + 1;
            if self.0.len() < room {
                self.0.resize(2 * room, Choice::default());
            }
            let found = self.0.as_mut_slice();
            loop {
                for _ in 0..batch {
                    let is_real = left != Selection::EMPTY;
                    found[count] = Choice { state, item: left.pop() };
                    count += usize::from(is_real);
                }
                if left == Selection::EMPTY {
                    break;
                }
            }
        }
        &self.0[..count]
    }
}

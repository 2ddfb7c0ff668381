//! Prime chains, described to the general search of the first exercise.

use crate::chain::Chain;
use scheme::Problem;

// ANCHOR: problem
impl Problem for Chain {
    type Choice = usize;

    fn is_complete(&self) -> bool {
        self.numbers.len() == self.n
    }

    fn candidates(&self) -> Vec<usize> {
        (1..=self.n).collect()
    }

    fn is_valid(&self, choice: &usize) -> bool {
        self.fits(*choice)
    }

    fn apply(&mut self, choice: &usize) {
        self.add(*choice);
    }

    fn undo(&mut self, choice: &usize) {
        self.take_back(*choice);
    }
}
// ANCHOR_END: problem

#[test]
fn the_general_search_finds_the_same_chains() {
    for n in 1..=8 {
        let found = scheme::all_solutions(&mut Chain::new(n));
        assert_eq!(found, crate::chain::all_chains(n));
    }
}

#[test]
fn a_tie_goes_to_the_earlier_chain() {
    let second_number = |chain: &[usize]| chain[1] as i64;
    let best = scheme::best_solution(&mut Chain::new(5), second_number);
    assert_eq!(best, Some(vec![5, 2, 1, 4, 3]));
}

//! Prime chains again, with a copy for each choice in place of an undo.

use crate::chain::is_prime;

// ANCHOR: copies
pub fn count_chains(n: usize, chain: &[usize]) -> usize {
    if chain.len() == n {
        return 1;
    }
    let mut count = 0;
    for next in 1..=n {
        let follows = chain.last().is_none_or(|last| is_prime(last + next));
        if follows && !chain.contains(&next) {
            let mut longer = chain.to_vec();
            longer.push(next);
            count += count_chains(n, &longer);
        }
    }
    count
}
// ANCHOR_END: copies

#[test]
fn copying_finds_as_many_chains_as_undoing() {
    for n in 1..=8 {
        assert_eq!(count_chains(n, &[]), crate::chain::all_chains(n).len());
    }
}

//! Puts answers that are the same code into groups. Each answer gets a few keys, and answers with
//! a key in common are joined, so that no pair is ever compared.

use super::pieces::Piece;
use std::collections::{BTreeMap, HashMap, HashSet};

/// In tokens. People who work alone write the same answer below this size.
pub const SHORT: usize = 100;
/// From this size on, one function may differ.
const LONG: usize = 250;
/// A function that is in more different answers than this is simply the way to write it.
const COMMON: usize = 8;

/// The answers' places in the list, by group. An answer that is like no other is a group of one.
pub fn of(answers: &[&[Piece]]) -> Vec<Vec<usize>> {
    let (mut different, mut uses) = (HashSet::new(), HashMap::<u64, usize>::new());
    for pieces in answers.iter().filter(|pieces| different.insert(shape(pieces))) {
        let shapes: HashSet<_> = pieces.iter().map(|piece| piece.shape).collect();
        shapes.into_iter().for_each(|shape| *uses.entry(shape).or_default() += 1);
    }

    let mut leaders: Vec<_> = (0..answers.len()).collect();
    let mut first_with = HashMap::new();
    for (answer, pieces) in answers.iter().enumerate() {
        for key in keys(pieces, &uses) {
            let other = *first_with.entry(key).or_insert(answer);
            let (ours, theirs) = (leader(&mut leaders, answer), leader(&mut leaders, other));
            leaders[ours.max(theirs)] = ours.min(theirs);
        }
    }
    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    for answer in 0..answers.len() {
        groups.entry(leader(&mut leaders, answer)).or_default().push(answer);
    }
    groups.into_values().collect()
}

/// A sum has no order, and one piece can be taken out of it again.
pub fn shape(pieces: &[Piece]) -> u64 {
    pieces.iter().fold(0, |sum, piece| sum.wrapping_add(piece.shape))
}

fn keys(pieces: &[Piece], uses: &HashMap<u64, usize>) -> Vec<u64> {
    let whole = shape(pieces);
    let size: usize = pieces.iter().map(|piece| piece.size).sum();
    let rare = pieces.iter().filter(|piece| uses.get(&piece.shape).is_none_or(|&n| n <= COMMON));
    let mut keys = Vec::new();
    if size >= SHORT {
        keys.push(pieces.iter().fold(1, |sum: u64, piece| sum.wrapping_add(piece.wording)));
    }
    if size >= LONG || rare.map(|piece| piece.size).sum::<usize>() >= SHORT {
        keys.push(whole);
    }
    let minor = pieces.iter().filter(|piece| size - piece.size >= LONG.max(piece.size));
    keys.extend(minor.map(|piece| whole.wrapping_sub(piece.shape)));
    keys
}

/// The first answer of a group. The way to it is halved at each visit.
fn leader(leaders: &mut [usize], mut answer: usize) -> usize {
    while leaders[answer] != answer {
        leaders[answer] = leaders[leaders[answer]];
        answer = leaders[answer];
    }
    answer
}

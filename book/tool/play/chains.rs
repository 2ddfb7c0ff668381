//! The calls that the general search makes on the prime chains, up to the first chain.

use super::film::Cut;
use super::{Figure, STEPPER, STEPPER_HELP};
use crate::directives::Chain;
use support::play::calls::{Call, Calls};
use support::play::tree::Move;

pub fn figure() -> Figure {
    let calls = |n| {
        let mut calls = Vec::new();
        search(&mut Chain::new(n), &mut calls);
        calls
    };
    let scene = |n| Calls::record(&calls(n), None).scene(format!("1 to {n}"));
    Figure {
        title: "The search, call by call",
        menu: "Numbers",
        controls: STEPPER,
        help: STEPPER_HELP,
        scenes: [5, 3, 4, 6].map(scene).into(),
        still: Calls::record(&calls(5), None).stage(Cut::Only(calls(5).len())),
    }
}

fn search(chain: &mut Chain, calls: &mut Vec<Call>) -> bool {
    let is_complete = chain.numbers.len() == chain.n;
    calls.push((format!("is_complete() is {is_complete}"), Move::Stay));
    if is_complete {
        return true;
    }
    calls.push((format!("candidates() is 1 to {}", chain.n), Move::Stay));
    for next in 1..=chain.n {
        let fits = chain.fits(next);
        let step = if fits { Move::Stay } else { Move::Reject(next) };
        calls.push((format!("is_valid({next}) is {fits}"), step));
        if fits {
            chain.add(next);
            calls.push((format!("apply({next})"), Move::Enter(next)));
            if search(chain, calls) {
                return true;
            }
            chain.take_back(next);
            calls.push((format!("undo({next})"), Move::Leave));
        }
    }
    false
}

//! Runs a search under a watch: to its end, or for `grader show` only through its first steps.

use super::{Flaw, Run, State, Tree, Watch};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{cell::RefCell, mem, rc::Rc, thread, time::Duration};

const FIRST_STEPS: usize = 300;
/// The mark of an extra state that no choice leads to. It asks for the first steps.
const ASKS_FOR_STEPS: char = '!';
/// A search that makes no call for this long is in a loop that has none.
const SILENCE: Duration = Duration::from_millis(200);

pub type Shared = Rc<RefCell<Watch>>;
pub type Search = Box<dyn FnOnce(Shared) -> Vec<Vec<usize>> + Send>;

pub fn asking_for_first_steps(tree: &Tree) -> Tree {
    let extra = State { path: Vec::new(), mark: ASKS_FOR_STEPS, cost: 0, candidates: Vec::new() };
    tree.iter().cloned().chain([extra]).collect()
}

pub fn run(mut tree: Tree, stops_at_first: bool, search: Search) -> Run {
    if tree.pop_if(|state| state.mark == ASKS_FOR_STEPS).is_some() {
        return first_steps(tree, stops_at_first, search);
    }
    let watch = Watch::shared(tree, stops_at_first);
    let found = search(watch.clone());
    watch.take().finish(found)
}

/// The search has a thread of its own, so its calls are known even if it never ends, or panics.
fn first_steps(tree: Tree, stops_at_first: bool, search: Search) -> Run {
    let (listener, heard) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let watch = Watch::shared(tree, stops_at_first);
        watch.borrow_mut().listener = Some(listener);
        search(watch)
    });
    let mut run = Run { breaks_rules: true, ..Run::default() };
    let is_endless = loop {
        match heard.recv_timeout(SILENCE) {
            _ if run.calls.len() == FIRST_STEPS => break true,
            Ok((call, flaw)) => {
                run.calls.push(call);
                run.flaw = flaw;
            }
            Err(error) => break error == RecvTimeoutError::Timeout,
        }
    };
    // With a listener that is there but never listens, the search waits at its next call.
    mem::forget(heard);
    run.flaw = run.flaw.or(is_endless.then_some((run.calls.len(), Flaw::Endless)));
    run
}

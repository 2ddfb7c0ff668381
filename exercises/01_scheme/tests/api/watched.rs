//! Gives the student's searches a `Problem` that notes every call.

use super::running::{Shared, run};
use super::{Run, Tree};

pub struct Watched(Shared);

/// It is `Clone` and nothing more, as that is all that the trait promises.
#[derive(Clone)]
pub struct Choice(usize);

type Solution = Vec<Choice>;
type Cost = Box<dyn Fn(&[Choice]) -> i64>;

impl scheme::Problem for Watched {
    type Choice = Choice;

    fn is_complete(&self) -> bool {
        self.0.borrow_mut().is_complete()
    }

    fn candidates(&self) -> Vec<Choice> {
        self.0.borrow_mut().candidates().iter().map(|&number| Choice(number)).collect()
    }

    fn is_valid(&self, choice: &Choice) -> bool {
        self.0.borrow_mut().is_valid(choice.0)
    }

    fn apply(&mut self, choice: &Choice) {
        self.0.borrow_mut().apply(choice.0);
    }

    fn undo(&mut self, choice: &Choice) {
        self.0.borrow_mut().undo(choice.0);
    }
}

pub fn all(search: fn(&mut Watched) -> Vec<Solution>, tree: Tree) -> Run {
    run(tree, false, Box::new(move |watch| lists(&search(&mut Watched(watch)))))
}

pub fn first(search: fn(&mut Watched) -> Option<Solution>, tree: Tree) -> Run {
    run(tree, true, Box::new(move |watch| lists(search(&mut Watched(watch)).as_slice())))
}

pub fn best(search: fn(&mut Watched, Cost) -> Option<Solution>, tree: Tree) -> Run {
    let priced = move |watch: Shared| {
        let shared = watch.clone();
        let cost = move |choices: &[Choice]| shared.borrow_mut().cost(&numbers(choices));
        lists(search(&mut Watched(watch), Box::new(cost)).as_slice())
    };
    run(tree, false, Box::new(priced))
}

fn lists(found: &[Solution]) -> Vec<Vec<usize>> {
    found.iter().map(|solution| numbers(solution)).collect()
}

fn numbers(choices: &[Choice]) -> Vec<usize> {
    choices.iter().map(|choice| choice.0).collect()
}

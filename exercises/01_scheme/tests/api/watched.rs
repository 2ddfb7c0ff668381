//! Gives the student's searches a `Problem` that notes every call.

use super::{Run, Tree, Watch};

pub struct Watched(Watch);

/// It is `Clone` and nothing more, as that is all that the trait promises.
#[derive(Clone)]
pub struct Choice(usize);

type Solution = Vec<Choice>;
type Cost = Box<dyn Fn(&[Choice]) -> i64>;

impl scheme::Problem for Watched {
    type Choice = Choice;

    fn is_complete(&self) -> bool {
        self.0.is_complete()
    }

    fn candidates(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        for &number in self.0.candidates() {
            choices.push(Choice(number));
        }
        choices
    }

    fn is_valid(&self, choice: &Choice) -> bool {
        self.0.is_valid(choice.0)
    }

    fn apply(&mut self, choice: &Choice) {
        self.0.apply(choice.0);
    }

    fn undo(&mut self, choice: &Choice) {
        self.0.undo(choice.0);
    }
}

pub fn all(search: fn(&mut Watched) -> Vec<Solution>, tree: Tree) -> Run {
    let mut problem = Watched(Watch::new(tree));
    let found = search(&mut problem);
    report(&problem, &found)
}

pub fn first(search: fn(&mut Watched) -> Option<Solution>, tree: Tree) -> Run {
    let mut problem = Watched(Watch::new(tree));
    let found = search(&mut problem);
    report(&problem, found.as_slice())
}

pub fn best(search: fn(&mut Watched, Cost) -> Option<Solution>, tree: Tree) -> Run {
    let watch = Watch::new(tree);
    let mut problem = Watched(watch.clone());
    let cost = move |choices: &[Choice]| watch.cost(&numbers(choices));
    let found = search(&mut problem, Box::new(cost));
    report(&problem, found.as_slice())
}

fn report(problem: &Watched, found: &[Solution]) -> Run {
    let mut run = problem.0.finish();
    for solution in found {
        run.found.push(numbers(solution));
    }
    run
}

fn numbers(choices: &[Choice]) -> Vec<usize> {
    let mut numbers = Vec::new();
    for choice in choices {
        numbers.push(choice.0);
    }
    numbers
}

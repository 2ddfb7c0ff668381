//! Whatever a search does and returns, the watch and the judges bear it.

#[path = "../../fixtures/judging.rs"]
mod judging;

use fastrand::Rng;
use judging::count_wrong;
use kit::{Case, Judge};
use support::scheme::*;

/// Small numbers, and now and then a huge one.
fn lists(rng: &mut Rng) -> Vec<Vec<usize>> {
    let number = |rng: &mut Rng| if rng.u8(..20) == 0 { usize::MAX } else { rng.usize(..5) };
    (0..rng.u8(..3)).map(|_| (0..rng.u8(..4)).map(|_| number(rng)).collect()).collect()
}

fn misuse(tree: &Tree, rng: &mut Rng) -> Run {
    let watch = Watch::new(tree.clone());
    let calls = rng.choice([0, 2, 5, 12, 3_000]).unwrap();
    for _ in 0..calls {
        let choice = rng.usize(..=tree.states.len());
        match rng.u8(..6) {
            0 => _ = watch.is_complete(),
            1 => _ = watch.candidates(),
            2 => _ = watch.is_valid(choice),
            3 => watch.apply(choice),
            4 => watch.undo(choice),
            _ => _ = watch.cost(&lists(rng).concat()),
        }
    }
    let run = Run { found: lists(rng), ..watch.finish() };
    assert!(run.calls.len() < 3_000, "the log is not bounded");
    run
}

fn refuses_misuse<J: Judge<Input = Tree, Output = Run>>(rng: &mut Rng) {
    let cases = J::probes().into_iter().take(150).map(|(input, wanted)| Case::<J> {
        got: misuse(&input, rng),
        input,
        wanted,
    });
    assert!(count_wrong(cases) > 100);
}

#[test]
fn random_calls_are_refused_without_a_panic() {
    let rng = &mut Rng::with_seed(1);
    refuses_misuse::<AllSolutions>(rng);
    refuses_misuse::<FirstSolution>(rng);
    refuses_misuse::<BestSolution>(rng);
}

#[test]
fn random_subsets_are_refused_without_a_panic() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..100 {
        let case = |(input, wanted)| Case::<SubsetsWithSum> { input, got: lists(rng), wanted };
        assert!(count_wrong(SubsetsWithSum::probes().into_iter().map(case)) > 0);
    }
}

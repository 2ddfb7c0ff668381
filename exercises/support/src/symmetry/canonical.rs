use super::{EIGHT, Placement, TO_TWELVE, before_and_after, image, least, least_of};
use crate::images::{self, Symmetry};
use crate::stops;
use kit::{Case, Cause, Evidence, Judge, Stopped, text};

pub struct Canonical;

/// The first symmetry that takes `placement` to `other`.
fn relation(placement: &[usize], other: &[usize]) -> Option<Symmetry> {
    Symmetry::ALL.into_iter().find(|&symmetry| image(placement, symmetry) == other)
}

impl Judge for Canonical {
    const FUNCTION: &str = "canonical";
    const SECTION: &str = TO_TWELVE;
    type Input = Placement;
    type Output = Placement;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == least(&case.input)
    }

    fn wanted(placement: &Placement, _: &()) -> String {
        text::short(&least(placement))
    }

    fn picture(case: &Case<Self>) -> String {
        let wanted = least(&case.input);
        let name =
            |other| relation(&case.input, other).map_or("none of the eight images", Symmetry::name);
        let boards = before_and_after(&case.input, &case.got, &wanted);
        format!("{boards}\nYours is {}.\nThe least is {}.", name(&case.got), name(&wanted))
    }

    fn probes() -> Vec<(Placement, ())> {
        super::probes()
    }

    fn diagnose(case: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        // An image that is ever less than the answer cannot have been among those compared.
        let (compared, missed): (Vec<_>, Vec<_>) =
            Symmetry::ALL.into_iter().partition(|&symmetry| {
                evidence.answers().all(|case| case.got <= image(&case.input, symmetry))
            });
        let greatest = |placement: &Placement| {
            Symmetry::ALL
                .iter()
                .map(|&symmetry| image(placement, symmetry))
                .max()
                .unwrap_or_default()
        };
        let (name, section, sentence) = if relation(&case.input, &case.got).is_none() {
            (
                "not-an-image",
                EIGHT,
                "The answer is not an image of the placement at all: choose one whole placement \
                 among the eight, made only by turning and mirroring."
                    .into(),
            )
        } else if evidence.follows(greatest) {
            (
                "greatest-image",
                TO_TWELVE,
                "The answer is always the greatest image, not the least: the comparison is the \
                 wrong way round."
                    .into(),
            )
        } else if evidence.wrong.iter().all(|case| case.input.len() >= 10) {
            (
                "two-digit-columns-misordered",
                TO_TWELVE,
                "Only boards of 10 or more are wrong, as happens when placements are compared as \
                 text or as digits: compare the vectors themselves with `<`."
                    .into(),
            )
        } else if evidence.follows(|placement| least_of(placement, &compared)) {
            let (name, sentence) = too_few_images(&compared, &missed);
            (name, EIGHT, sentence)
        } else if evidence.wrong.iter().all(|case| case.got.first() == least(&case.input).first()) {
            (
                "tie-not-followed-up",
                TO_TWELVE,
                "Every answer starts with the right column, and goes wrong later: when two images \
                 start alike, the next entries decide, so compare whole vectors."
                    .into(),
            )
        } else {
            (
                "least-not-kept",
                TO_TWELVE,
                "The answer is an image, but no set of images has it as its least every time: make \
                 all eight, whichever is best so far, and compare each whole vector with that best."
                    .into(),
            )
        };
        Some(Cause::new(name, section, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, _: &Evidence<Self>) -> Option<Cause> {
        stops::on_tiny_input(&stop.fault)
    }
}

fn too_few_images(compared: &[Symmetry], missed: &[Symmetry]) -> (&'static str, String) {
    match (compared, missed) {
        ([only], _) => (
            "one-image-only",
            format!(
                "The answer is always {}, whichever image is least: either no other is made, or \
                 the comparison with the best so far always comes out the same way.",
                only.name()
            ),
        ),
        (_, [Symmetry::Identity]) => (
            "placement-itself-left-out",
            "The placement itself is never chosen, but it is one of the eight and may be the least."
                .into(),
        ),
        _ if compared.len() == 4 && missed.iter().all(|symmetry| symmetry.is_mirror()) => (
            "mirrors-left-out",
            "The answer is the least of the four turns: their mirror images are never compared."
                .into(),
        ),
        _ => (
            "images-left-out",
            format!(
                "The comparison leaves out {}: it needs 0, 1, 2 and 3 turns, each made from the \
                 last, and the mirror image of each.",
                images::names(missed)
            ),
        ),
    }
}

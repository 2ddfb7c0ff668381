//! The task with types: an order can be had only from a `new` that checks it.

use super::{Kind, TYPES};
use kit::{Case, Cause, CompileCase, Evidence, Failure, Judge};

/// Fails the test if a program in `tests/compile` can get round the `new` of this type.
pub fn check_sealed(kind: Kind) {
    let file = |kind: Kind| kind.words().replace(' ', "_");
    let is_untouched = |kind| {
        let case = CompileCase::named(&file(kind));
        case.allows("forged") && case.allows("altered")
    };
    if is_untouched(kind) && Kind::ALL.into_iter().all(is_untouched) {
        Failure::not_started(format!(
            "`{kind:?}` is not sealed yet. The top of src/lib.rs says what that means."
        ))
        .about(TYPES)
        .fail();
    }
    for name in [file(kind), file(kind) + "_rebuilt"] {
        CompileCase::named(&name).check(|label| Some(hole(kind, label)));
    }
}

fn hole(kind: Kind, label: &str) -> Cause {
    let (name, how) = match label {
        "converted" => {
            ("order-converts-from-number", "converts from a number, so a caller can make")
        }
        "default" => ("order-has-default", "has a `Default`, so a caller can make"),
        "changed" => ("order-has-setter", "has a setter, so a caller can alter"),
        "lent" => ("order-has-setter", "lends its number as `&mut`, so a caller can alter"),
        "computed" => ("order-has-arithmetic", "has an operator, so a caller can make or alter"),
        _ => ("order-field-public", "has a field that is `pub`, so a caller can make or alter"),
    };
    Cause::new(name, TYPES, format!("`{kind:?}` {how} an order without going through `new`."))
}

/// Fails the test if `singly_even` takes anything but a `SinglyEven`.
pub fn check_other_kinds_are_refused() {
    CompileCase::named("wrong_kind").check(|_| {
        Some(Cause::new(
            "method-takes-any-order",
            TYPES,
            "`singly_even` takes more than its own kind of order: its parameter must be a \
             `SinglyEven`, and that must be a struct of its own, not another name for a type.",
        ))
    });
}

/// The given `new` and `get` of the three types, which sealing must leave as they were.
pub struct Constructors;

/// What `get` returns after each type's `new`, in the order of `Kind::ALL`.
pub type Admitted = (Option<usize>, Option<usize>, Option<usize>);

fn right(n: usize) -> Admitted {
    Kind::ALL.map(|kind| (Kind::of(n) == Some(kind)).then_some(n)).into()
}

impl Judge for Constructors {
    const FUNCTION: &str = "sealed_types";
    const SECTION: &str = TYPES;
    type Input = usize;
    type Output = Admitted;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == right(case.input)
    }

    fn wanted(&n: &usize, (): &()) -> String {
        Self::show_output(&right(n))
    }

    fn show_call(n: &usize) -> String {
        format!("(Odd::new({n}), DoublyEven::new({n}), SinglyEven::new({n})), and `get` of each")
    }

    fn diagnose(case: &Case<Self>, _: &Evidence<Self>) -> Option<Cause> {
        let (got, wanted): ([_; 3], [_; 3]) = (case.got.into(), right(case.input).into());
        let kind = Kind::ALL[(0..3).find(|&index| got[index] != wanted[index])?];
        let sentence = format!(
            "The `new` or the `get` of `{kind:?}` no longer does what the stub's did, so holding \
             such an order proves nothing."
        );
        Some(Cause::new("given-check-changed", TYPES, sentence))
    }
}

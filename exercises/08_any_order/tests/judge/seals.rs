//! The task with types: an order can be had only from a `new` that checks it.

use super::Kind;
use kit::{Cause, CompileCase, Failure};

/// The programs in `tests/compile`, in the order of `Kind`.
const CASES: [&str; 3] = ["odd", "doubly_even", "singly_even"];

/// Fails the test if a program can get round the `new` of this type.
pub fn check_sealed(kind: Kind) {
    let own = CASES[kind as usize];
    let is_untouched = |name| {
        let case = CompileCase::named(name);
        case.allows("forged") && case.allows("altered")
    };
    if is_untouched(own) && CASES.into_iter().all(is_untouched) {
        let advice =
            format!("`{kind:?}` is not sealed yet. The top of src/lib.rs says what that means.");
        Failure::not_started(advice).about("any-order.html#orders-as-types").fail();
    }
    let hole = |label: &str| match label {
        "converted" => "order-converts-from-number",
        "default" => "order-has-default",
        "changed" | "lent" => "order-has-setter",
        "computed" => "order-has-arithmetic",
        _ => "order-field-public",
    };
    for name in [own, &format!("{own}_rebuilt")] {
        CompileCase::named(name).check(|label| Some(Cause::named(hole(label))));
    }
}

/// Fails the test if `singly_even` takes anything but a `SinglyEven`.
pub fn check_other_kinds_are_refused() {
    CompileCase::named("wrong_kind").check(|_| Some(Cause::named("method-takes-any-order")));
}

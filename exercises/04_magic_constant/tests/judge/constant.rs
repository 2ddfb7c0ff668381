use kit::{Case, Check, Evidence, Rule, StopRule};

/// Up to this order, every step of any formula is exact in any usual type.
const SMALL: u64 = 60;

pub struct MagicConstant;

impl Check for MagicConstant {
    const FUNCTION: &str = "magic_constant";
    const SECTION: &str = "magic-constant.html#deriving-the-constant";
    type Input = u64;
    type Output = u64;

    const RULES: &[Rule<Self>] = &[
        ("first-orders-only", |_, all| first_orders_only(all)),
        ("smallest-orders-set-apart", |_, all| all.wrong_only_when(|case| case.input <= 2)),
        ("rounded-by-floats", |_, all| all.wrong_only_when(|c| c.input > SMALL && is_rounded(c))),
        ("large-orders-cut-off", |_, all| all.wrong_only_when(|case| case.input > SMALL)),
        ("odd-orders-wrong", |_, all| all.wrong_only_when(|case| case.input % 2 == 1)),
        ("even-orders-wrong", |_, all| all.wrong_only_when(|case| case.input % 2 == 0)),
    ];
    const STOP_RULES: &[StopRule<Self>] = &[
        ("first-orders-only", |_, all| first_orders_only(all)),
        ("adds-up-every-number", |stop, _| stop.input > SMALL && stop.fault.endless().is_some()),
        ("step-overflows", |stop, _| {
            stop.input > SMALL && stop.fault.general_cause() == Some("overflow")
        }),
    ];

    fn probes(_: &u64) -> Vec<u64> {
        vec![3, 4, 5, 21, 22, 23, 24]
    }
}

fn first_orders_only(all: &Evidence<MagicConstant>) -> bool {
    let is_right = |n| all.right.iter().any(|case| case.input == n);
    is_right(3) && !(21..=24).any(is_right)
}

/// Whether the answer is very near the right one, and is a number that an `f64` can hold.
fn is_rounded(case: &Case<MagicConstant>) -> bool {
    let is_near = |&wanted: &u64| case.got.abs_diff(wanted) <= wanted >> 20;
    case.got as f64 as u64 == case.got && case.wanted.get().is_some_and(is_near)
}

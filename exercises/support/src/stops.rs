//! Causes that can stop any function. A judge tries its own first, as they can say more.

use kit::{Cause, Fault};

pub const SUBTRACTING: &str = "rust.html#subtracting-from-usize";
pub const OVERFLOW: &str = "rust.html#integer-overflow";
pub const SLICES: &str = "rust.html#slices-and-vectors";
pub const OPTION: &str = "rust.html#option";
pub const NOT_FINISHING: &str = "getting-started.html#when-a-test-does-not-finish";

/// The student's file and line, if the fault is a panic there.
pub fn place(fault: &Fault) -> Option<&(String, u32)> {
    let Fault::Panic(panic) = fault else { return None };
    panic.place.as_ref()
}

/// What the fault alone shows.
pub fn general(fault: &Fault) -> Option<Cause> {
    let (name, section, sentence) = match fault.bad_index() {
        Some((0, 0)) => (
            "index-into-empty",
            SLICES,
            "This line takes the first item of a list that is empty; indexing never makes a `Vec` \
             grow.",
        ),
        Some((index, length)) if index == length => (
            "index-one-past-the-end",
            SLICES,
            "The index is exactly the length, one past the last item: it counts from 1 where \
             indices count from 0, a loop goes one step too far, or the list is too short.",
        ),
        Some((index, _)) if index > usize::MAX / 2 => (
            "negative-index",
            SUBTRACTING,
            "A negative number was used as an index, and became huge on turning into a `usize`.",
        ),
        _ if fault.says("subtract with overflow") => (
            "subtraction-below-zero",
            SUBTRACTING,
            "A subtraction on this line goes below what its type can hold, which for `usize`, \
             `u32` and `u64` is zero.",
        ),
        _ if fault.says("with overflow") => (
            "overflow",
            OVERFLOW,
            "A result on this line does not fit its integer type; convert to a wider type before \
             the arithmetic, not after it.",
        ),
        _ if fault.says("`Option::unwrap()` on a `None` value") => (
            "unwraps-none",
            OPTION,
            "This line unwraps a value that is `None` for this input, a case that needs handling.",
        ),
        _ if fault.says("TryFromIntError") => (
            "conversion-fails",
            OVERFLOW,
            "A number on this line does not fit the type that it is converted to: it is negative, \
             or the type is too narrow for this input.",
        ),
        _ if fault.says("divisor of zero") || fault.says("divide by zero") => (
            "division-by-zero",
            "",
            "This line divides by zero for this input, which needs a case of its own before it.",
        ),
        _ if fault.says("range end index") || fault.says("range start index") => (
            "slice-past-the-end",
            SLICES,
            "This line takes a part of a list that reaches past its end; `a..b` stops just before \
             b, and b may be the length at most.",
        ),
        _ if *fault == Fault::StackOverflow => (
            "endless-recursion",
            NOT_FINISHING,
            "The recursion never reaches a case that returns: check the condition that stops it, \
             and that each call is one step nearer to that.",
        ),
        _ => return None,
    };
    Some(Cause::new(name, section, sentence))
}

/// The same, for an input so small that running out of time or memory can only mean "endless".
pub fn on_tiny_input(fault: &Fault) -> Option<Cause> {
    let (name, sentence) = match fault {
        Fault::Timeout(_) => (
            "endless-loop",
            "This input needs very little work, so a loop is not ending: check that every path \
             through it moves on.",
        ),
        Fault::Memory(_) => (
            "endless-loop",
            "This input needs very little memory, so a loop or a recursion is adding to a list \
             without end.",
        ),
        _ => return general(fault),
    };
    Some(Cause::new(name, NOT_FINISHING, sentence))
}

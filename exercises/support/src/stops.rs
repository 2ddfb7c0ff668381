//! Causes that can stop any function, for a `kit::Judge`. A `kit::Check` gives them by itself.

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
    fault.general_cause().map(Cause::named)
}

/// The same, for an input so small that running out of time or memory can only mean "endless".
pub fn on_tiny_input(fault: &Fault) -> Option<Cause> {
    fault.general_cause().or(fault.endless()).map(Cause::named)
}

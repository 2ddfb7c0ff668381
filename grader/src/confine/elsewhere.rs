//! Takes the place of `linux` on other systems.

use anyhow::{Result, bail};
use grader_core::sandbox::{Cell, Confinement};
use grader_core::toolchain::Toolchain;
use std::convert::Infallible;
use std::ffi::OsString;
use std::path::PathBuf;

const REASON: &str = "  The sandbox needs Linux, on x86-64 or 64-bit ARM.";

pub fn establish(_: &Toolchain, _private: Vec<PathBuf>) -> Result<Box<dyn Confinement>> {
    bail!(REASON)
}

pub fn enter(_: Cell, _command: &[OsString]) -> Result<Infallible> {
    bail!(REASON)
}

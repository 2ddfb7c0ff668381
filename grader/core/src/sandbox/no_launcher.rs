//! Takes the place of `launcher` on systems other than Linux, where only the clock limits a compiler.

use super::{Cell, Compiled, Enter};
use crate::process;
use anyhow::{Result, ensure};
use std::process::{Command, Stdio};
use std::time::Duration;

const DEADLINE: Duration = Duration::from_secs(120);

pub fn launch_if_asked(_enter: Enter) {}

pub fn tethered(command: Command) -> Result<Command> {
    Ok(command)
}

pub fn compile(rustc: Command, _cell: Option<Cell>) -> Result<Compiled> {
    let finished = process::run(rustc, Some(Stdio::null()), DEADLINE)?;
    // The clock cannot tell slow code from a busy machine.
    ensure!(finished.status.is_some(), "the compiler did not finish in {} s", DEADLINE.as_secs());
    Ok(Compiled::Finished(finished))
}

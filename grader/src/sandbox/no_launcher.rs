//! Takes the place of `launcher` on systems other than Linux, where only the clock limits a compiler.

use super::Compiled;
use super::confinement::Cell;
use crate::process;
use anyhow::Result;
use std::process::{Command, Stdio};
use std::time::Duration;

const DEADLINE: Duration = Duration::from_secs(120);

pub fn launch_if_asked() {}

pub fn tethered(command: Command) -> Result<Command> {
    Ok(command)
}

pub fn compile(rustc: Command, _cell: Option<Cell>) -> Result<Compiled> {
    let finished = process::run(rustc, Some(Stdio::null()), DEADLINE)?;
    Ok(match finished.status {
        Some(_) => Compiled::Finished(finished),
        None => {
            Compiled::OverLimit(format!("The compiler was stopped after {} s.", DEADLINE.as_secs()))
        }
    })
}

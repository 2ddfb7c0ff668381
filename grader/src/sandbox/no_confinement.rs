//! Takes the place of `confinement` on other systems, and in the students' build.

use super::Scratch;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::Path;

pub enum Confinement {}

#[derive(Serialize, Deserialize)]
pub enum Cell {}

#[cfg(target_os = "linux")]
impl Cell {
    pub fn run(&self, _command: &[OsString]) -> Result<std::convert::Infallible> {
        match *self {}
    }
}

impl Confinement {
    #[cfg(feature = "instructor")]
    pub fn establish(
        _toolchain: &crate::toolchain::Toolchain,
        _private: Vec<std::path::PathBuf>,
    ) -> Result<Confinement> {
        anyhow::bail!("  The sandbox needs Linux, on x86-64 or 64-bit ARM.")
    }

    pub fn name(&self) -> &'static str {
        match *self {}
    }

    pub fn scratch(&self) -> Result<Scratch> {
        match *self {}
    }

    pub fn for_compiler(&self, _: &Scratch) -> Result<Cell> {
        match *self {}
    }

    pub fn worker_command(&self, _: &Path, _: &Scratch, _: u16) -> Result<Vec<OsString>> {
        match *self {}
    }
}

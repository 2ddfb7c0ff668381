//! The few values that the tests need from `exercise.toml`.
//!
//! A TOML crate would multiply the time of a student's first `cargo test`, so they are looked up
//! by name. The grader reads the file properly, and refuses to work if it finds other values.

use crate::runner::Size;
use crate::worker::Limits;
use std::time::Duration;

pub struct Settings(pub &'static str);

impl Settings {
    pub fn chapter(&self) -> &'static str {
        self.value("chapter").unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Option<u64> {
        self.value(key)?.replace('_', "").parse().ok()
    }

    pub fn limits(&self, size: Size) -> Result<Limits, String> {
        let number = |key| self.number(key).ok_or(format!("exercise.toml has no number for {key}"));
        let milliseconds = number(match size {
            Size::Small | Size::Edge => "small_ms",
            Size::Large => "large_ms",
            Size::Pruning => "pruning_ms",
        })?;
        Ok(Limits { cpu: Duration::from_millis(milliseconds), memory_mb: number("memory_mb")? })
    }

    fn value(&self, key: &str) -> Option<&'static str> {
        self.0.trim_start_matches('\u{feff}').lines().find_map(|line| {
            let (name, value) = line.split('#').next()?.split_once('=')?;
            (name.trim() == key).then(|| value.trim().trim_matches(['"', '\'']))
        })
    }
}

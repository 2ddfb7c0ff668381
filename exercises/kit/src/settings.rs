//! The few values that the tests need from `exercise.toml`.
//!
//! A TOML crate would multiply the time of a student's first `cargo test`, so they are looked up
//! by name. The grader reads the file properly, and refuses to work if it finds other values.

use crate::runner::Size;
use crate::watchdog::Limits;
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
        let cpu = self.time(match size {
            Size::Small | Size::Edge => "small_ms",
            Size::Large => "large_ms",
            Size::Pruning => "pruning_ms",
        })?;
        Ok(Limits {
            cpu,
            waiting: Duration::from_secs(5) + cpu * 10,
            overtime: self.time("small_ms")? * 2,
            memory_mb: self.required("memory_mb")?,
        })
    }

    /// For a test that is likely to hang: enough for a plain solution on small inputs.
    pub fn brief_limits(&self) -> Result<Limits, String> {
        let small = self.limits(Size::Small)?;
        Ok(Limits { cpu: small.cpu / 5, waiting: small.cpu * 2, overtime: Duration::ZERO, ..small })
    }

    fn time(&self, key: &str) -> Result<Duration, String> {
        self.required(key).map(Duration::from_millis)
    }

    fn required(&self, key: &str) -> Result<u64, String> {
        self.number(key).ok_or(format!("exercise.toml has no number for {key}"))
    }

    fn value(&self, key: &str) -> Option<&'static str> {
        self.0.trim_start_matches('\u{feff}').lines().find_map(|line| {
            let (name, value) = line.split('#').next()?.split_once('=')?;
            (name.trim() == key).then(|| value.trim().trim_matches(['"', '\'']))
        })
    }
}

//! Renderings of a report.

pub mod tests;

//! Renderings of a report.

pub mod class;
pub mod feedback;
pub mod grades;
pub mod html;
pub mod json;
mod needs;
mod statistics;
pub mod steps;
pub mod words;

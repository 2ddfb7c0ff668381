//! Renderings of a report.

mod book;
pub mod class;
pub mod feedback;
pub mod grades;
pub mod html;
pub mod json;
mod mistakes;
mod needs;
mod queue;
mod statistics;
pub mod steps;
pub mod words;

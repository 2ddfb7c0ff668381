//! Renderings of a report.

#[cfg(feature = "instructor")]
pub mod class;
#[cfg(feature = "instructor")]
pub mod feedback;
#[cfg(feature = "instructor")]
pub mod grades;
#[cfg(feature = "instructor")]
pub mod html;
#[cfg(feature = "instructor")]
pub mod json;
pub mod progress;
#[cfg(feature = "instructor")]
mod statistics;
pub mod tests;
#[cfg(feature = "instructor")]
mod words;

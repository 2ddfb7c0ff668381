//! One module for each command.

#[cfg(feature = "instructor")]
pub mod grade;
#[cfg(feature = "instructor")]
pub mod verify;

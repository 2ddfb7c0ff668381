//! One module for each command.

#[cfg(feature = "instructor")]
pub mod autograde;
pub mod check;
#[cfg(feature = "instructor")]
pub mod grade;
#[cfg(feature = "instructor")]
pub mod gradescope;
#[cfg(feature = "instructor")]
pub mod handout;
pub mod hint;
pub mod pack;
#[cfg(feature = "instructor")]
pub mod record;
pub mod reset;
#[cfg(feature = "instructor")]
pub mod verify;
pub mod watch;

use std::io::{self, Write};

/// Prints a command's whole report. A reader that stops early, as `head` does, must not turn the
/// command's exit code into a success.
fn print(text: &str) -> io::Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

//! The command line.

use crate::commands;
use crate::course::Course;
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXIT_CODES: &str = "\
Exit codes:
  0  done; for `grade`, whatever the marks
  1  `check` or `verify` found something to fix
  2  the command could not do its work";

/// Checks and grades the course's exercises
#[derive(Parser)]
#[command(name = "grader", version, after_help = EXIT_CODES)]
pub struct Cli {
    /// The course's folder [default: found from the current folder upwards]
    #[arg(long, global = true, value_name = "DIR")]
    course: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Grade one submission or a class
    #[cfg(feature = "instructor")]
    Grade(commands::grade::Arguments),
    /// Prove that the course's solutions, stubs, tests and catalogues agree
    #[cfg(feature = "instructor")]
    Verify(commands::verify::Arguments),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self) -> Result<ExitCode> {
        let course = || Course::find(self.course.as_deref().unwrap_or(".".as_ref()));
        match self.command {
            #[cfg(feature = "instructor")]
            Command::Grade(arguments) => commands::grade::run(&course()?, &arguments),
            #[cfg(feature = "instructor")]
            Command::Verify(arguments) => commands::verify::run(&course()?, &arguments),
            Command::Completions { shell } => {
                // The generator panics if its output is closed, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "grader", &mut script);
                io::stdout().write_all(&script)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

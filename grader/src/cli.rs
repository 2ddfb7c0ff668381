//! The command line.

use crate::commands;
use crate::course::Course;
use crate::student::PROGRAM;
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const EXIT_CODES: &str = "\
Exit codes:
  0  done; for `grade`, whatever the marks
  1  `check`, `pack` or `verify` found something to fix
  2  the command could not do its work

Colour is off in a pipe, and when NO_COLOR is set.";

/// The end of a command's help: for each example, its arguments and what it does.
fn examples(examples: &[(&str, &str)]) -> String {
    let width = examples.iter().map(|(arguments, _)| arguments.len()).max().unwrap_or_default();
    let line = |(arguments, effect): &(_, _)| format!("  {PROGRAM} {arguments:width$}  {effect}\n");
    format!("Examples:\n{}\n{EXIT_CODES}", examples.iter().map(line).collect::<String>())
}

/// Checks and grades the course's exercises
#[derive(Parser)]
#[command(name = "grader", bin_name = PROGRAM, version, after_help = EXIT_CODES)]
pub struct Cli {
    /// The course's folder [default: found from the current folder upwards]
    #[arg(long, global = true, value_name = "DIR")]
    course: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show your progress and the first thing to fix
    #[command(after_help = examples(&[
        ("check", "the whole course"),
        ("check 2", "one exercise, by its number"),
    ]))]
    Check {
        /// One exercise, by number or name [default: all that are set]
        exercise: Option<String>,
    },
    /// Check again at every save, and move on when an exercise passes
    #[command(after_help = examples(&[("watch", "then h gives a hint, l lists, and q quits")]))]
    Watch,
    /// Give the next hint for the function that is failing
    #[command(after_help = examples(&[
        ("hint", "for the exercise that you are working on"),
        ("hint 2", "for exercise 2; ask again for a more telling one"),
    ]))]
    Hint {
        /// An exercise, by number or name [default: the one that `check` points to]
        exercise: Option<String>,
    },
    /// Bring back an exercise's stub, and keep your work in .backups
    #[command(after_help = examples(&[
        ("reset 2", "start exercise 2 again"),
        ("reset 2 --undo", "get your work back"),
        ("reset --given", "restore tests and settings, and keep your code"),
    ]))]
    Reset(commands::reset::Arguments),
    /// Write the zip to hand in, and say what is unfinished
    #[command(after_help = examples(&[
        ("pack", "write submission.zip in the course's folder"),
        ("pack ana.zip", "write it here, under another name"),
    ]))]
    Pack {
        /// The zip to write; only one that `pack` wrote is replaced [default: submission.zip]
        file: Option<PathBuf>,
    },
    /// Write the students' repository: stubs, visible tests, their commands and the book
    #[cfg(feature = "instructor")]
    #[command(after_help = examples(&[("handout ../for-students", "then share that folder")]))]
    Handout {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Grade one submission or a class
    #[cfg(feature = "instructor")]
    #[command(after_help = examples(&[
        ("grade ana.zip", "one student's marks and feedback"),
        ("grade download.zip --out results", "a class, with reports in results/"),
    ]))]
    Grade(commands::grade::Arguments),
    /// Write the zip with which Gradescope grades each submission
    #[cfg(feature = "instructor")]
    #[command(after_help = examples(&[
        ("gradescope", "write autograder.zip in the course's folder"),
        ("gradescope week2.zip --minutes 20", "for an assignment with a longer timeout"),
    ]))]
    Gradescope(commands::gradescope::Arguments),
    /// Grade one upload in Gradescope's format; the autograder's scripts call this
    #[cfg(feature = "instructor")]
    #[command(hide = true)]
    Autograde(commands::autograde::Arguments),
    /// Write down the solutions' answers and the known mistakes', which the tests compare with
    #[cfg(feature = "instructor")]
    #[command(after_help = examples(&[("record 2", "after a change to its tests or catalogue")]))]
    Record {
        /// One exercise, by number or name [default: all that are set]
        exercise: Option<String>,
    },
    /// Prove that the course's solutions, stubs, tests and catalogues agree
    #[cfg(feature = "instructor")]
    #[command(after_help = examples(&[("verify", "every exercise"), ("verify 2", "one of them")]))]
    Verify(commands::verify::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = examples(&[
        ("completions bash > grader.bash", "then `source grader.bash`"),
    ]))]
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self) -> Result<ExitCode> {
        let course = || Course::find(self.course.as_deref().unwrap_or(".".as_ref()));
        match self.command {
            Command::Check { exercise } => commands::check::run(&course()?, exercise.as_deref()),
            Command::Watch => commands::watch::run(&course()?),
            Command::Hint { exercise } => commands::hint::run(&course()?, exercise.as_deref()),
            Command::Reset(arguments) => commands::reset::run(&course()?, &arguments),
            Command::Pack { file } => commands::pack::run(&course()?, file.as_deref()),
            #[cfg(feature = "instructor")]
            Command::Handout { folder } => commands::handout::run(&course()?, &folder),
            #[cfg(feature = "instructor")]
            Command::Grade(arguments) => commands::grade::run(&course()?, &arguments),
            #[cfg(feature = "instructor")]
            Command::Gradescope(arguments) => commands::gradescope::run(&course()?, &arguments),
            #[cfg(feature = "instructor")]
            Command::Autograde(arguments) => commands::autograde::run(&course()?, &arguments),
            #[cfg(feature = "instructor")]
            Command::Verify(arguments) => commands::verify::run(&course()?, &arguments),
            #[cfg(feature = "instructor")]
            Command::Record { exercise } => commands::record::run(&course()?, exercise.as_deref()),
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

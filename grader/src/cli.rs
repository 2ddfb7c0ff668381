//! The instructor's command line.

use crate::course::Course;
use crate::{commands, confine};
use anyhow::Result;
use clap::{Args, Subcommand};
use grader_core::cli::{self, Commands, StudentCommand, examples};
use std::path::PathBuf;
use std::process::ExitCode;

pub fn main() -> ExitCode {
    cli::main::<Command>(confine::enter)
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Student(StudentCommand),
    /// Write the students' repository: stubs, visible tests, their commands and the book
    #[command(after_help = examples(&[("handout ../for-students", "then share that folder")]))]
    Handout {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        choice: Choice,
    },
    /// Grade one submission or a class
    #[command(after_help = examples(&[
        ("grade ana.zip", "one student's marks and feedback"),
        ("grade download.zip --out results", "a class, with reports in results/"),
        ("grade week2.zip --assignment week2", "one of the course's assignments"),
    ]))]
    Grade {
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        arguments: Box<commands::grade::Arguments>,
    },
    /// Write the zip with which Gradescope grades each submission
    #[command(after_help = examples(&[
        ("gradescope", "write autograder.zip in the course's folder"),
        ("gradescope week2.zip --minutes 20", "for an assignment with a longer timeout"),
    ]))]
    Gradescope {
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        arguments: commands::gradescope::Arguments,
    },
    /// Grade one upload in Gradescope's format; the autograder's scripts call this
    #[command(hide = true)]
    Autograde(commands::autograde::Arguments),
    /// Add an exercise: a small, whole example for you to rewrite
    #[command(after_help = examples(&[
        ("new knights_tour", "with the next free number"),
        ("new 12_knights_tour", "with that number"),
    ]))]
    New {
        /// The name of its crate, with or without a number in front
        name: String,
    },
    /// Write down the solutions' answers and the known mistakes', which the tests compare with
    #[command(after_help = examples(&[("record 2", "after a change to its tests or catalogue")]))]
    Record {
        /// One exercise, by number or name [default: all that are set]
        exercise: Option<String>,
    },
    /// Prove that the course's solutions, stubs, tests and catalogues agree
    #[command(after_help = examples(&[("verify", "every exercise"), ("verify 2", "one of them")]))]
    Verify(commands::verify::Arguments),
}

#[derive(Args)]
struct Choice {
    /// An [[assignment]] of course.toml; it must be named if there are several
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
}

impl Commands for Command {
    fn narrow(&self, course: Course) -> Result<Course> {
        match self {
            Command::Student(command) => command.narrow(course),
            Command::Handout { choice, .. }
            | Command::Grade { choice, .. }
            | Command::Gradescope { choice, .. } => {
                course.for_assignment(choice.assignment.as_deref())
            }
            // The autograder's copy of the course has one assignment at most.
            Command::Autograde(_) => course.for_assignment(None),
            _ => Ok(course),
        }
    }

    fn run(self, course: &Course) -> Result<ExitCode> {
        match self {
            Command::Student(command) => command.run(course),
            Command::Handout { folder, .. } => commands::handout::run(course, &folder),
            Command::Grade { arguments, .. } => commands::grade::run(course, &arguments),
            Command::Gradescope { arguments, .. } => commands::gradescope::run(course, &arguments),
            Command::Autograde(arguments) => commands::autograde::run(course, &arguments),
            Command::New { name } => commands::new::run(course, &name),
            Command::Verify(arguments) => commands::verify::run(course, &arguments),
            Command::Record { exercise } => commands::record::run(course, exercise.as_deref()),
        }
    }
}

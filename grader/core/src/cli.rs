//! The command line. The instructor's grader adds its own commands to these.

use crate::commands;
use crate::course::Course;
use crate::sandbox::{self, Enter};
use crate::student::PROGRAM;
use crate::text::harmless;
use anyhow::{Result, bail};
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
pub fn examples(examples: &[(&str, &str)]) -> String {
    let width = examples.iter().map(|(arguments, _)| arguments.len()).max().unwrap_or_default();
    let line = |(arguments, effect): &(_, _)| format!("  {PROGRAM} {arguments:width$}  {effect}\n");
    format!("Examples:\n{}\n{EXIT_CODES}", examples.iter().map(line).collect::<String>())
}

/// Commands that work on a course.
pub trait Commands: Subcommand {
    /// The part of the course that the command works on.
    fn narrow(&self, course: Course) -> Result<Course>;
    fn run(self, course: &Course) -> Result<ExitCode>;
}

/// Checks and grades the course's exercises
#[derive(Parser)]
#[command(name = "grader", bin_name = PROGRAM.to_string(), version, after_help = EXIT_CODES)]
struct Cli<C: Commands> {
    /// The course's folder [default: found from the current folder upwards]
    #[arg(long, global = true, value_name = "DIR")]
    course: Option<PathBuf>,

    #[command(subcommand)]
    command: AnyCommand<C>,
}

#[derive(Subcommand)]
enum AnyCommand<C: Commands> {
    #[command(flatten)]
    OnCourse(C),
    /// Take in corrections or new exercises; the files that you have edited stay as they are
    #[command(after_help = examples(&[
        ("update ../week2.zip", "add its exercises, and take its tests, book and tools"),
        ("update . --course ../mine", "the same, from the new handout's folder"),
        ("update", "finish an update that was interrupted"),
    ]))]
    Update {
        /// A folder or a zip, of up to 20,000 files and 200 MB
        new_handout: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    #[command(after_help = examples(&[
        ("completions bash > grader.bash", "then `source grader.bash`"),
    ]))]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum StudentCommand {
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
        ("hint 2", "for exercise 2; ask again for a more detailed one"),
    ]))]
    Hint {
        /// An exercise, by number or name [default: the one that `check` points to]
        exercise: Option<String>,
    },
    /// Play your own code's run in a browser, and mark its first wrong step
    #[command(after_help = examples(&[
        ("show", "the first input that goes wrong"),
        ("show 2 6", "exercise 2, on the input 6"),
    ]))]
    Show(commands::show::Arguments),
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
        ("pack --assignment week2", "only that assignment's exercises"),
    ]))]
    Pack {
        /// The zip to write; only one that `pack` wrote is replaced [default: submission.zip]
        file: Option<PathBuf>,
        /// Pack only this assignment's exercises [default: all the exercises]
        #[arg(long, value_name = "NAME")]
        assignment: Option<String>,
    },
}

impl Commands for StudentCommand {
    fn narrow(&self, course: Course) -> Result<Course> {
        match self {
            Self::Pack { assignment: Some(name), .. } => course.for_assignment(Some(name)),
            _ => Ok(course),
        }
    }

    fn run(self, course: &Course) -> Result<ExitCode> {
        match self {
            Self::Check { exercise } => commands::check::run(course, exercise.as_deref()),
            Self::Watch => commands::watch::run(course),
            Self::Hint { exercise } => commands::hint::run(course, exercise.as_deref()),
            Self::Show(arguments) => commands::show::run(course, &arguments),
            Self::Reset(arguments) => commands::reset::run(course, &arguments),
            Self::Pack { file, .. } => commands::pack::run(course, file.as_deref()),
        }
    }
}

/// The `main` of the students' grader.
pub fn for_students() -> ExitCode {
    PROGRAM.0.get_or_init(|| "cargo grader");
    main::<StudentCommand>(|_, _| bail!("this grader confines nothing"))
}

pub fn main<C: Commands>(enter: Enter) -> ExitCode {
    sandbox::launch_if_asked(enter);
    match run(Cli::<C>::parse()) {
        Ok(code) => code,
        // The reader, such as `head`, has seen all that it wants.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let lines: Vec<_> = format!("{error:#}").lines().map(harmless).collect();
            eprintln!("error: {}", lines.join("\n"));
            ExitCode::from(2)
        }
    }
}

fn run<C: Commands>(cli: Cli<C>) -> Result<ExitCode> {
    let start = cli.course.as_deref().unwrap_or(".".as_ref());
    match cli.command {
        AnyCommand::OnCourse(command) => {
            let course = Course::find(start)?;
            let course = command.narrow(course)?;
            command.run(&course)
        }
        AnyCommand::Update { new_handout } => commands::update::run(start, new_handout.as_deref()),
        AnyCommand::Completions { shell } => {
            // The generator panics if its output is closed, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::<C>::command(), "grader", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let of_json = || error.downcast_ref::<serde_json::Error>()?.io_error_kind();
    kind.or_else(of_json) == Some(io::ErrorKind::BrokenPipe)
}

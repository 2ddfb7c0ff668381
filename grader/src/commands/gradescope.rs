//! `grader gradescope`

use crate::course::Course;
use crate::gradescope::autograder;
use crate::mark::Mark;
use crate::text::{count, harmless, print};
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Arguments {
    /// The zip to write; only one that this command wrote is replaced [default: autograder.zip]
    file: Option<PathBuf>,
    /// The timeout that the assignment has in Gradescope
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=40))]
    minutes: u16,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<ExitCode> {
    let path = arguments.file.clone().unwrap_or(course.root.join("autograder.zip"));
    autograder::write(course, &path, arguments.minutes)?;

    let names: Vec<_> = course.exercises.iter().map(|exercise| exercise.name.as_str()).collect();
    let of = course.assignment.as_ref().map(|one| format!(" of {}", one.name)).unwrap_or_default();
    print(&format!(
        "Wrote {}\nIt grades {}{of}: {}\n\
         Upload it to a programming assignment with {} autograder points and a timeout of {}.\n\
         It holds the solutions and the hidden tests, so keep it from students.\n",
        harmless(&path.to_string_lossy()),
        count(names.len(), "exercise"),
        names.join(", "),
        Mark::maximum(course),
        count(arguments.minutes.into(), "minute"),
    ))?;
    Ok(ExitCode::SUCCESS)
}

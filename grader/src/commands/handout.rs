//! `grader handout`

use crate::course::Course;
use crate::course::version::Version;
use crate::handout;
use crate::text::{count, harmless, print};
use anyhow::Result;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub fn run(course: &Course, folder: &Path) -> Result<ExitCode> {
    let parts = handout::write(course, folder, |step| _ = writeln!(io::stderr(), "{step}"))?;

    let names: Vec<_> = course.exercises.iter().map(|exercise| exercise.name.as_str()).collect();
    let of = course.assignment.as_ref().map(|one| format!(" of {}", one.name)).unwrap_or_default();
    let mut text = format!(
        "Wrote the students' repository to {}\nIt has {}{of}: {}\n",
        harmless(&folder.to_string_lossy()),
        count(names.len(), "exercise"),
        names.join(", ")
    );
    text.extend(Version::read(folder).map(|it| format!("Its version is {}.\n", it.version)));
    if !parts.grader {
        text += "It has no `cargo grader` commands, as this copy of the course has no grader/.\n";
    }
    if !parts.book {
        text += "It has no book, as this copy of the course has no book/ to build.\n";
    }
    print(&(text + "Zip that folder, or make it a git repository of its own.\n"))?;
    Ok(ExitCode::SUCCESS)
}

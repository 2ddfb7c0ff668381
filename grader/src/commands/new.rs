//! `grader new`

use crate::course::Course;
use crate::new_exercise::{self, Name};
use crate::text::print;
use anyhow::Result;
use std::process::ExitCode;

pub fn run(course: &Course, name: &str) -> Result<ExitCode> {
    let name = Name::choose(course, name)?;
    let changed = new_exercise::write(course, &name)?;

    let (folder, number) = (name.folder(), name.number);
    let mut text = format!("Wrote exercises/{folder} and solutions/{folder}.\n");
    if !changed.is_empty() {
        text += &format!("Added it to {}.\n", changed.join(", "));
    }
    text += "\nIt is a whole example, about a knight's moves. To make it your own, edit:\n";
    let mut steps = vec![
        (format!("exercises/{folder}/src/lib.rs"), "the stub"),
        (format!("solutions/{folder}/src/lib.rs"), "the solution"),
        (format!("exercises/{folder}/tests/api/mod.rs"), "the list of graded functions"),
        (format!("exercises/{folder}/tests/judge/mod.rs"), "pictures and rules"),
        (format!("exercises/{folder}/tests/visible.rs"), "the tests that students run"),
        (format!("solutions/{folder}/tests/hidden.rs"), "the hidden tests"),
        (format!("exercises/{folder}/exercise.toml"), "title, points and hints"),
        (format!("solutions/{folder}/catalogue/mistakes.toml"), "known mistakes"),
        (format!("exercises/{folder}/causes.toml"), "a sentence for each"),
    ];
    if course.root.join(name.chapter()).is_file() {
        steps.push((name.chapter(), "the chapter"));
    }
    let width = steps.iter().map(|(file, _)| file.len()).max().unwrap_or_default();
    for (file, what) in steps {
        text += &format!("  {file:width$}  {what}\n");
    }
    print(&format!("{text}\nThen run `grader record {number}` and `grader verify {number}`.\n"))?;
    Ok(ExitCode::SUCCESS)
}

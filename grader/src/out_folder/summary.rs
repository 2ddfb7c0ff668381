//! Tells what a run changed in the out folder, and what the instructor finds there.

use super::{Change, Written};
use crate::report::Report;
use crate::text::{count, harmless};
use crate::views::words;
use grader_core::failures::BOLD;
use std::io::{self, Write};

pub fn print(out: &mut dyn Write, report: &Report, written: &Written) -> io::Result<()> {
    match written.changes.as_deref() {
        None => {}
        Some([]) => writeln!(out, "\nNo mark changed since the last run.")?,
        Some(changes) => {
            writeln!(out, "\n{BOLD}Changed since the last run{BOLD:#}")?;
            for Change { id, before, after } in changes {
                let [before, after] = [before, after].map(|score| {
                    score.map_or("no submission".to_owned(), |(mark, max)| words::out_of(mark, max))
                });
                writeln!(out, "  {}: {before} -> {after}", harmless(id))?;
            }
        }
    }

    writeln!(out, "\n{BOLD}Written to {}{BOLD:#}", written.folder.display())?;
    for &name in &written.names {
        let purpose = match (name, &report.gradebook) {
            (super::HTML, _) => "the class, and what to teach again".to_owned(),
            (super::GRADES, _) => "the marks, for a spreadsheet".to_owned(),
            (super::RESULTS, _) => "every test, for scripts".to_owned(),
            (super::GRADEBOOK, Some(gradebook)) => {
                let column = harmless(&gradebook.column);
                let marks = count(gradebook.filled - gradebook.unchanged, "mark");
                let unchanged = match gradebook.unchanged {
                    0 => String::new(),
                    number => format!("; the gradebook has {number} more already"),
                };
                format!("to upload, with {marks} under \"{column}\"{unchanged}")
            }
            (super::CANVAS_ZIP, _) => "for \"Re-Upload Submissions\"".to_owned(),
            _ => "to upload as feedback files".to_owned(),
        };
        writeln!(out, "  {name:22}{purpose}")?;
    }
    writeln!(out, "  {:22}one file for each student", format!("{}/", super::FEEDBACK))?;
    if written.has_sources {
        writeln!(out, "  {:22}for JPlag, Dolos or MOSS", format!("{}/", super::SOURCES))?;
    }
    if let Some(platform) = written.lacks_gradebook {
        writeln!(out, "For marks and feedback to upload to {platform:?}, add --gradebook FILE.")?;
    }
    for path in &written.set_aside {
        writeln!(out, "A file that you had changed is now {}", path.display())?;
    }
    Ok(())
}

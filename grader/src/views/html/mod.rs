//! `report.html`: one file that needs no network.
//!
//! The page comes first. Feedback and sources follow as data that the browser does not lay out,
//! and the script reads one student's share when they are opened, so a large class opens at once.

mod details;
mod failure;
mod grid;
mod overview;
mod page;
mod stops;

use crate::course::Course;
use crate::report::Report;
use crate::submission::Submission;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, PreEscaped, html};
use sha2::{Digest, Sha256};
use std::io::Write;

const STYLE: &str = concat!(
    include_str!("style/overview.css"),
    include_str!("style/viewer.css"),
    include_str!("style/print.css"),
);
/// Each comes after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("script/page.js"),
    include_str!("script/search.js"),
    include_str!("script/listing.js"),
    include_str!("script/entry.js"),
    include_str!("script/student.js"),
    include_str!("script/copies.js"),
    include_str!("script/tour.js"),
    include_str!("script/grid.js"),
    include_str!("script/main.js"),
];

/// The modules as one script. A real module would not start until all the data has been read.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let lines = lines.filter(|line| !line.starts_with("import "));
    let lines: Vec<_> = lines.map(|line| line.trim_start_matches("export ")).collect();
    // In a strict block, a name that two modules declare is an error.
    format!("\"use strict\";\n{{\n{}\n}}", lines.join("\n"))
}

pub fn write(
    out: &mut impl Write,
    course: &Course,
    report: &Report,
    submissions: &[Submission],
) -> Result<()> {
    // A browser hashes the text after it has turned Windows' line ends into its own.
    let (style, script) = (STYLE.replace('\r', ""), script());
    // Should a student's text ever become markup, the browser still runs and fetches nothing.
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    let policy = format!(
        "default-src 'none'; base-uri 'none'; form-action 'none'; \
         style-src 'sha256-{}'; script-src 'sha256-{}'",
        hash(&style),
        hash(&script)
    );
    let start = html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(policy);
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (super::words::title(course)) ": results" }
            style { (PreEscaped(style)) }
        }
        (PreEscaped("<body>"))
        (page::body(course, report))
        script { (PreEscaped(script)) }
    };
    writeln!(out, "{}", start.into_string())?;
    details::write(out, course, report, submissions)?;
    Ok(writeln!(out, "</body></html>")?)
}

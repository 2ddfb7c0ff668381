//! `report.html`: one file that needs no network.
//!
//! The page comes first. Feedback and sources follow as data that the browser does not lay out,
//! and the script reads one student's share when they are opened, so a large class opens at once.

mod details;
mod page;

use crate::course::Course;
use crate::report::Report;
use crate::submission::Submission;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, PreEscaped, html};
use sha2::{Digest, Sha256};
use std::io::Write;

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");

pub fn write(
    out: &mut impl Write,
    course: &Course,
    report: &Report,
    submissions: &[Submission],
) -> Result<()> {
    // Should a student's text ever become markup, the browser still runs and fetches nothing.
    let [style, script] = [STYLE, SCRIPT].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
    let policy = format!(
        "default-src 'none'; base-uri 'none'; form-action 'none'; \
         style-src 'sha256-{style}'; script-src 'sha256-{script}'"
    );
    let start = html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(policy);
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (super::words::title(course)) ": results" }
            style { (PreEscaped(STYLE)) }
        }
        (PreEscaped("<body>"))
        (page::body(course, report))
        script { (PreEscaped(SCRIPT)) }
    };
    writeln!(out, "{}", start.into_string())?;
    details::write(out, report, submissions)?;
    Ok(writeln!(out, "</body></html>")?)
}

//! The zips in which the platforms take a whole class's feedback.

use super::names;
use crate::course::Course;
use crate::gradebook::{Feedback, Files};
use crate::report::Attachment;
use crate::views;
use anyhow::Result;
use std::io::{Cursor, Seek, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

/// For "Upload multiple feedback files in a zip".
pub fn moodle(out: impl Write + Seek, course: &Course, files: &Files) -> Result<()> {
    let mut zip = ZipWriter::new(out);
    for (number, feedback) in files {
        let student = &feedback.submission.student;
        let name = one_piece(student.name.as_deref().unwrap_or(&student.id));
        let path = format!("{name}_{number}_assignsubmission_file_/feedback.txt");
        add(&mut zip, &path, &text(course, feedback))?;
    }
    zip.finish()?;
    Ok(())
}

/// For "Re-Upload Submissions". Canvas shows each file under the name of the upload that it
/// answers, so the answer to a zip has to be a zip.
pub fn canvas(out: impl Write + Seek, course: &Course, files: &Files) -> Result<()> {
    let mut zip = ZipWriter::new(out);
    for feedback in files.values() {
        let attachment = &feedback.submission.student.attachment;
        let Some(Attachment { number, name, user, is_zip }) = attachment else { continue };
        let mut name = one_piece(name);
        // Canvas would take such a name for the user's number, or for anonymous grading.
        if name == "anon" || name.chars().all(|c| c.is_ascii_digit()) {
            name.insert_str(0, "group-");
        }
        let (mut content, mut ending) = (text(course, feedback), "txt");
        if *is_zip {
            let mut inner = ZipWriter::new(Cursor::new(Vec::new()));
            add(&mut inner, "feedback.txt", &content)?;
            (content, ending) = (inner.finish()?.into_inner(), "zip");
        }
        add(&mut zip, &format!("{name}_{user}_{number}_feedback.{ending}"), &content)?;
    }
    zip.finish()?;
    Ok(())
}

fn text(course: &Course, feedback: &Feedback) -> Vec<u8> {
    views::feedback::plain(course, &feedback.submission, feedback.stated).into_bytes()
}

/// Both platforms split an entry's name at underscores.
fn one_piece(name: &str) -> String {
    names::plain(name).replace('_', "-")
}

fn add(zip: &mut ZipWriter<impl Write + Seek>, path: &str, content: &[u8]) -> Result<()> {
    zip.start_file(path, SimpleFileOptions::default())?;
    Ok(zip.write_all(content)?)
}

//! `grader record`

use crate::assess::Assessor;
use crate::course::Course;
use crate::engine::{Engine, Scope};
use crate::text::print;
use crate::verify::records::{self, Record};
use crate::{progress, verify};
use anyhow::Result;
use std::process::ExitCode;

pub fn run(course: &Course, name: Option<&str>) -> Result<ExitCode> {
    let exercises = match name {
        Some(name) => vec![course.exercise(name)?],
        None => course.exercises.iter().collect(),
    };
    let spinner = progress::spinner("Building the course's tests, which is slow only once");
    let mut engine = Engine::new(course, Scope::All)?;
    let mut text = String::new();
    let mut write = |records: &[Record]| -> Result<()> {
        for record in records.iter().filter(|record| !record.is_current()) {
            record.write()?;
            text += &format!("Updated {}\n", record.path.strip_prefix(&course.root)?.display());
        }
        Ok(())
    };
    engine.prepare(&exercises)?;
    for exercise in exercises {
        spinner.set_message(format!("Recording {}", exercise.name));
        write(&records::answers(&engine, exercise)?.0)?;
        // The mistakes are judged by the answers that have just been written.
        engine.prepare(&[exercise])?;
        let claims = verify::claims(course, exercise)?;
        let assessor = Assessor::new(&engine, &[exercise])?;
        let graded = verify::grade(&assessor, exercise, &claims, || {})?;
        write(&records::mistakes(&assessor, exercise, &graded))?;
    }
    drop(spinner);
    print(if text.is_empty() { "Every record is up to date.\n" } else { &text })?;
    Ok(ExitCode::SUCCESS)
}

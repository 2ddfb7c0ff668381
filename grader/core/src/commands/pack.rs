//! `grader pack`

use crate::course::Course;
use crate::course::version::{self, Version};
use crate::failures::BOLD;
use crate::src_folder::SrcFolder;
use crate::student::{Checker, Progress, Stage, overview};
use crate::text::{count, harmless, print};
use crate::{files, names};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::ExitCode;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const DEFAULT_NAME: &str = "submission.zip";
/// The zip's comment, by which a later run knows that it may replace the file.
const MARK: &str = "Written by grader pack";

pub fn run(course: &Course, file: Option<&Path>) -> Result<ExitCode> {
    let path = file.map_or(course.root.join(DEFAULT_NAME), Path::to_owned);
    ensure!(
        files::is_free_for_zip(&path, MARK),
        "{} exists, and `pack` did not write it. Move it away, or name another file",
        path.display()
    );
    let mut checker = Checker::new(course)?;
    let all = checker.check_course()?;
    let parcels: Vec<_> = all.iter().map(Parcel::of).collect();
    // Whatever is wrong, the zip is written: the other exercises still earn their points.
    files::write_whole(&path, |file| write_zip(file, &parcels, Version::read(&course.root)))?;

    let mut text = overview::table(&all, None);
    let at = |stage| all.iter().filter(move |progress| progress.stage() == stage);
    for progress in &all {
        let detail = match progress.stage() {
            Stage::Blocked => overview::first_thing(progress),
            _ => overview::functions(progress),
        };
        // A changed file that all the exercises share is told of once.
        if progress.obstacles.is_empty() || !text.contains(&detail) {
            text += &format!("\n{BOLD}{}{BOLD:#}\n{detail}", progress.exercise.name);
        }
    }
    if all.iter().any(|progress| !progress.points.is_empty()) {
        text += "\nThe points are the most that a function can earn. Its hidden tests count too.\n";
    }
    text.extend(parcels.iter().flat_map(|parcel| &parcel.notes).map(|note| format!("\n{note}\n")));
    if let Some(caveat) = checker.caveat() {
        text += &format!("\n{caveat}\n");
    }
    let blocked: Vec<_> = at(Stage::Blocked).map(|s| s.exercise.name.as_str()).collect();
    let verdict = match all.len() - at(Stage::Done).count() {
        _ if !blocked.is_empty() => {
            format!("As it is, {} may score 0. Fix that, and pack again.", blocked.join(", "))
        }
        0 => "It is ready to hand in.".into(),
        left => format!("You can hand it in, with {} unfinished.", count(left, "exercise")),
    };
    let path = harmless(&path.to_string_lossy());
    print(&format!("{text}\nWrote {path}\n{BOLD}{verdict}{BOLD:#}\n"))?;
    Ok(if blocked.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What is handed in for one exercise: the very bytes that were checked, and the program.
struct Parcel<'a> {
    exercise: &'a str,
    files: BTreeMap<String, Vec<u8>>,
    /// They name the rest of `src`. An old copy among it would leave the grader unsure what is meant.
    notes: Vec<String>,
}

impl<'a> Parcel<'a> {
    fn of(progress: &Progress<'a>) -> Parcel<'a> {
        let exercise = &progress.exercise.name;
        let mut parcel = Parcel { exercise, files: BTreeMap::new(), notes: Vec::new() };
        let Some(library) = &progress.source else {
            parcel
                .notes
                .push(format!("Left out all of {exercise}, as its library cannot be read."));
            return parcel;
        };
        parcel.files = library.files.clone();
        let Ok(src) = SrcFolder::list(&progress.exercise.folder.join("src")) else { return parcel };
        // The program is not graded, so one that cannot be read is only left out.
        parcel.files = src.with_program(library).unwrap_or(parcel.files);
        let others = src.others(&parcel.files.keys().collect::<Vec<_>>());
        if !others.is_empty() {
            let paths: Vec<_> =
                others.iter().map(|name| format!("{exercise}/src/{name}")).collect();
            let list = harmless(&names::list(paths));
            parcel.notes.push(format!("Left out {list}, which grading would not use."));
        }
        parcel
    }
}

fn write_zip(file: impl Write + Seek, parcels: &[Parcel], version: Option<Version>) -> Result<()> {
    let mut zip = ZipWriter::new(file);
    zip.set_comment(MARK)?;
    // A few kilobytes are not worth a compressor in every student's first build.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for parcel in parcels {
        for (name, content) in &parcel.files {
            zip.start_file(format!("exercises/{}/src/{name}", parcel.exercise), options)?;
            zip.write_all(content)?;
        }
    }
    if let Some(version) = version {
        zip.start_file(version::FILE, options)?;
        zip.write_all(version.to_text()?.as_bytes())?;
    }
    zip.finish()?;
    Ok(())
}

//! `grader pack`

use super::print;
use crate::course::Course;
use crate::files;
use crate::student::{Checker, Stage, Standing};
use crate::text::{count, harmless};
use crate::views::progress::{self, BOLD};
use anyhow::{Result, ensure};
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
    let standings = checker.check_course()?;
    // Whatever is wrong, the zip is written: the other exercises still earn their points.
    files::write_whole(&path, |file| write_zip(file, &standings))?;

    let mut text = progress::table(&standings, None);
    let at = |stage| standings.iter().filter(move |standing| standing.stage() == stage);
    for standing in &standings {
        let detail = match standing.stage() {
            Stage::Done | Stage::NotStarted => continue,
            Stage::Unfinished | Stage::Failing => progress::functions(standing),
            Stage::Blocked => progress::first_thing(standing),
        };
        // A changed file that all the exercises share is told of once.
        if standing.obstacles.is_empty() || !text.contains(&detail) {
            text += &format!("\n{BOLD}{}{BOLD:#}\n{detail}", standing.exercise.name);
        }
    }
    for standing in &standings {
        for name in spare_copies(standing) {
            let (folder, name) = (&standing.exercise.name, harmless(name));
            text += &format!("\nLeft out {folder}/src/{name}, a copy that lib.rs does not use.\n");
        }
    }
    if let Some(caveat) = checker.caveat() {
        text += &format!("\n{caveat}\n");
    }
    let blocked: Vec<_> = at(Stage::Blocked).map(|s| s.exercise.name.as_str()).collect();
    let verdict = match standings.len() - at(Stage::Done).count() {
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

/// Files such as `lib_old.rs`, which define a graded function but which no other file names. With
/// one in the zip, the grader could not tell which copy was meant.
fn spare_copies<'a>(standing: &'a Standing) -> Vec<&'a String> {
    let files = || standing.source.iter().flat_map(|source| &source.files);
    let is_spare = |(name, content): &(&String, &Vec<u8>)| {
        let text = String::from_utf8_lossy(content);
        let module = name.trim_end_matches("/mod.rs").trim_end_matches(".rs").rsplit('/').next();
        let is_named_in = |(other, content): (&String, &Vec<u8>)| {
            let text = String::from_utf8_lossy(content);
            let names = [
                format!("mod {}", module.unwrap_or(name)),
                format!("{}.rs\"", module.unwrap_or(name)),
                "mod $".into(),
                "mod r#".into(),
            ];
            other != *name && names.iter().any(|name| text.contains(name))
        };
        !["lib.rs", "main.rs"].contains(&name.as_str())
            && standing
                .exercise
                .functions()
                .any(|function| text.contains(&format!("fn {function}")))
            && !files().any(is_named_in)
    };
    files().filter(is_spare).map(|(name, _)| name).collect()
}

/// Holds the very bytes that were checked.
fn write_zip(file: impl Write + Seek, standings: &[Standing]) -> Result<()> {
    let mut zip = ZipWriter::new(file);
    zip.set_comment(MARK)?;
    // A few kilobytes are not worth a compressor in every student's first build.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for standing in standings {
        let spares = spare_copies(standing);
        let files = standing.source.iter().flat_map(|source| &source.files);
        for (name, content) in files.filter(|(name, _)| !spares.contains(name)) {
            zip.start_file(format!("exercises/{}/src/{name}", standing.exercise.name), options)?;
            zip.write_all(content)?;
        }
    }
    zip.finish()?;
    Ok(())
}

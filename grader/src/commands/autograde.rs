//! `grader autograde`, which the autograder's scripts call. After a fault of ours it writes no
//! results, which Gradescope shows as a failure of the autograder.

use crate::course::Course;
use crate::gradescope::marking::Marker;
use crate::gradescope::metadata;
use crate::gradescope::results::Results;
use crate::submission::Submission;
use crate::{files, intake, marks};
use anyhow::{Context, Result};
use clap::Args;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Args)]
pub struct Arguments {
    /// The folder with one student's upload
    upload: PathBuf,
    /// The results.json to write [default: write none, and only try the course's solutions]
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
}

pub fn run(course: &Course, Arguments { upload, results }: &Arguments) -> Result<ExitCode> {
    // The container's memory is enough for one compiler at a time.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    // Gradescope makes this folder, so its absence says nothing about the student.
    fs::read_dir(upload).with_context(|| format!("cannot read {}", upload.display()))?;
    let private: Vec<_> = [upload.as_path()]
        .into_iter()
        .chain(results.as_deref().and_then(|file| file.parent()))
        .collect();
    let Some(file) = results else {
        return Marker::new(course, &private).map(|_| ExitCode::SUCCESS);
    };
    let Submission { work, unclear, notes, .. } = intake::read_one(upload, course);
    let results = match work {
        Ok(work) => {
            let marked = Marker::new(course, &private)?.mark(&work, &unclear)?;
            let results = Results::graded(&marked, &unclear, &notes);
            let exercises: Vec<_> = marked.into_iter().map(|one| one.report).collect();
            match &course.assignment {
                Some(assignment) => {
                    let late = assignment.has_penalty().then(|| seconds_late(upload, course));
                    let arithmetic = marks::work_out(assignment, &exercises, late.transpose()?, 0);
                    results.marked(assignment, &exercises, &arithmetic)
                }
                None => results,
            }
        }
        Err(cause) => Results::not_graded(&cause),
    };
    files::write_whole(file, |out| Ok(serde_json::to_writer_pretty(out, &results)?))?;
    Ok(ExitCode::SUCCESS)
}

fn seconds_late(upload: &Path, course: &Course) -> Result<u64> {
    let path = upload.with_file_name(metadata::FILE);
    metadata::seconds_late(&path, course)
        .with_context(|| format!("cannot tell from {} whether the work is late", path.display()))
}

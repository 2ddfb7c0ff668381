//! `grader autograde`, which the autograder's scripts call. After a fault of ours it writes no
//! results, which Gradescope shows as a failure of the autograder.

use crate::course::Course;
use crate::gradescope::marking::Marker;
use crate::gradescope::results::Results;
use crate::views::feedback;
use crate::{files, intake};
use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Arguments {
    /// The folder with one student's upload
    upload: PathBuf,
    /// The results.json to write [default: write none, and fail unless the marks are full]
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
}

pub fn run(course: &Course, Arguments { upload, results }: &Arguments) -> Result<ExitCode> {
    // The container's memory is enough for one compiler at a time.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    // Gradescope makes this folder, so its absence says nothing about the student.
    fs::read_dir(upload).with_context(|| format!("cannot read {}", upload.display()))?;
    let submission = intake::read_one(upload, course);
    let private: Vec<_> = [upload.as_path()]
        .into_iter()
        .chain(results.as_deref().and_then(|file| file.parent()))
        .collect();
    let mark = |work| Marker::new(course, &private)?.mark(work);

    let Some(file) = results else {
        for exercise in mark(submission.work.as_ref().map_err(|cause| anyhow!("{cause}"))?)? {
            ensure!(
                exercise.score == exercise.max_score,
                "the solution of {} gets {} of {} points:\n{}",
                exercise.name,
                exercise.score,
                exercise.max_score,
                feedback::plain_exercise(&exercise)
            );
        }
        return Ok(ExitCode::SUCCESS);
    };
    let results = match &submission.work {
        Ok(work) => Results::graded(&mark(work)?, &submission.notes),
        Err(cause) => Results::not_graded(cause),
    };
    files::write_whole(file, |out| Ok(serde_json::to_writer_pretty(out, &results)?))?;
    Ok(ExitCode::SUCCESS)
}

//! `grader grade`

use crate::course::Course;
use crate::engine::{Class, Engine, Scope};
use crate::report::Report;
use crate::source::Submission;
use crate::text::harmless;
use crate::{intake, progress, views};
use anyhow::Result;
use clap::{Args, ValueEnum};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Arguments {
    /// One submission, or a class: a folder, an archive or a platform's download
    path: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// How many exercises to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Compile and run every submission afresh
    #[arg(long)]
    no_cache: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<ExitCode> {
    let jobs = arguments.jobs.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
    let submissions = intake::read(&arguments.path, course)?;
    let report = grade(course, &submissions, arguments)?;

    let mut out = BufWriter::new(Box::new(anstream::stdout()) as Box<dyn Write>);
    match arguments.format {
        Format::Json => serde_json::to_writer_pretty(&mut out, &report)?,
        Format::Text => {
            for submission in &report.submissions {
                let id = harmless(&submission.student.id);
                match submission.score {
                    Some(score) => writeln!(out, "{id}: {score}/{}", submission.max_score)?,
                    None => writeln!(out, "{id}: not graded: {:?}", submission.error)?,
                }
                for exercise in &submission.exercises {
                    writeln!(out, "{}: {}/{}", exercise.name, exercise.score, exercise.max_score)?;
                    writeln!(out, "{}", views::tests::exercise(exercise))?;
                }
            }
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn grade(course: &Course, submissions: &[Submission], arguments: &Arguments) -> Result<Report> {
    let spinner = progress::spinner("Building the course's tests, which is slow only once");
    let mut engine = Engine::new(course, Scope::All)?;
    engine.reuse_results = !arguments.no_cache;
    engine.prepare(&course.exercises.iter().collect::<Vec<_>>())?;
    drop(spinner);

    let class = Class::new(&engine, submissions);
    let bar = progress::bar("Grading", class.job_count());
    Ok(class.grade(|| bar.inc(1)))
}

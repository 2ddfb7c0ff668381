//! `grader grade`

use crate::course::Course;
use crate::engine::{Engine, Scope};
use crate::gradebook::{Columns, Gradebook};
use crate::jobs::{Jobs, Results};
use crate::marks::{self, Overrides};
use crate::out_folder::{self, OutFolder, Written};
use crate::report::Report;
use crate::submission::Submission;
use crate::{confine, intake, progress, views};
use anyhow::Result;
use clap::{Args, ValueEnum};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Args)]
pub struct Arguments {
    /// One submission, or a class: a folder, an archive or a platform's download
    path: PathBuf,
    /// Write the marks, each student's feedback and an HTML report to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Marks that you set and tests that you withdraw [default: overrides.toml in the --out folder]
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// How many exercises to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Compile and run every submission afresh
    #[arg(long)]
    no_cache: bool,
    /// Let submissions do all that you can do; only the limits on time, memory and output hold
    #[arg(long)]
    no_sandbox: bool,
    /// Moodle's grading worksheet or Canvas's export; the file to upload goes to the --out folder
    #[arg(long, value_name = "FILE", requires = "out", help_heading = "Gradebook")]
    gradebook: Option<PathBuf>,
    /// Replace a different mark that the gradebook already has
    #[arg(long, requires = "gradebook", help_heading = "Gradebook")]
    replace_marks: bool,
    #[command(flatten, next_help_heading = "Gradebook")]
    columns: Columns,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<ExitCode> {
    let jobs = arguments.jobs.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;

    // Everything that the instructor named is checked first, so that a typo does not cost a run.
    let gradebook_path = arguments.gradebook.as_deref();
    let gradebook = gradebook_path.map(|p| Gradebook::read(p, &arguments.columns)).transpose()?;
    let roster = |student: &_| gradebook.as_ref()?.has_name_of(student);
    let mut submissions = intake::read_with_roster(&arguments.path, course, &roster)?;
    if let Some(gradebook) = &gradebook {
        submissions = gradebook.share_out(submissions);
        gradebook.annotate(&mut submissions);
    }
    let students: Vec<_> = submissions.iter().map(|submission| &submission.student).collect();
    if let Some(gradebook) = &gradebook {
        gradebook.check(&students)?;
    }
    let mut folder = (arguments.out.as_deref())
        .map(|out| OutFolder::open(out, &arguments.path, gradebook.as_ref(), &students))
        .transpose()?;
    let overrides_path = match &mut folder {
        Some(folder) => folder.overrides_file(arguments.overrides.as_deref())?,
        None => arguments.overrides.clone(),
    };
    let overrides = overrides_path.map(|p| Overrides::read(&p, course, &students)).transpose()?;
    let overrides = overrides.unwrap_or_default();

    let results = grade(course, &submissions, &overrides, arguments)?;
    let mut report = marks::decide(course, &submissions, results, &overrides);
    let filled = gradebook.map(|g| g.fill(&report, arguments.replace_marks)).transpose()?;
    report.gradebook = filled.as_ref().map(|filled| filled.report.clone());
    // The files come before the printing, which a closed pipe can cut short.
    let written = folder.map(|f| f.write(course, &report, &submissions, filled)).transpose()?;
    print(course, &report, written.as_ref(), arguments.format)?;
    Ok(ExitCode::SUCCESS)
}

fn print(
    course: &Course,
    report: &Report,
    written: Option<&Written>,
    format: Format,
) -> Result<()> {
    let mut out: BufWriter<Box<dyn Write>> = match format {
        Format::Json => {
            let mut json = BufWriter::new(io::stdout().lock());
            views::json::write(&mut json, report)?;
            json.flush()?;
            BufWriter::new(Box::new(anstream::stderr()))
        }
        Format::Text => BufWriter::new(Box::new(anstream::stdout())),
    };
    if let Format::Text = format {
        if written.is_none() {
            for submission in &report.submissions {
                writeln!(out, "{}", views::feedback::styled(submission))?;
            }
        }
        views::class::table(&mut out, course, report)?;
    }
    views::class::concerns(&mut out, report)?;
    if let Some(written) = written {
        out_folder::summary::print(&mut out, report, written)?;
    }
    Ok(out.flush()?)
}

fn grade(
    course: &Course,
    submissions: &[Submission],
    overrides: &Overrides,
    arguments: &Arguments,
) -> Result<Vec<Results>> {
    let spinner = progress::spinner("Building the course's tests, which is slow only once");
    let mut engine = Engine::new(course, Scope::All)?;
    engine.reuse_results = !arguments.no_cache;
    engine.withdrawn = overrides.withdrawn_tests();
    if !arguments.no_sandbox {
        let Arguments { path, out, gradebook, overrides, .. } = arguments;
        let named = [out, gradebook, overrides, &arguments.columns.groups].into_iter().flatten();
        let private: Vec<_> = named.chain([path]).map(AsRef::as_ref).collect();
        engine.sandbox = confine::sandbox_for(submissions, &engine, &private)?;
    }
    engine.prepare(&course.exercises.iter().collect::<Vec<_>>())?;
    drop(spinner);

    let jobs = Jobs::new(&engine, submissions)?;
    let bar = progress::bar("Grading", jobs.count());
    jobs.grade(|| bar.inc(1))
}

//! `grader grade`

use crate::course::Course;
use crate::engine::{Engine, Scope};
use crate::gradebook::{Columns, Gradebook};
use crate::jobs::{Jobs, Results};
use crate::marks::{self, Overrides, Surroundings};
use crate::out_folder::{self, OutFolder, Written};
use crate::report::{ExerciseReport, Platform, Report, Status};
use crate::submission::Submission;
use crate::{confine, copies, intake, lateness, progress, views};
use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use jiff::Timestamp;
use std::collections::HashSet;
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
    /// Adjustments, extensions and set marks; may be repeated [default: overrides*.toml in the
    /// --out folder]
    #[arg(long, value_name = "FILE")]
    overrides: Vec<PathBuf>,
    /// For Gradescope's export, such as 2027-02-12T23:59+01:00 [default: the assignment's deadline]
    #[arg(long, value_name = "TIME", value_parser = lateness::parse_time)]
    deadline: Option<Timestamp>,
    /// An earlier year's submissions, to look for copies of; may be repeated
    #[arg(long, value_name = "PATH")]
    earlier: Vec<PathBuf>,
    /// Also write the code to the --out folder, laid out for JPlag, Dolos and MOSS
    #[arg(long, requires = "out")]
    sources: bool,
    /// How many exercises to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Compile and run every submission again, even if its result is cached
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

const NO_LATENESS: &str = "taken to be on time. Moodle tells lateness only in its worksheet's \
    Status column: give --gradebook a worksheet in English, Spanish or Catalan";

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
    let deadline = deadline(course, &submissions, arguments)?;
    let earlier = copies::read_earlier(&arguments.earlier, &arguments.path, course)?;
    let mut folder = (arguments.out.as_deref())
        .map(|out| OutFolder::open(out, course, &arguments.path, gradebook.as_ref(), &students))
        .transpose()?;
    let files = overrides_files(folder.as_mut(), &arguments.overrides)?;
    let overrides =
        read_overrides(&files, course, &mut submissions, gradebook.as_ref(), folder.as_ref())?;
    if let Some(folder) = &mut folder {
        folder.expect(&submissions)?;
        if arguments.sources {
            folder.add_sources(course, &submissions, &earlier)?;
        }
    }

    let results = grade(course, &submissions, &overrides, &files, arguments)?;
    ensure_some_work(course, &submissions, &results, &overrides, arguments)?;
    let mut report = marks::decide(course, &submissions, results, &overrides, deadline);
    copies::flag(course, &submissions, &earlier, &mut report);
    let knows_lateness = gradebook.as_ref().is_some_and(Gradebook::tells_lateness);
    if has_penalty(course) && is_from(Platform::Moodle, &submissions) && !knows_lateness {
        report.notes.push(NO_LATENESS.into());
    }
    let filled = gradebook.map(|g| g.fill(&mut report, arguments.replace_marks)).transpose()?;
    // The files come before the printing, which a closed pipe can cut short.
    let written = folder.map(|f| f.write(course, &report, &submissions, filled)).transpose()?;
    print(course, &report, written.as_ref(), arguments.format)?;
    Ok(ExitCode::SUCCESS)
}

fn has_penalty(course: &Course) -> bool {
    course.assignment.as_ref().is_some_and(|assignment| assignment.has_penalty())
}

fn is_from(platform: Platform, submissions: &[Submission]) -> bool {
    submissions.iter().any(|submission| submission.student.platform == Some(platform))
}

/// Gradescope's export says when each upload came, but not when it was due.
fn deadline(
    course: &Course,
    submissions: &[Submission],
    arguments: &Arguments,
) -> Result<Option<Timestamp>> {
    let is_export = is_from(Platform::Gradescope, submissions);
    ensure!(
        is_export || arguments.deadline.is_none(),
        "--deadline is for Gradescope's export, and these submissions have no times"
    );
    let deadline = arguments.deadline.or(lateness::deadline(course)?);
    ensure!(
        deadline.is_some() || !is_export || !has_penalty(course),
        "late work has a penalty, and Gradescope's export does not say when it was due. Give the \
         assignment a `deadline` in course.toml, or add --deadline 2027-02-12T23:59+01:00"
    );
    Ok(deadline)
}

/// Each file once, however often it is named.
fn overrides_files(folder: Option<&mut OutFolder>, named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = folder.map_or(Ok(named.to_vec()), |folder| folder.overrides_files(named))?;
    let mut seen = HashSet::new();
    files.retain(|path| seen.insert(dunce::canonicalize(path).unwrap_or(path.clone())));
    Ok(files)
}

/// A student who is only on the roster joins the `submissions` if the overrides set their mark.
fn read_overrides(
    files: &[PathBuf],
    course: &Course,
    submissions: &mut Vec<Submission>,
    gradebook: Option<&Gradebook>,
    folder: Option<&OutFolder>,
) -> Result<Overrides> {
    let mut students: Vec<_> = submissions.iter().map(|submission| &submission.student).collect();
    let absent = gradebook.map(|gradebook| gradebook.absent(&students)).unwrap_or_default();
    students.extend(&absent);
    let around = Surroundings {
        gradebook_scale: &|student| gradebook?.scale(student),
        earlier: &|student, mark| folder?.earlier_mark(student, mark),
    };
    let overrides = Overrides::read(files, course, &students, &around)?;
    let marked = absent.into_iter().filter(|student| overrides.sets_mark_of(student));
    submissions.extend(marked.map(|s| Submission::not_graded(s, "nothing was handed in".into())));
    submissions.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    Ok(overrides)
}

/// A class in which nobody has started is another assignment's download, not a class of zeros.
fn ensure_some_work(
    course: &Course,
    submissions: &[Submission],
    results: &[Results],
    overrides: &Overrides,
    arguments: &Arguments,
) -> Result<()> {
    let is_untouched = |result: &Result<ExerciseReport, _>| {
        result.as_ref().is_ok_and(|e| e.tests.iter().all(|t| t.status == Status::NotAttempted))
    };
    let open: Vec<_> = submissions.iter().filter(|one| !overrides.judges(&one.student)).collect();
    let are_marks =
        arguments.gradebook.is_some() || (course.assignment.is_some() && open.len() > 1);
    let Some(example) = open.first().filter(|_| are_marks) else { return Ok(()) };
    if !results.iter().flatten().all(is_untouched) {
        return Ok(());
    }
    let names: Vec<_> = course.exercises.iter().map(|exercise| exercise.name.as_str()).collect();
    bail!(
        "nobody in {} has work for {}, so no marks were written. For example, {}: {}\n\
         Check that this is the right download, and {}",
        arguments.path.display(),
        names.join(", "),
        example.student.id,
        example.work.as_ref().err().map_or("nothing is started", String::as_str),
        course.assignment.as_ref().map_or("`set` in course.toml".to_owned(), |assignment| {
            format!("that {} is the assignment to grade", assignment.name)
        })
    )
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
    overrides_files: &[PathBuf],
    arguments: &Arguments,
) -> Result<Vec<Results>> {
    let spinner = progress::spinner("Building the course's tests, which is slow only once");
    let mut engine = Engine::new(course, Scope::All)?;
    engine.reuse_results = !arguments.no_cache;
    engine.withdrawn = overrides.withdrawn_tests();
    if !arguments.no_sandbox {
        let Arguments { path, out, gradebook, .. } = arguments;
        let named = [out, gradebook, &arguments.columns.groups].into_iter().flatten();
        let named = named.chain(&arguments.earlier);
        let private: Vec<_> =
            named.chain(overrides_files).chain([path]).map(AsRef::as_ref).collect();
        engine.sandbox = confine::sandbox_for(submissions, &engine, &private)?;
    }
    engine.prepare(&course.exercises.iter().collect::<Vec<_>>())?;
    drop(spinner);

    let jobs = Jobs::new(&engine, submissions)?;
    let bar = progress::bar("Grading", jobs.count());
    jobs.grade(|| bar.inc(1))
}

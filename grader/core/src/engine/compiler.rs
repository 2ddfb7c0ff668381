//! Runs the compiler on one exercise of one submission, and tells whose fault a failure is.

use super::build::{Built, link_to};
use super::diagnostic::Diagnostic;
use super::host::Host;
use super::places::Places;
use crate::course::Exercise;
use crate::sandbox::{Compiled, Sandbox, Scratch};
use crate::source::Source;
use crate::text::{count, first_lines};
use crate::toolchain::{Toolchain, cargo_variables};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::PathBuf;

/// What the compiler or the linker says when the machine, not the code, is the trouble.
const MACHINE_TROUBLE: [&str; 5] = [
    "No space left on device",
    "Disk quota exceeded",
    "Too many open files",
    "Input/output error",
    "Resource temporarily unavailable",
];
/// How a linker ends when the disk fills up under a file that it has mapped into memory.
const LINKER_OUT_OF_DISK: [&str; 2] = ["signal 7 [Bus error]", "signal: 7 (SIGBUS)"];
const LINKER_KILLED: [&str; 2] = ["signal 9 [Killed]", "signal: 9 (SIGKILL)"];
/// How the compiler and the linker say that they were refused a file or a variable.
const OUT_OF_REACH: [&str; 6] = [
    "couldn't read `",
    "not defined at compile time",
    "Could not find incbin file",
    "unable to find library",
    "cannot find -l",
    "Permission denied",
];
/// Enough for a panic inside the standard library, or an endless loop, to be traced to its line.
pub const LINES: &str = "-Cdebuginfo=line-tables-only";
const MESSAGE_LINES: usize = 22;

pub struct Compiler<'a> {
    pub toolchain: &'a Toolchain,
    pub sandbox: &'a Sandbox,
    pub places: &'a Places,
    pub exercise: &'a Exercise,
    pub scratch: &'a Scratch,
    /// With one, a worker is a library that it loads. Without, a worker is a program.
    pub host: Option<&'a Host>,
    pub needs_assertions: bool,
    /// Whether `scratch` will be used again, for the next version of the same answer.
    pub incremental: bool,
}

/// Why the student's code was not compiled.
pub enum Refusal {
    /// The compiler found these errors in the code, and would find them again.
    Errors(Vec<Diagnostic>),
    /// The compiler went over one of its limits.
    Stopped(String),
    /// The compiler or the linker failed, though they can build other code.
    Failed(String),
}

/// The compiler's warnings, or its refusal.
pub type Verdict = Result<Vec<Diagnostic>, Refusal>;
/// Success, or the files that the compiler's errors point to.
pub type Trial = Result<(), Vec<String>>;

/// Debug assertions slow the compiler and the code. Other answers behave the same without them.
pub fn needs_assertions(source: &Source) -> bool {
    source.mentions("debug_assert") || source.mentions("unsafe")
}

impl Refusal {
    pub fn is_for_reaching_out(&self) -> bool {
        let said = match self {
            Refusal::Errors(errors) => &errors[0].message,
            Refusal::Stopped(reason) | Refusal::Failed(reason) => reason,
        };
        OUT_OF_REACH.iter().any(|words| said.contains(words))
    }

    pub fn kind(&self) -> Option<&'static str> {
        let Refusal::Errors(errors) = self else { return None };
        errors[0].kind()
    }

    /// The first error only: later ones often follow from it.
    pub fn text(&self) -> String {
        match self {
            Refusal::Stopped(reason) | Refusal::Failed(reason) => reason.clone(),
            Refusal::Errors(errors) if errors.len() == 1 => errors[0].text(),
            Refusal::Errors(errors) => {
                format!("{}\n(and {})", errors[0].text(), count(errors.len() - 1, "more error"))
            }
        }
    }
}

impl Compiler<'_> {
    /// The folder that holds the student's `src`.
    pub fn folder(&self) -> PathBuf {
        self.scratch.path().join(&self.exercise.name)
    }

    pub fn write_source(&self, source: &Source) -> Result<()> {
        if self.folder().exists() {
            fs::remove_dir_all(self.folder()).context("cannot empty a temporary folder")?;
        }
        for (name, content) in &source.files {
            self.write(&format!("{}/src/{name}", self.exercise.name), content)?;
        }
        Ok(())
    }

    /// Compiles the student's library by itself, with nothing of the course in reach.
    pub fn library(&self, source: &Source, with_warnings: bool) -> Result<Verdict> {
        let [root, name, kind] = &self.library_flags();
        // A `#![deny(warnings)]` must not fail a student whose compiler has fewer warnings.
        let lints = if with_warnings { "--cap-lints=warn" } else { "--cap-lints=allow" };
        let mut verdict = self.run(&[root, name, kind, LINES, lints], &[])?;
        if let Err(Refusal::Errors(errors)) = &mut verdict {
            errors.iter_mut().for_each(|error| error.look_at(source));
        }
        Ok(verdict)
    }

    /// Writes just enough of the library to check other code against.
    pub fn interface(&self) -> Result<Trial> {
        let [root, name, kind] = &self.library_flags();
        self.trial(&[root, name, kind, "--emit=metadata"], &[])
    }

    fn library_flags(&self) -> [String; 3] {
        let Exercise { name, crate_name, .. } = self.exercise;
        [
            format!("{name}/src/lib.rs"),
            format!("--crate-name={crate_name}"),
            "--crate-type=rlib".into(),
        ]
    }

    /// Compiles `file`, in the scratch folder, against the student's library and `libraries`.
    pub fn against_library(
        &self,
        file: &str,
        flags: &[&str],
        libraries: &[Built],
    ) -> Result<Verdict> {
        let name = &self.exercise.crate_name;
        let is_whole = self.scratch.path().join(format!("lib{name}.rlib")).exists();
        let library =
            format!("--extern={name}=lib{name}.{}", if is_whole { "rlib" } else { "rmeta" });
        self.run(&[&[file, &library, "--cap-lints=allow"], flags].concat(), libraries)
    }

    /// A try at compiling. Nobody is told, or blamed, if it fails.
    pub fn trial(&self, flags: &[&str], libraries: &[Built]) -> Result<Trial> {
        let compiled = self.start(&[flags, &["--cap-lints=allow"]].concat(), libraries)?;
        let Compiled::Finished(finished) = compiled else { return Ok(Err(Vec::new())) };
        let errors = finished.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
        let places = errors.flat_map(|error| error.spans).filter(|span| span.is_primary);
        let files = places.map(|span| span.outside_macros().file_name.clone());
        Ok(if finished.succeeded() { Ok(()) } else { Err(files.collect()) })
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.scratch.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {name} in a temporary folder"))
    }

    fn run(&self, flags: &[&str], libraries: &[Built]) -> Result<Verdict> {
        match self.attempt(flags, libraries)? {
            // The machine may have been in trouble for a moment only.
            Err(Refusal::Failed(_)) => self.attempt(flags, libraries),
            verdict => Ok(verdict),
        }
    }

    fn attempt(&self, flags: &[&str], libraries: &[Built]) -> Result<Verdict> {
        let finished = match self.start(flags, libraries)? {
            Compiled::Finished(finished) => finished,
            Compiled::OverLimit(reason) => return Ok(Err(Refusal::Stopped(reason))),
        };
        let diagnostics = finished.output.lines().flat_map(serde_json::from_str::<Diagnostic>);
        // Paths are hidden before a line is cut short, which could leave half of one.
        let diagnostics = diagnostics.map(|diagnostic| Diagnostic {
            message: self.places.hide(&diagnostic.message),
            rendered: self.places.hide(&diagnostic.rendered),
            ..diagnostic
        });
        let (errors, others): (Vec<_>, Vec<_>) =
            diagnostics.partition(|diagnostic| diagnostic.level.starts_with("error"));
        let has_place = |diagnostic: &Diagnostic| !diagnostic.spans.is_empty();
        if finished.succeeded() {
            return Ok(Ok(others.into_iter().filter(has_place).collect()));
        }
        if errors.iter().any(has_place) {
            return Ok(Err(Refusal::Errors(errors.into_iter().filter(has_place).collect())));
        }

        // Nothing points into the code, so this counts against it only if the machine is sound.
        let output = self.places.hide(&finished.output);
        let said = errors.first().map_or(&output, |error| &error.rendered);
        if let Some(trouble) = MACHINE_TROUBLE.iter().find(|words| said.contains(**words)) {
            bail!("the compiler failed: {trouble}");
        }
        let says = |phrases: [&str; 2]| phrases.iter().any(|words| said.contains(words));
        if says(LINKER_OUT_OF_DISK) {
            bail!("the linker could not write its output: No space left on device");
        }
        if finished.was_killed() || says(LINKER_KILLED) {
            bail!("the compiler was killed from outside; the machine may be short of memory");
        }
        self.write("control.rs", "fn main() {}")?;
        match self.start(&["control.rs"], &[])? {
            Compiled::Finished(control) if control.succeeded() => {}
            _ => bail!("the compiler cannot build even an empty program: {}", first_lines(said, 5)),
        }
        // The linker's command line is long, and names folders that are none of the student's.
        let lines: Vec<_> = said.lines().filter(|line| !line.contains("\"-o\"")).collect();
        let said = first_lines(&lines.join("\n"), MESSAGE_LINES);
        Ok(Err(Refusal::Failed(format!("The compiler failed on this code:\n{said}"))))
    }

    fn start(&self, flags: &[&str], libraries: &[Built]) -> Result<Compiled> {
        let mut rustc = self.toolchain.command(self.scratch.path());
        rustc.args(flags).arg(format!("-Copt-level={}", self.exercise.opt_level));
        rustc.args(["-Coverflow-checks=on", "--error-format=json"]);
        rustc.arg(format!("-Cdebug-assertions={}", self.needs_assertions));
        // Submissions are compiled side by side, so splitting one up would only add work.
        rustc.arg(if self.incremental { "-Cincremental=incremental" } else { "-Ccodegen-units=1" });
        rustc.arg("-Cembed-bitcode=no");
        // The compiler ends within a moment, so giving memory back on the way only costs time.
        rustc.env("MALLOC_CONF", "narenas:1,dirty_decay_ms:-1,muzzy_decay_ms:-1");
        rustc.envs(cargo_variables(&self.exercise.crate_name, &self.folder()));
        let copies = libraries.iter().map(|library| self.copy_in(library));
        link_to(&mut rustc, &copies.collect::<Result<Vec<_>>>()?);
        self.sandbox.compile(rustc, self.scratch)
    }

    /// The compiler gets a copy of a library, as the cache also holds the hidden tests. An
    /// answer cannot know its folder's name, and so cannot include it as data.
    fn copy_in(&self, library: &Built) -> Result<Built> {
        let name = format!("course/{}/lib{}.rlib", library.id, library.name);
        let path = self.scratch.path().join(&name);
        if !path.exists() {
            self.write(&name, fs::read(&library.path).context("cannot read the cache")?)?;
        }
        Ok(Built { path, ..library.clone() })
    }
}

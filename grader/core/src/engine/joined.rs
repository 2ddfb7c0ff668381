//! Builds one student's plain answers, and their workers, in one run of the compiler.
//!
//! Starting the compiler and the linker costs more than compiling a small answer does. An answer
//! that fails the build is left out of it, and compiled by itself as any other is. Only that
//! second compile tells anybody why.

use super::build::Built;
use super::compiler::{LINES, Trial};
use super::exercise::{self, Run};
use super::plain::is_plain;
use super::{Engine, Scope, worker};
use crate::course::Exercise;
use crate::sandbox::Scratch;
use crate::source::Source;
use anyhow::Result;
use std::path::Path;

pub type Answer<'a> = (&'a Exercise, &'a Source);

impl Engine<'_> {
    /// Whether this answer can be built with others of the same `opt_level`.
    pub fn can_join(&self, source: &Source) -> bool {
        // The warnings of a module are not those of a crate.
        self.scope == Scope::All && self.host.is_some() && is_plain(source)
    }

    /// Runs all the tests on each of one student's `answers`, whose exercises have one `opt_level`.
    pub fn test_together(&self, answers: &[Answer]) -> Vec<Result<Run>> {
        let is_due = |&(exercise, source): &Answer| {
            let orders = self.orders(exercise, |_| true, &[]);
            let entry = self.cache.result(&self.key(exercise, source, &orders, None));
            !(self.reuse_results && entry.exists()) && self.can_join(source)
        };
        let mut due: Vec<_> = answers.iter().copied().filter(is_due).collect();
        // Trouble with the machine shows itself again when each is compiled.
        let scratch = self.join(&mut due).unwrap_or_default();
        let test = |&(exercise, source): &Answer| {
            let is_in_it = |_: &&Scratch| due.iter().any(|(other, _)| other.name == exercise.name);
            let Some(scratch) = scratch.as_ref().filter(is_in_it) else {
                return self.test(exercise, source, |_| true, None);
            };
            let compiler = self.compiler(exercise, source, scratch);
            let (built, worker) = (&self.built[&exercise.name], worker::whole(&compiler));
            let run = |orders| exercise::run_in(&compiler, built, worker.clone(), orders);
            self.test_with(exercise, source, |_| true, None, run)
        };
        answers.iter().map(test).collect()
    }

    /// Keeps those of the `answers` that compile, and gives the folder that holds their worker.
    fn join(&self, answers: &mut Vec<Answer>) -> Result<Option<Scratch>> {
        while !answers.is_empty() {
            let scratch = self.sandbox.scratch()?;
            let Err(files) = self.build_in(&scratch, answers)? else { return Ok(Some(scratch)) };
            let is_named = |(exercise, _): &Answer| {
                files.iter().any(|file| Path::new(file).starts_with(&exercise.name))
            };
            if !answers.iter().any(is_named) {
                break;
            }
            answers.retain(|answer| !is_named(answer));
        }
        Ok(None)
    }

    /// All that belongs to one answer goes in its exercise's folder, so an error tells whose it is.
    fn build_in(&self, scratch: &Scratch, answers: &[Answer]) -> Result<Trial> {
        let (mut root, mut libraries) = (String::new(), Vec::new());
        for (number, &(exercise, source)) in answers.iter().enumerate() {
            let (compiler, built) =
                (self.compiler(exercise, source, scratch), &self.built[&exercise.name]);
            compiler.write_source(source)?;
            if !built.compile_cases.files.is_empty()
                && let Err(files) = compiler.interface()?
            {
                return Ok(Err(files));
            }
            let mut names = format!("\nuse crate::answer_{number} as {};", exercise.crate_name);
            for library in &built.libraries {
                // All the modules can use a library, but no answer can guess this name.
                let name = format!("{}_{}", library.name, &library.id[..32]);
                names += &format!("\nuse ::{name} as {};", library.name);
                if libraries.iter().all(|known: &Built| known.name != name) {
                    libraries.push(Built { name, ..library.clone() });
                }
            }
            let functions: Vec<_> = built.plan.functions.iter().collect();
            let folder = &exercise.name;
            for (file, text) in worker::files(&compiler, built, &functions, None) {
                compiler.write(&format!("{folder}/worker/{file}"), text + &names)?;
            }
            for (module, file) in [("answer", "src/lib.rs"), ("worker", "worker/worker.rs")] {
                let path = format!("{folder}/{file}");
                root += &format!("#[path = {path:?}] mod {module}_{number};\n");
            }
        }
        let compiler = self.compiler(answers[0].0, answers[0].1, scratch);
        compiler.write("worker.rs", root)?;
        let flags = [&["worker.rs", LINES], worker::AS_LIBRARY].concat();
        compiler.trial(&flags, &libraries)
    }
}

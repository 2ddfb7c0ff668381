//! Builds one student's plain answers, and their workers, in one run of the compiler.
//!
//! Starting the compiler and the linker costs more than compiling a small answer does. If the
//! build fails, nobody is told why: each answer is then compiled by itself, as any other is.

use super::build::Built;
use super::compiler::LINES;
use super::exercise::{self, Run};
use super::plain::is_plain;
use super::{Engine, Scope, worker};
use crate::course::Exercise;
use crate::sandbox::Scratch;
use crate::source::Source;
use anyhow::Result;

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
        let due: Vec<_> = answers.iter().copied().filter(is_due).collect();
        // Trouble with the machine shows itself again when each is compiled.
        let scratch = self.join(&due).unwrap_or_default();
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

    /// The folder that holds the worker of all the `answers`, if they compile.
    fn join(&self, answers: &[Answer]) -> Result<Option<Scratch>> {
        let Some(&(first, source)) = answers.first() else { return Ok(None) };
        let scratch = self.sandbox.scratch()?;
        let (mut root, mut libraries) = (String::new(), Vec::new());
        for (number, &(exercise, source)) in answers.iter().enumerate() {
            let (compiler, built) =
                (self.compiler(exercise, source, &scratch), &self.built[&exercise.name]);
            compiler.write_source(source)?;
            if !built.compile_cases.files.is_empty() && !compiler.interface()? {
                return Ok(None);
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
            for (file, text) in worker::files(&compiler, built, &functions, None) {
                compiler.write(&format!("worker_{number}/{file}"), text + &names)?;
            }
            let library = format!("{}/src/lib.rs", exercise.name);
            root += &format!("#[path = {library:?}] mod answer_{number};\n");
            root += &format!("#[path = \"worker_{number}/worker.rs\"] mod worker_{number};\n");
        }
        let compiler = self.compiler(first, source, &scratch);
        compiler.write("worker.rs", root)?;
        let flags = [&["worker.rs", LINES], worker::AS_LIBRARY].concat();
        Ok(compiler.succeeds(&flags, &libraries)?.then_some(scratch))
    }
}

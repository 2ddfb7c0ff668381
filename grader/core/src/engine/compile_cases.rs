//! Compiles an exercise's `tests/compile` against a submission. The tests judge the errors.

use super::compiler::{Compiler, Refusal};
use super::diagnostic::{Diagnostic, Span};
use crate::course::Exercise;
use crate::text::first_lines;
use anyhow::{Context, Result, ensure};
use kit::protocol::{CompileError, Compiled};
use std::collections::BTreeMap;
use std::fs;

const TWIN: &str = ".twin.rs";

/// The programs that must not compile, and their twins that must. Most exercises have none.
pub struct CompileCases {
    /// Their text by file name.
    pub files: BTreeMap<String, String>,
}

pub struct Errors {
    pub compiled: Compiled,
    /// Whether another run would certainly find the same.
    pub repeatable: bool,
}

impl CompileCases {
    pub fn read(exercise: &Exercise) -> Result<CompileCases> {
        let folder = exercise.folder.join("tests/compile");
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(&folder).into_iter().flatten() {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.ends_with(".rs") && !name.starts_with('.') {
                let text = fs::read_to_string(&path)
                    .with_context(|| format!("cannot read {}", path.display()))?;
                files.insert(name.into_owned(), text);
            }
        }
        for case in files.keys().filter(|name| !name.ends_with(TWIN)) {
            let (path, twin) = (folder.join(case), twin_of(case));
            ensure!(files.contains_key(&twin), "{}:1: it has no twin, {twin}", path.display());
        }
        Ok(CompileCases { files })
    }

    /// The submission's library must have been compiled.
    pub fn compile(&self, compiler: &Compiler) -> Result<Errors> {
        for (name, text) in &self.files {
            compiler.write(&in_scratch(name), text)?;
        }
        let compiled =
            Compiled { files: self.files.clone().into_iter().collect(), errors: Vec::new() };
        let mut errors = Errors { compiled, repeatable: true };
        let (twins, mut cases): (Vec<_>, Vec<_>) =
            self.files.keys().map(String::as_str).partition(|name| name.ends_with(TWIN));
        // A missing item can stop the compiler early, and would hide the errors of other cases.
        let sound = errors.sift(compiler, twins)?;
        cases.retain(|case| sound.contains(&twin_of(case).as_str()));
        errors.sift(compiler, cases)?;
        Ok(errors)
    }
}

impl Errors {
    /// Notes the errors of `files`, and returns those that compile.
    ///
    /// They are compiled together, as modules of one program. The compiler leaves out its later
    /// checks once an earlier one fails, so the files without an error go round again.
    fn sift<'a>(&mut self, compiler: &Compiler, mut files: Vec<&'a str>) -> Result<Vec<&'a str>> {
        while !files.is_empty() {
            let module =
                |(index, file)| format!("#[path = {:?}] mod case{index};\n", in_scratch(file));
            let modules: String = files.iter().copied().enumerate().map(module).collect();
            compiler.write("cases.rs", modules + "fn main() {}\n")?;
            let Err(refusal) = compiler.against_library("cases.rs", &["--emit=metadata"], &[])?
            else {
                break;
            };

            let before = files.len();
            if let Refusal::Errors(errors) = &refusal {
                files.retain(|file| !self.note_own(file, errors));
            }
            if files.len() == before {
                // Nothing is known of these, and an error in a twin fails its case.
                self.repeatable = false;
                for file in files.drain(..) {
                    self.note(&twin_of(file), 0, "", &refusal.text());
                }
            }
        }
        Ok(files)
    }

    /// Notes the errors that lie in `file`, and says whether there were any.
    fn note_own(&mut self, file: &str, errors: &[Diagnostic]) -> bool {
        let path = in_scratch(file);
        let mut found = false;
        for error in errors {
            let code = error.code.as_ref().map_or("", |code| &code.code);
            let places = error.spans.iter().filter(|s| s.is_primary).map(Span::outside_macros);
            for span in places.filter(|span| span.file_name == path) {
                self.note(file, span.line_start, code, &error.message);
                found = true;
            }
        }
        found
    }

    fn note(&mut self, file: &str, line: usize, code: &str, message: &str) {
        let message = first_lines(message.lines().next().unwrap_or_default(), 1);
        self.compiled.errors.push(CompileError {
            file: file.into(),
            line,
            code: code.into(),
            message,
        });
    }
}

/// The twin of a case. A twin is its own.
fn twin_of(file: &str) -> String {
    let name = file.strip_suffix(TWIN).or(file.strip_suffix(".rs"));
    format!("{}{TWIN}", name.unwrap_or(file))
}

/// No folder is added, as the compiler would spell its separator differently on each system.
fn in_scratch(file: &str) -> String {
    format!("case.{file}")
}

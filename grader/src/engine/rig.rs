//! All that is built once for an exercise and then serves every submission.

use super::Scope;
use super::build::{Builder, Built, Root};
use super::compile_cases::CompileCases;
use super::plan::Plan;
use crate::cache::fingerprint;
use crate::course::Exercise;
use crate::process;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

pub struct Rig {
    /// The tests, linked against no student's code at all.
    pub tests: Built,
    /// What a worker is linked against. None of it holds a hidden test.
    pub libraries: Vec<Built>,
    /// The other modules of `tests/api`, by name. They run on the student's side.
    pub adapters: BTreeMap<String, String>,
    pub compile_cases: CompileCases,
    pub plan: Plan,
    /// Changes whenever anything above does.
    pub id: String,
}

/// The libraries that all tests use: `kit`, and `support` if the course has one.
pub fn shared_libraries(builder: &Builder) -> Result<Vec<Built>> {
    let mut libraries = Vec::new();
    for name in ["kit", "support"] {
        let root = format!("exercises/{name}/src/lib.rs");
        if name == "kit" || builder.course_root.join(&root).exists() {
            libraries.push(builder.build(name, &Root::Library(root), &libraries)?);
        }
    }
    Ok(libraries)
}

impl Rig {
    pub fn new(
        builder: &Builder,
        shared: &[Built],
        exercise: &Exercise,
        scope: Scope,
    ) -> Result<Rig> {
        let name = &exercise.name;
        let api = Root::Library(format!("exercises/{name}/tests/api/mod.rs"));
        let api = builder.build("api", &api, shared)?;

        let mut files = vec![("visible", format!("exercises/{name}/tests/visible.rs"))];
        if scope == Scope::All {
            files.push(("hidden", format!("solutions/{name}/tests/hidden.rs")));
        }
        let mut program = String::new();
        for (module, path) in &files {
            ensure!(builder.course_root.join(path).is_file(), "the course has no {path}");
            program += &format!("#[path = {path:?}] mod {module};\n");
        }
        let lists: Vec<_> = files.iter().map(|(module, _)| format!("{module}::tests()")).collect();
        program += &format!(
            "fn main() -> std::process::ExitCode {{
                 let tests: Vec<_> = [{}].into_iter().flatten().collect();
                 kit::run(&visible::API, &tests, Vec::new)
             }}",
            lists.join(", ")
        );
        let tests = builder.build("tests", &Root::Program(program), shared)?;

        let mut command = Command::new(&tests.path);
        command.arg("--plan");
        let answer = process::run(command, None, Duration::from_secs(600))?;
        let plan: Plan = serde_json::from_str(&answer.output)
            .with_context(|| format!("the tests of {name} did not list themselves"))?;
        plan.check(exercise, builder.course_root, scope == Scope::All)?;

        let adapters = adapters(&exercise.folder.join("tests/api"))?;
        let libraries = [shared, &[api]].concat();
        let ids = libraries.iter().chain([&tests]).map(|built| &built.id);
        let compile_cases = CompileCases::read(exercise)?;
        let files = adapters.iter().chain(&compile_cases.files);
        let id = fingerprint(ids.chain(files.flat_map(|(name, text)| [name, text])));
        Ok(Rig { tests, libraries, adapters, compile_cases, plan, id })
    }
}

fn adapters(folder: &Path) -> Result<BTreeMap<String, String>> {
    let mut adapters = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(module) = name.strip_suffix(".rs").filter(|m| *m != "mod" && !m.contains('.')) {
            adapters.insert(module.to_owned(), fs::read_to_string(&path)?);
        }
    }
    Ok(adapters)
}

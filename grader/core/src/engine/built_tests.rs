//! All that is built once for an exercise and then serves every submission.

use super::Scope;
use super::build::{Builder, Built, Root};
use super::compile_cases::CompileCases;
use super::plan;
use crate::cache::fingerprint;
use crate::course::{Exercise, TomlFile};
use crate::process;
use anyhow::{Context, Result, ensure};
use kit::feedback::{ANSWERS, CAUSES, Catalogue, SIGNATURES};
use kit::protocol::{self, PLAN_FLAG, Plan};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

pub struct BuiltTests {
    /// The tests, linked against no student's code at all.
    pub tests: Built,
    /// The crates that they are made of.
    pub parts: Vec<Built>,
    /// What a worker is linked against. None of it holds a hidden test.
    pub libraries: Vec<Built>,
    /// The other modules of `tests/api`, by name. They run on the student's side.
    pub adapters: BTreeMap<String, String>,
    pub compile_cases: CompileCases,
    pub plan: Plan,
    /// The text of the recorded answers.
    pub answers: String,
    /// Changes whenever anything above does.
    pub id: String,
    /// It only words the outcomes, so a change in it needs no new run.
    pub catalogue: Catalogue,
}

/// The libraries that all tests use: `kit`, and `support` if the course has one.
pub fn shared_libraries(builder: &Builder) -> Result<Vec<Built>> {
    let mut libraries = vec![builder.build("kit", &Root::Kit, &[])?];
    let support = "exercises/support/src/lib.rs";
    if builder.course_root.join(support).exists() {
        libraries.push(builder.build("support", &Root::Library(support.into()), &libraries)?);
    }
    Ok(libraries)
}

impl BuiltTests {
    pub fn new(
        builder: &Builder,
        shared: &[Built],
        exercise: &Exercise,
        scope: Scope,
    ) -> Result<BuiltTests> {
        let name = &exercise.name;
        let mut shared = shared.to_vec();
        if let Some(folder) = &exercise.earlier_support {
            shared.truncate(1);
            let root = Root::Library(format!("{folder}/src/lib.rs"));
            shared.push(builder.build("support", &root, &shared)?);
        }
        let shared = &shared[..];
        let api = Root::Library(format!("exercises/{name}/tests/api/mod.rs"));
        let api = builder.build("api", &api, shared)?;

        let mut lists = vec![("visible", format!("exercises/{name}/tests/visible.rs"))];
        if scope == Scope::All {
            lists.push(("hidden", format!("solutions/{name}/tests/hidden.rs")));
        }
        // Each list is a crate, as it is under cargo, so that `crate::` means the same in both.
        let mut parts = shared.to_vec();
        for (name, path) in &lists {
            ensure!(builder.course_root.join(path).is_file(), "the course has no {path}");
            parts.push(builder.build(name, &Root::Library(path.clone()), shared)?);
        }
        let calls: Vec<_> = lists.iter().map(|(name, _)| format!("{name}::tests()")).collect();
        let program = format!(
            "fn main() -> std::process::ExitCode {{
                 let tests: Vec<_> = [{}].into_iter().flatten().collect();
                 kit::run(&visible::API, &tests, Vec::new)
             }}",
            calls.join(", ")
        );
        let tests = builder.build("tests", &Root::Program(program), &parts)?;

        let mut command = Command::new(&tests.path);
        command.arg(PLAN_FLAG);
        let answer = process::run(command, None, Duration::from_secs(600))?;
        let plan: Plan = protocol::read_reply(&answer.output)
            .with_context(|| format!("the tests of {name} did not list themselves"))?;
        plan::check(&plan, exercise, builder.course_root, scope == Scope::All)?;

        let adapters = adapters(&exercise.folder.join("tests/api"))?;
        let libraries = [shared, &[api]].concat();
        let ids = libraries.iter().chain([&tests]).map(|built| &built.id);
        let compile_cases = CompileCases::read(exercise)?;
        let files = adapters.iter().chain(&compile_cases.files);
        let files = files.flat_map(|(name, text)| [name, text]);

        let beside = |tests: &str, name| {
            TomlFile::read_if_there(&builder.course_root.join(tests).with_file_name(name))
        };
        let mut answers = String::new();
        for (_, tests) in &lists {
            answers += &(beside(tests, ANSWERS)?.text + "\n");
        }
        let id = fingerprint(ids.chain(files).chain([&answers]));
        let signatures = beside(&lists[lists.len() - 1].1, SIGNATURES)?;
        let causes = TomlFile::read_if_there(&exercise.folder.join(CAUSES))?;
        let catalogue = Catalogue::new(&causes.text, &signatures.text)
            .map_err(|(start, cause)| causes.mistake(start..start, cause))?;
        Ok(BuiltTests {
            tests,
            parts,
            libraries,
            adapters,
            compile_cases,
            plan,
            answers,
            id,
            catalogue,
        })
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

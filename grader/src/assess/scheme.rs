//! An exercise's marking scheme: its helpers, and the credits of its small slips. It lies with the
//! solution, and an exercise may have none.

use super::credits::{SLIPS, Slip};
use crate::course::{Exercise, TomlFile};
use crate::engine::{Built, Engine};
use anyhow::{Context, Result};
use kit::protocol::Function;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use toml::Spanned;

const SCHEME: &str = "marking.toml";
/// The largest credit, as a percentage of its function's points.
const MOST_CREDIT: u32 = 80;

pub struct Scheme {
    /// By their places in the list of functions.
    pub helpers: BTreeMap<usize, Helper>,
    /// Percentages, by the cause of a catalogued mistake.
    pub credits: BTreeMap<Spanned<String>, Spanned<u32>>,
    pub slips: Vec<Slip>,
    pub file: TomlFile,
    /// Built only once some answer needs it, so that correct ones cost nothing more.
    solution: OnceLock<Option<Built>>,
}

pub struct Helper {
    pub function: Function,
    /// An expression of its arguments that calls `course`.
    pub call: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SchemeFile {
    helpers: Vec<Spanned<String>>,
    /// For a helper whose arguments are not those of its line in `tests/api`.
    calls: BTreeMap<String, String>,
    credits: BTreeMap<Spanned<String>, Spanned<u32>>,
}

impl Scheme {
    pub fn read(engine: &Engine, exercise: &Exercise) -> Result<Scheme> {
        let folder = engine.course.solution_folder(exercise);
        let file = TomlFile::read_if_there(&folder.join(SCHEME))?;
        let SchemeFile { helpers: names, mut calls, credits } = file.parse()?;
        if let Some(credit) = credits.values().find(|credit| *credit.get_ref() > MOST_CREDIT) {
            let cause =
                format!("a credit is a percentage of its function's points, {MOST_CREDIT} at most");
            return Err(file.mistake(credit.span(), cause));
        }

        let functions = &engine.plan(exercise).functions;
        let mut helpers = BTreeMap::new();
        for name in names {
            let Some(index) =
                functions.iter().position(|function| function.name == *name.get_ref())
            else {
                return Err(
                    file.mistake(name.span(), format!("tests/api/mod.rs does not list `{name}`"))
                );
            };
            let function = functions[index].clone();
            let call =
                calls.remove(&function.name).unwrap_or(format!("course({})", function.arguments));
            helpers.insert(index, Helper { function, call });
        }
        let slips = TomlFile::read_if_there(&folder.join("tests").join(SLIPS))?;
        let slips = slips.text.lines().filter_map(Slip::read).collect();
        Ok(Scheme { helpers, credits, slips, file, solution: OnceLock::new() })
    }

    pub fn solution(&self, engine: &Engine, exercise: &Exercise) -> Result<Built> {
        // The compiler's words could quote the solution, and a student reads this.
        let built = self.solution.get_or_init(|| engine.build_solution(exercise).ok()).clone();
        built.context("the course's helpers could not be built")
    }
}

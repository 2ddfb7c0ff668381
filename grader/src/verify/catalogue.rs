//! Reads the answers that a course keeps to test its own tests.

use super::claim::{Claim, Expect};
use crate::course::{Course, Exercise, TomlFile};
use crate::source::Source;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::fs;
use std::path::Path;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mistakes {
    #[serde(default)]
    mistake: Vec<Mistake>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mistake {
    name: Spanned<String>,
    function: String,
    /// Callers of `function` that get this cause too, when they answer as they do here.
    #[serde(default)]
    shows_in: Vec<String>,
    cause: String,
    /// Other causes that are true of it too, such as its effect on other functions.
    #[serde(default)]
    also: Vec<String>,
    /// The file in `correct/` to edit, in place of the solution.
    base: Option<Spanned<String>>,
    /// Pairs of a text that occurs once and its replacement.
    edits: Vec<(Spanned<String>, String)>,
}

/// The stub, the solution, and all in the solution's `catalogue` folder, which may be absent.
pub fn claims(course: &Course, exercise: &Exercise) -> Result<Vec<Claim>> {
    let folder = course.solution_folder(exercise);
    let of_crate = |folder: &Path, what: &str, expect| -> Result<Claim> {
        let origin = format!("{}:1: the {what}", folder.join("src/lib.rs").display());
        Ok(Claim { origin, source: Source::read(&folder.join("src"))?, expect })
    };
    let mut claims = vec![
        of_crate(&exercise.folder, "stub", Expect::Stub)?,
        of_crate(&folder, "solution", Expect::Solution)?,
    ];
    let catalogue = folder.join("catalogue");
    claims.extend(whole_files(&catalogue.join("correct"), || Expect::FullMarks)?);
    claims.extend(whole_files(&catalogue.join("memorised"), || Expect::AQuarterAtMost)?);

    if catalogue.join("mistakes.toml").exists() {
        let file = TomlFile::read(&catalogue.join("mistakes.toml"))?;
        for mistake in file.parse::<Mistakes>()?.mistake {
            let mut source = claims[1].source.clone();
            let text = edited(&file, &mistake, &folder)?;
            source.files.insert("lib.rs".into(), text.into_bytes());
            let Mistake { name, function, shows_in, cause, also, .. } = mistake;
            let functions = [vec![function], shows_in].concat();
            let origin = file.mistake(name.span(), format!("the mistake \"{name}\"")).to_string();
            claims.push(Claim {
                origin,
                source,
                expect: Expect::Diagnosis { functions, cause, also },
            });
        }
    }
    Ok(claims)
}

fn whole_files(folder: &Path, expect: fn() -> Expect) -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let source = Source { files: [("lib.rs".into(), fs::read(&path)?)].into() };
            let origin = format!("{}:1: this answer", path.display());
            claims.push(Claim { origin, source, expect: expect() });
        }
    }
    claims.sort_by(|a, b| a.origin.cmp(&b.origin));
    Ok(claims)
}

fn edited(file: &TomlFile, mistake: &Mistake, solution: &Path) -> Result<String> {
    let base = match &mistake.base {
        Some(name) => solution.join("catalogue/correct").join(name.get_ref()),
        None => solution.join("src/lib.rs"),
    };
    let text = fs::read_to_string(&base).with_context(|| {
        file.mistake(mistake.name.span(), format!("cannot read {}", base.display()))
    })?;
    // Either file may have been saved with Windows line ends.
    let unix = |text: &str| text.replace("\r\n", "\n");
    let mut text = unix(&text);
    for (old, new) in &mistake.edits {
        let times = text.matches(&unix(old.get_ref())).count();
        if times != 1 {
            let cause = format!("this text occurs {times} times in {}, not once", base.display());
            return Err(file.mistake(old.span(), cause));
        }
        text = text.replace(&unix(old.get_ref()), &unix(new));
    }
    Ok(text)
}

//! What `cargo test` reads from the exercise's folder. At grading, the grader provides it.

use super::known::{ANSWERS, CAUSES, Catalogue, SIGNATURES};
use crate::api::{Api, locate};
use crate::protocol::Limits;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use toml::de::DeTable;

pub struct Files {
    pub chapter: String,
    pub limits: Limits,
    pub answers: String,
    pub catalogue: Catalogue,
    /// The student's files, by their paths under `src`.
    pub source: BTreeMap<String, Vec<u8>>,
}

impl Files {
    /// `tests` is the file that lists the tests.
    pub fn read(api: &Api, tests: &str) -> Result<Files, Box<dyn Error>> {
        let (api, tests) = (locate(api.file)?, locate(tests)?);
        let folder = api.ancestors().nth(3).ok_or("tests/api is in no exercise")?;
        let optional = |path: &Path| fs::read_to_string(path).unwrap_or_default();

        let text = fs::read_to_string(folder.join("exercise.toml"))?;
        let settings = DeTable::parse(&text).map_err(|error| format!("exercise.toml: {error}"))?;
        let setting = |key: &str| settings.get_ref().get(key).map(|value| value.get_ref());
        let limit = |key: &str| {
            let number = setting("limits")?.get(key)?.get_ref().as_integer()?;
            u64::from_str_radix(number.as_str(), number.radix()).ok()
        };
        let required = |key| limit(key).ok_or(format!("exercise.toml has no number for {key}"));
        let limits = Limits {
            small_ms: required("small_ms")?,
            large_ms: required("large_ms")?,
            pruning_ms: limit("pruning_ms").unwrap_or(required("large_ms")?),
            memory_mb: required("memory_mb")?,
        };

        let answers = [folder.join("tests").join(ANSWERS), tests.with_file_name(ANSWERS)];
        let signatures = optional(&tests.with_file_name(SIGNATURES));
        let catalogue = Catalogue::new(&optional(&folder.join(CAUSES)), &signatures);
        Ok(Files {
            chapter: setting("chapter").and_then(|value| value.as_str()).unwrap_or_default().into(),
            limits,
            answers: answers.map(|path| optional(&path)).join("\n"),
            catalogue: catalogue.map_err(|(_, cause)| format!("{CAUSES}: {cause}"))?,
            source: source(),
        })
    }
}

pub fn source() -> BTreeMap<String, Vec<u8>> {
    let mut source = BTreeMap::new();
    add_folder(Path::new("src"), "", &mut source);
    source
}

fn add_folder(folder: &Path, prefix: &str, source: &mut BTreeMap<String, Vec<u8>>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_folder(&entry.path(), &format!("{name}/"), source);
        } else if name.ends_with(".rs") {
            source.insert(name, fs::read(entry.path()).unwrap_or_default());
        }
    }
}

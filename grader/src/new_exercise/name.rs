//! The name and the number of a new exercise.

use crate::course::Course;
use anyhow::{Result, bail, ensure};
use std::fs;

const LONGEST: usize = 40;

/// Names that already mean something: to Rust, to the tests, in a handout, to mdBook and on Windows.
const RESERVED: &str = "std core alloc proc_macro test gen bool char str usize \
    kit support api serve visible hidden tests worker trybuild \
    grader grader_core all_exercises under_brackets book \
    summary index readme print toc con prn aux nul";

pub struct Name {
    pub number: u32,
    pub crate_name: String,
}

impl Name {
    /// Reads `knights_tour`, `knights-tour` or `09_knights_tour`, and refuses what is taken.
    pub fn choose(course: &Course, typed: &str) -> Result<Name> {
        ensure!(
            course.root.join("solutions").is_dir(),
            "this copy of the course has no solutions/; add an exercise to the instructor's copy"
        );
        let plain = typed.replace('-', "_");
        let (number, crate_name) = split(&plain);
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        ensure!(
            crate_name.starts_with(|c: char| c.is_ascii_lowercase())
                && crate_name.chars().all(is_allowed)
                && crate_name.len() <= LONGEST,
            "{typed:?} is no name for a crate; use up to {LONGEST} of a-z, 0-9 and _, and start \
             with a letter, as in knights_tour"
        );
        ensure!(
            syn::parse_str::<syn::Ident>(crate_name).is_ok(),
            "`{crate_name}` is a keyword of Rust; choose another name"
        );
        ensure!(
            !RESERVED.split(' ').any(|word| word == crate_name) && !is_used(course, crate_name),
            "`{crate_name}` is a name that Rust or the course already uses; choose another"
        );

        let exercises = course.exercises.iter().map(|exercise| exercise.names());
        for other in exercises.chain(course.not_set.clone()) {
            // The handout has a package `build_NAME` for each exercise.
            let clashes = |a: &str, b: &str| a == b || a.strip_prefix("build_") == Some(b);
            if clashes(crate_name, &other.crate_name) || clashes(&other.crate_name, crate_name) {
                bail!("the name `{crate_name}` is taken by exercises/{}", other.name);
            }
        }
        let mut highest = 0;
        for part in ["exercises", "solutions"] {
            for entry in fs::read_dir(course.root.join(part))? {
                let other = entry?.file_name().to_string_lossy().into_owned();
                let (its_number, its_name) = split(&other);
                ensure!(its_name != crate_name, "the name `{its_name}` is taken by {part}/{other}");
                if let Some(number) = number.filter(|_| its_number == number) {
                    bail!("the number {number} is taken by {part}/{other}; leave it out");
                }
                highest = highest.max(its_number.unwrap_or(0));
            }
        }
        let number = number.unwrap_or(highest.saturating_add(1));
        Ok(Name { number, crate_name: crate_name.to_owned() })
    }

    pub fn folder(&self) -> String {
        format!("{:02}_{}", self.number, self.crate_name)
    }

    pub fn title(&self) -> String {
        self.crate_name[..1].to_uppercase() + self.crate_name[1..].replace('_', " ").trim_end()
    }

    /// The chapter's name, less `.md` or `.html`.
    pub fn page(&self) -> String {
        self.crate_name.replace('_', "-")
    }

    pub fn chapter(&self) -> String {
        format!("book/src/{}.md", self.page())
    }
}

fn split(name: &str) -> (Option<u32>, &str) {
    let numbered = name.split_once('_').and_then(|(start, rest)| Some((start.parse().ok()?, rest)));
    numbered.map_or((None, name), |(number, rest)| (Some(number), rest))
}

/// Whether the tests are built with a crate of this name from a registry.
fn is_used(course: &Course, name: &str) -> bool {
    let lock = fs::read_to_string(course.root.join("exercises/Cargo.lock")).unwrap_or_default();
    let line = format!("name = \"{name}\"");
    let mut packages = lock.split("[[package]]");
    packages
        .any(|package| package.contains("source = ") && package.replace('-', "_").contains(&line))
}

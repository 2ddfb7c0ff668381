//! The files of a handout that name its exercises to cargo. `handout` and `update` both write them.
//!
//! Cargo can still load all these packages when an exercise is missing.

use toml_edit::{Array, Item, value};

/// The package that cargo's plain commands run at the top of the handout. It lies in `kit`, where
/// nothing is taken for a student's work.
pub const FOLDER: &str = "exercises/kit/all_exercises";

/// How the workspace names an exercise. Without the `..`, cargo would not apply `exclude` to it.
pub fn member(name: &str) -> String {
    format!("exercises/../exercise[s]/{name}")
}

/// For each exercise's folder and package, the files by their path in the handout.
pub fn files(exercises: &[(String, String)]) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut add = |name: &str, text: String| files.push((format!("{FOLDER}/{name}"), text.into()));
    let mut no_program = include_str!("runner/no_program.toml").to_owned();
    let mut under_brackets = include_str!("runner/brackets.toml").to_owned();
    let mut names = String::new();
    for (name, package) in exercises {
        let library = format!(include_str!("runner/library.toml"), package = package, name = name);
        add(&format!("build_{name}/Cargo.toml"), library);
        no_program += &format!("build_{package} = {{ path = \"../build_{name}\" }}\n");
        under_brackets += &format!("{package} = {{ path = \"../../../{name}\" }}\n");
        names += &format!("{name}\n");
    }
    add("no_program/Cargo.toml", no_program);
    add("[x]/Cargo.toml", under_brackets);
    add("exercises.txt", names);
    files
}

/// A manifest's list, with one path on each line.
pub fn lines(paths: impl IntoIterator<Item = String>) -> Item {
    let mut array = Array::from_iter(paths);
    array.iter_mut().for_each(|path| path.decor_mut().set_prefix("\n    "));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    value(array)
}

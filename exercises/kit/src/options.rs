//! What may follow `cargo test --`, with the meanings that Rust's own test runner gives it.

use crate::runner::Test;

#[derive(Default)]
pub struct Options {
    pub list: bool,
    pub show_output: bool,
    /// `--color always` or `--color never`.
    pub colour: Option<bool>,
    exact: bool,
    ignored_only: bool,
    filters: Vec<String>,
    skips: Vec<String>,
}

impl Options {
    pub fn read(arguments: impl Iterator<Item = String>) -> Options {
        let mut options = Options::default();
        let mut arguments = arguments
            .flat_map(|argument| argument.splitn(2, '=').map(str::to_owned).collect::<Vec<_>>());
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--list" => options.list = true,
                "--nocapture" | "--no-capture" | "--show-output" => options.show_output = true,
                "--exact" => options.exact = true,
                "--ignored" => options.ignored_only = true,
                "--skip" => options.skips.extend(arguments.next()),
                "--color" => {
                    let choice = arguments.next().filter(|choice| choice != "auto");
                    options.colour = choice.map(|choice| choice == "always");
                }
                "--test-threads" | "--format" | "--logfile" | "-Z" => drop(arguments.next()),
                flag if flag.starts_with('-') => {}
                _ => options.filters.push(argument),
            }
        }
        options
    }

    pub fn selects(&self, test: &Test) -> bool {
        let path = path(test);
        let matches = |words: &String| {
            if self.exact { path == *words } else { path.contains(&words.replace(' ', "_")) }
        };
        !self.ignored_only
            && (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skips.iter().any(matches)
    }
}

/// The name that filters see, so that `cargo test is_safe` runs the tests of that function.
pub fn path(test: &Test) -> String {
    format!("{}::{}", test.function, test.name)
}

//! What may follow `cargo test --`, with the meanings that Rust's own test runner gives it.
//! A filter may also be a test's name in any form in which it is printed.

use crate::runner::Test;

#[derive(Default)]
pub struct Options {
    pub list: bool,
    pub show_output: bool,
    /// Make only the first call that fails: in a worker, or for a debugger in this process.
    pub alone: bool,
    pub debug: bool,
    /// `--color always` or `--color never`.
    pub colour: Option<bool>,
    pub ignored_only: bool,
    pub exact: bool,
    pub filters: Vec<String>,
    pub skips: Vec<String>,
    /// The arguments other than `--exact`, the filters and the skips.
    pub flags: Vec<String>,
}

impl Options {
    pub fn read(mut arguments: impl Iterator<Item = String>) -> Options {
        let mut options = Options::default();
        while let Some(argument) = arguments.next() {
            // The dashes around a pasted heading are no flag.
            if argument.starts_with("---") || !argument.starts_with('-') {
                options.filters.push(argument);
                continue;
            }
            let (flag, attached) = argument.split_once('=').unwrap_or((&argument, ""));
            let takes_value =
                matches!(flag, "--skip" | "--color" | "--test-threads" | "--format" | "--logfile");
            let value = match attached {
                "" if takes_value || flag == "-Z" => arguments.next(),
                "" => None,
                value => Some(value.to_owned()),
            };
            match flag {
                "--list" => options.list = true,
                "--nocapture" | "--no-capture" | "--show-output" => options.show_output = true,
                "--alone" => options.alone = true,
                "--debug" => options.debug = true,
                "--ignored" => options.ignored_only = true,
                "--color" => {
                    let choice = value.as_deref().filter(|choice| *choice != "auto");
                    options.colour = choice.map(|choice| choice == "always");
                }
                _ => {}
            }
            match flag {
                "--exact" => options.exact = true,
                "--skip" => options.skips.extend(value),
                _ => options.flags.extend([flag.to_owned()].into_iter().chain(value)),
            }
        }
        options
    }

    /// Those of the tests' `paths` that are asked for.
    pub fn choose<'a>(&self, paths: &'a [String]) -> Vec<&'a String> {
        let named_by_any = |filters: &[String]| -> Vec<_> {
            filters.iter().flat_map(|filter| self.named(filter, paths)).collect()
        };
        // A name that is pasted without quotes arrives as one filter for each word.
        let are_words = self.filters.iter().all(|word| !word.contains(' ') && !word.contains("::"));
        let as_one = self.named(&self.filters.join(" "), paths);
        let has_colon = self.filters.iter().any(|word| word.ends_with(':'));
        let is_one_name = are_words && (has_colon || !as_one.is_empty());
        let wanted = if is_one_name { as_one } else { named_by_any(&self.filters) };
        let skipped = named_by_any(&self.skips);
        let is_wanted = |path: &&String| self.filters.is_empty() || wanted.contains(path);
        paths.iter().filter(is_wanted).filter(|path| !skipped.contains(path)).collect()
    }

    /// The paths that hold the filter. Failing that, the filter may be a whole line of output.
    fn named<'a>(&self, filter: &str, paths: &'a [String]) -> Vec<&'a String> {
        let wanted = words(filter);
        let holds_filter = |path: &&String| match self.exact {
            true => tails(path).any(|tail| words(tail) == wanted),
            false => path.contains(filter) || (!wanted.is_empty() && words(path).contains(&wanted)),
        };
        let found: Vec<_> = paths.iter().filter(holds_filter).collect();
        if !found.is_empty() || !filter.contains(' ') {
            return found;
        }
        let title = |path: &str| words(tails(path).last().unwrap_or(path));
        let is_quoted = |title: &String| format!(" {wanted} ").contains(&format!(" {title} "));
        let quoted = paths.iter().map(|path| title(path)).filter(is_quoted);
        let longest = quoted.filter(|title| title.contains(' ')).max_by_key(String::len);
        paths.iter().filter(|path| Some(title(path)) == longest).collect()
    }
}

/// The name that filters see, so that `cargo test is_safe` runs the tests of that function.
pub fn path(test: &Test) -> String {
    format!("{}::{}", test.function, test.name)
}

/// For `a::b::c`: itself, `b::c` and `c`.
fn tails(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.split_once("::")?.1))
}

/// The same for `is_safe::the_top_row` and `is_safe: the top row`.
fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

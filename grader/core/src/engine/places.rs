//! Keeps the paths of this machine, which can name the instructor, out of what students read.

use std::cmp::Reverse;
use std::path::PathBuf;

/// Each path with the words that stand for it, the longest first.
pub struct Places(Vec<(String, &'static str)>);

impl Places {
    pub fn new(places: impl IntoIterator<Item = (PathBuf, &'static str)>) -> Places {
        let mut spellings = Vec::new();
        for (path, name) in places.into_iter().filter(|(path, _)| path.parent().is_some()) {
            let real = dunce::canonicalize(&path);
            spellings.extend(real.iter().chain([&path]).map(|p| (p.display().to_string(), name)));
        }
        spellings.sort_by_key(|(path, _)| Reverse(path.len()));
        Places(spellings)
    }

    pub fn hide(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (path, name)| replace(&text, path, name))
    }
}

/// Replaces whole paths only, so that a home of `/root` leaves `src/root.rs` alone.
fn replace(text: &str, path: &str, name: &str) -> String {
    let mut hidden = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(path) {
        let (before, after) = (&text[..start], &text[start + path.len()..]);
        // An option such as `-L` stands right against its path.
        let word = before.rsplit([' ', '\n', '"', '\'', '`', '(', '=', ':', ',']).next();
        let starts_here = word.is_some_and(|word| word.starts_with('-'))
            || !before.ends_with(char::is_alphanumeric);
        if starts_here && !after.starts_with(char::is_alphanumeric) {
            hidden += &text[copied..start];
            hidden += name;
            copied = start + path.len();
        }
    }
    hidden + &text[copied..]
}

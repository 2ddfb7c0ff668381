//! A TOML file that people edit, kept with its text so that a mistake can be given a line.

use anyhow::{Context, Error, Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::Spanned;

const NEWER: &str = "install a newer grader, such as the one that came with the course";

#[derive(Debug)]
pub struct TomlFile {
    pub path: PathBuf,
    pub text: String,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<TomlFile> {
        let text = fs::read_to_string(path)
            .with_context(|| format!("cannot read {} as UTF-8 text", path.display()))?;
        Ok(TomlFile { path: path.to_owned(), text })
    }

    /// A file that is not there reads as empty.
    pub fn read_if_there(path: &Path) -> Result<TomlFile> {
        match path.symlink_metadata() {
            Ok(_) => TomlFile::read(path),
            Err(_) => Ok(TomlFile { path: path.to_owned(), text: String::new() }),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error: toml::de::Error| {
            let mut cause = error.message().to_owned();
            // A later release may add keys without a new `format`.
            if cause.starts_with("unknown field") {
                cause += &format!(
                    ". If it is not a mistake, the file is newer than this grader; {NEWER}"
                );
            }
            self.mistake(error.span().unwrap_or(0..0), cause)
        })
    }

    /// The file's `format` is told first, as a newer file may have keys that look like mistakes.
    pub fn parse_format<T: DeserializeOwned>(&self, known: u32) -> Result<T> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<Spanned<u32>>,
        }

        let Some(format) = self.parse::<Version>()?.format.filter(|f| *f.get_ref() != known) else {
            return self.parse();
        };
        let remedy = if *format.get_ref() > known { NEWER } else { "write that number here" };
        Err(self.mistake(format.span(), format!("this grader reads format {known} only; {remedy}")))
    }

    /// An error in the form `file:line: cause`, for the bytes at `span`.
    pub fn mistake(&self, span: Range<usize>, cause: impl Display) -> Error {
        anyhow!("{}: {cause}", self.place(span))
    }

    /// `file:line`
    pub fn place(&self, span: Range<usize>) -> String {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        format!("{}:{line}", self.path.display())
    }
}

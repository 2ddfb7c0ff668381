//! A TOML file that people edit, kept with its text so that a mistake can be given a line.

use anyhow::{Context, Error, Result, anyhow};
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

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
        toml::from_str(&self.text)
            .map_err(|error| self.mistake(error.span().unwrap_or(0..0), error.message()))
    }

    /// An error in the form `file:line: cause`, for the bytes at `span`.
    pub fn mistake(&self, span: Range<usize>, cause: impl Display) -> Error {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {cause}", self.path.display())
    }
}

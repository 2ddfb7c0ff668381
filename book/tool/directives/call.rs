//! The arguments of a directive. Reading one uses it up, so that a misspelt one is noticed.

use crate::page::Page;
use anyhow::{Context, Result, ensure};
use std::cell::RefCell;
use std::ops::RangeInclusive;

pub struct Call<'a> {
    pub page: &'a Page<'a>,
    words: RefCell<Vec<String>>,
}

impl<'a> Call<'a> {
    pub(super) fn new(arguments: &str, page: &'a Page) -> Result<Self> {
        let words = shlex::split(arguments).context("a quotation mark is never closed")?;
        Ok(Call { page, words: RefCell::new(words) })
    }

    /// The next argument; `what` names it if it is missing.
    pub fn word(&self, what: &str) -> Result<String> {
        self.next_if(|_| true).with_context(|| format!("{what} is missing"))
    }

    /// The next argument, as a number in `range`.
    pub fn number(&self, range: RangeInclusive<usize>) -> Result<usize> {
        parse_number(&self.word("a number")?, range)
    }

    /// The next argument, if it passes the test.
    pub fn next_if(&self, test: impl Fn(&str) -> bool) -> Option<String> {
        let mut words = self.words.borrow_mut();
        words.first().is_some_and(|word| test(word)).then(|| words.remove(0))
    }

    /// All the arguments that are left.
    pub fn rest(&self) -> Vec<String> {
        self.words.take()
    }

    /// Whether the word `name` is among the arguments.
    pub fn flag(&self, name: &str) -> bool {
        self.take(|word| word == name).is_some()
    }

    /// The value of `name=value`.
    pub fn option(&self, name: &str) -> Option<String> {
        let prefix = format!("{name}=");
        self.take(|word| word.starts_with(&prefix)).map(|word| word[prefix.len()..].to_owned())
    }

    fn take(&self, test: impl Fn(&str) -> bool) -> Option<String> {
        let mut words = self.words.borrow_mut();
        let index = words.iter().position(|word| test(word))?;
        Some(words.remove(index))
    }

    pub(super) fn finish(self) -> Result<()> {
        let rest = self.rest();
        ensure!(rest.is_empty(), "`{}` means nothing here", rest.join(" "));
        Ok(())
    }
}

pub fn parse_number(word: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("`{word}` is not a number from {} to {}", range.start(), range.end())
    })
}

/// Reads `1,3` as a row and a column.
pub fn parse_pair(
    word: &str,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> Result<(usize, usize)> {
    let (row, column) =
        word.split_once(',').with_context(|| format!("`{word}` is not row,column"))?;
    Ok((parse_number(row, rows)?, parse_number(column, columns)?))
}

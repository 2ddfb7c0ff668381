//! The causes that an exercise knows: their sentences, and the signatures that they are known by.

use crate::protocol::{Cause, Outcome};
use std::collections::BTreeMap;
use toml::de::DeTable;

/// In an exercise's folder.
pub const CAUSES: &str = "causes.toml";
/// Beside `visible.rs` for the visible tests, and beside `hidden.rs` for all of them.
pub const SIGNATURES: &str = "signatures.txt";
/// Beside `visible.rs` and `hidden.rs`; the second adds to the first.
pub const ANSWERS: &str = "answers.txt";

#[derive(Default)]
pub struct Catalogue {
    pub causes: BTreeMap<String, Cause>,
    mistakes: Vec<Signature>,
}

/// What one known mistake answers in the tests of one function.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub function: String,
    pub cause: String,
    /// By the name of each test that it fails.
    pub tests: BTreeMap<String, Option<u64>>,
}

impl Signature {
    pub fn of(function: &str, cause: &str, outcomes: &[Outcome]) -> Signature {
        let own = outcomes.iter().filter(|outcome| outcome.test.function == function);
        let tests = own.filter_map(|o| Some((o.test.name.clone(), o.finding.as_ref()?.signature)));
        Signature { function: function.into(), cause: cause.into(), tests: tests.collect() }
    }

    /// As a line of `SIGNATURES`.
    pub fn line(&self) -> String {
        let test = |(name, signature): (&String, &Option<u64>)| match signature {
            Some(signature) => format!(" {name}={signature:x}"),
            None => format!(" {name}="),
        };
        format!(
            "{} {}{}",
            self.function,
            self.cause,
            self.tests.iter().map(test).collect::<String>()
        )
    }

    fn read(line: &str) -> Option<Signature> {
        let mut words = line.split(' ');
        let (function, cause) = (words.next()?.into(), words.next()?.into());
        let tests = words.filter_map(|word| word.split_once('='));
        let tests = tests.map(|(name, digits)| (name.into(), u64::from_str_radix(digits, 16).ok()));
        Some(Signature { function, cause, tests: tests.collect() })
    }

    fn agrees_with(&self, outcome: &Outcome) -> bool {
        let found = outcome.finding.as_ref().map(|finding| finding.signature);
        self.tests.get(&outcome.test.name).copied() == found
    }
}

/// A mistake in a file, with the place of its first byte.
pub type Slip = (usize, String);

/// The causes in the text of a `CAUSES` file, each with the place where it starts.
pub fn read_causes(text: &str) -> Result<Vec<(usize, Cause)>, Slip> {
    let file = DeTable::parse(text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
    let mut causes = Vec::new();
    for (name, entry) in file.get_ref() {
        let (start, name) = (name.span().start, name.get_ref().to_string());
        let mut cause = Cause { name, ..Cause::default() };
        for (key, value) in entry.get_ref().as_table().into_iter().flatten() {
            match (key.get_ref().as_ref(), value.get_ref().as_str()) {
                ("sentence", Some(text)) => cause.sentence = text.trim().into(),
                ("section", Some(text)) => cause.section = text.trim().into(),
                _ => {
                    return Err((
                        key.span().start,
                        "a cause has only the texts `sentence` and `section`".into(),
                    ));
                }
            }
        }
        if cause.sentence.is_empty() || cause.name.contains(char::is_whitespace) {
            return Err((start, "a cause needs a name without spaces, and a `sentence`".into()));
        }
        causes.push((start, cause));
    }
    Ok(causes)
}

impl Catalogue {
    /// From the texts of `CAUSES` and `SIGNATURES`, which are empty where there is no such file.
    pub fn new(causes: &str, signatures: &str) -> Result<Catalogue, Slip> {
        let all = read_causes(include_str!("causes.toml"))?.into_iter().chain(read_causes(causes)?);
        let lines = signatures.lines().filter(|line| !line.starts_with('#'));
        Ok(Catalogue {
            causes: all.map(|(_, cause)| (cause.name.clone(), cause)).collect(),
            mistakes: lines.filter_map(Signature::read).collect(),
        })
    }

    /// The cause of one of `all`: that of the known mistake which answers the same, or else the
    /// one that the test found.
    pub fn cause(&self, outcome: &Outcome, all: &[Outcome]) -> Option<Cause> {
        let found = outcome.finding.as_ref()?.cause.as_ref();
        let worded = |cause: &Cause| match cause.sentence.as_str() {
            "" => self.causes.get(&cause.name).cloned(),
            _ => Some(cause.clone()),
        };
        self.recognise(outcome, all).cloned().or_else(|| found.and_then(worded))
    }

    fn recognise(&self, outcome: &Outcome, all: &[Outcome]) -> Option<&Cause> {
        let finding = outcome.finding.as_ref().filter(|finding| finding.signature.is_some())?;
        let function = &outcome.test.function;
        let alike = self
            .mistakes
            .iter()
            .filter(|mistake| mistake.function == *function && mistake.agrees_with(outcome));
        let (in_all, in_this): (Vec<_>, Vec<_>) = alike.partition(|mistake| {
            all.iter().filter(|o| o.test.function == *function).all(|o| mistake.agrees_with(o))
        });
        // With no probes, one test sees too little to know a mistake by.
        let alike = if in_all.is_empty() && finding.was_probed { in_this } else { in_all };
        // Where two mistakes answer alike, naming either would be a guess.
        let cause = &alike.first()?.cause;
        self.causes.get(cause).filter(|_| alike.iter().all(|other| other.cause == *cause))
    }
}

//! The right answers, as `grader record` wrote them down from the solution.
//!
//! A line holds the answers to one list of calls: its label, then each answer after a tab. A long
//! answer is `#` and its fingerprint. One that a glance should not give away is `%` and its text in
//! hexadecimal digits. Of two lines with one label, the later counts.

use crate::text;
use crate::wire::{self, Wire};
use std::fmt::Debug;
use std::hash::Hasher;

/// The longest answer that is recorded as text.
pub const MAX_TEXT: usize = 100_000;

/// Stands for a value of any size, and is the same on every machine.
pub type Fingerprint = u64;

pub fn fingerprint(value: &impl Wire) -> Fingerprint {
    fingerprint_bytes(&wire::encode(value))
}

pub(crate) fn fingerprint_bytes(bytes: &[u8]) -> Fingerprint {
    // Unlike its successor, this one is promised never to change.
    #[allow(deprecated)]
    let mut hasher = std::hash::SipHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// What is known of the right answer to one call.
pub struct Recorded<T> {
    pub(crate) value: Option<T>,
    pub(crate) fingerprint: Option<Fingerprint>,
}

impl<T> Recorded<T> {
    /// The answer itself, unless it was too long to record.
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// Whether this is the right answer's fingerprint.
    pub fn is(&self, fingerprint: Fingerprint) -> bool {
        self.fingerprint == Some(fingerprint)
    }
}

pub(crate) fn label<I: Wire + Debug>(function: &str, inputs: &Vec<I>) -> String {
    let first = inputs.first().map(|input| text::call(function, input)).unwrap_or_default();
    format!("{:016x} {first} and {} more", fingerprint(inputs), inputs.len().saturating_sub(1))
}

/// The answers on the line with this label, if there is one and it is whole.
pub(crate) fn look_up<T: Wire>(
    record: &str,
    label: &str,
    fingerprint: fn(&T) -> Fingerprint,
) -> Option<Vec<Recorded<T>>> {
    let line =
        record.lines().rev().find_map(|line| line.strip_prefix(label)?.strip_prefix('\t'))?;
    let read = |entry: &str| {
        if let Some(digits) = entry.strip_prefix('#') {
            let fingerprint = Some(u64::from_str_radix(digits, 16).ok()?);
            return Some(Recorded { value: None, fingerprint });
        }
        let value = T::read(&mut unpack(entry)?.as_str())?;
        Some(Recorded { fingerprint: Some(fingerprint(&value)), value: Some(value) })
    };
    line.split('\t').map(read).collect()
}

/// Keeps a text from being read at a glance. It is no secret: `unpack` brings it back.
pub fn pack(text: &str) -> String {
    format!("%{}", text::hex(text.as_bytes()))
}

/// The text itself, whether or not it was packed.
pub fn unpack(entry: &str) -> Option<String> {
    match entry.trim().strip_prefix('%') {
        Some(digits) => String::from_utf8(text::from_hex(digits)?).ok(),
        None => Some(entry.to_owned()),
    }
}

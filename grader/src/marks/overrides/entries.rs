//! An overrides file as it was typed.

use serde::Deserialize;
use toml::{Spanned, Value};

/// The version of the overrides file that this grader reads.
pub const FORMAT: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entries {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// Whose file it is.
    pub name: Option<String>,
    pub assignment: Option<Spanned<String>>,
    pub student: Vec<MarkEntry>,
    pub withdrawn: Vec<WithdrawnEntry>,
    pub adjustment: Vec<AdjustmentEntry>,
    pub extension: Vec<PeriodEntry>,
    pub late: Vec<PeriodEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkEntry {
    pub id: Spanned<Value>,
    pub mark: Spanned<Value>,
    pub out_of: Option<Spanned<Value>>,
    pub earned: Option<Spanned<Value>>,
    pub reason: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WithdrawnEntry {
    pub exercise: Spanned<Value>,
    pub test: Spanned<String>,
    pub reason: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdjustmentEntry {
    pub id: Spanned<Value>,
    pub exercise: Option<Spanned<Value>>,
    pub points: Option<Spanned<Value>>,
    pub reason: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PeriodEntry {
    pub id: Spanned<Value>,
    pub days: Option<Spanned<Value>>,
    pub hours: Option<Spanned<Value>>,
    pub minutes: Option<Spanned<Value>>,
    pub reason: Option<Spanned<String>>,
}

//! What an exercise is recognised by, which is all that is needed of one that is not set.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    /// The folder's name, such as `02_queens`.
    pub name: String,
    pub crate_name: String,
    pub(super) functions: Vec<String>,
}

impl Names {
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().map(String::as_str)
    }

    pub fn answers_to(&self, name: &str) -> bool {
        answers_to(&self.name, &self.crate_name, name)
    }
}

pub fn answers_to(folder: &str, crate_name: &str, name: &str) -> bool {
    let last_part = name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next();
    let name = last_part.unwrap_or(name).to_lowercase().replace(['-', ' '], "_");
    let number = folder.split('_').next().and_then(|digits| digits.parse::<u32>().ok());
    name == folder.to_lowercase().replace('-', "_")
        || name == crate_name
        || (number.is_some() && number == name.parse().ok())
}

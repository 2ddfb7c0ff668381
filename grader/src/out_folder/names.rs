//! File names for students, whose ids can hold anything.

use sha2::{Digest, Sha256};
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// Well under the 255 bytes that file systems allow.
const MAX_BYTES: usize = 100;

/// One name for each id, distinct and valid on every system. An id that will not do as it is
/// gets a tag made from the id alone, so that it is the same on every run.
pub fn file_stems(ids: &[&str]) -> Vec<String> {
    let stems: Vec<_> = ids.iter().map(|id| plain(id)).collect();
    let mut uses = HashMap::new();
    for stem in &stems {
        *uses.entry(folded(stem)).or_insert(0) += 1;
    }
    let name = |(id, stem): (&&str, String)| {
        if id.nfc().eq(stem.chars()) && uses[&folded(&stem)] == 1 {
            return stem;
        }
        let tag: String = Sha256::digest(id)[..6].iter().map(|b| format!("{b:02x}")).collect();
        format!("{stem}~{tag}")
    };
    ids.iter().zip(stems).map(name).collect()
}

/// Windows and macOS take names that differ only in case for the same file.
pub fn folded(name: &str) -> String {
    name.to_uppercase().to_lowercase()
}

/// The text with `_` for whatever a file name should not hold.
pub fn plain(text: &str) -> String {
    let allowed = |c: char| if c.is_alphanumeric() || " -.".contains(c) { c } else { '_' };
    let mut name: String = text.nfc().map(allowed).collect();
    name.truncate(name.floor_char_boundary(MAX_BYTES));
    let name = name.trim_matches([' ', '.']).trim_start_matches('-');
    if name.is_empty() || is_windows_device(name) { format!("_{name}") } else { name.to_owned() }
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || port.is_some_and(|number| number.chars().map(char::is_numeric).eq([true]))
}

#[cfg(test)]
mod tests {
    use super::{file_stems, folded};
    use std::collections::{BTreeSet, HashSet};

    #[test]
    fn ordinary_ids_are_kept() {
        let ids = ["ana", "Núria Oñate_73015", "j.smith-2", "王芳"];
        assert_eq!(file_stems(&ids), ids);
    }

    #[test]
    fn any_ids_give_distinct_plain_names() {
        let long = "ñ".repeat(70);
        let parts =
            ["a", "A", "..", "/", "\\", ":", " ", "\x1b", "é", "e\u{301}", "NUL", "_", &long];
        let mut random = fastrand::Rng::with_seed(3);
        let mut id = || (0..random.usize(..4)).map(|_| random.choice(parts).unwrap()).collect();
        let ids: BTreeSet<String> = (0..2000).map(|_| id()).collect();
        let stems = file_stems(&ids.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(stems.iter().map(|stem| folded(stem)).collect::<HashSet<_>>().len(), ids.len());
        for stem in stems {
            assert!(!stem.contains(['/', '\\', ':', '\x1b']) && stem.len() < 120, "{stem}");
            assert!(!stem.starts_with('.') && stem.split('.').next() != Some("NUL"), "{stem}");
        }
    }
}

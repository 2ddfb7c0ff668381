//! Keeps earlier exercises working when the new handout lacks them and changes `support`.
//!
//! Their tests were written for the `support` that came with them, so they get a copy of that.

use super::record::Record;
use super::{Files, is_in, text};
use crate::cache::fingerprint;
use crate::course::given::essence;
use anyhow::Result;
use toml_edit::{DocumentMut, value};

/// In `kit`, nothing is taken for a student's work.
const FOLDER: &str = "exercises/kit/earlier";
const SUPPORT: &str = "exercises/support";

/// Adds to `files` the copies of `support` that the `kept` exercises need.
pub fn keep_support(old: &Record, kept: &[String], files: &mut Files) -> Result<()> {
    let originals = |folder: &str| -> Files {
        let paths = old.paths().filter(|path| is_in(path, folder));
        paths.filter_map(|path| Some((path.clone(), old.original(&path)?))).collect()
    };
    let mut support = originals(SUPPORT);
    if !files.keys().any(|path| is_in(path, SUPPORT)) {
        files.extend(support.clone());
    }
    let is_changed = support.iter().any(|(path, old)| {
        files.get(path).is_none_or(|new| essence(path, new) != essence(path, old))
    });
    // It finds the fixtures beside its own folder.
    support.extend(originals("exercises/fixtures"));
    let id = fingerprint(support.iter().map(|(path, content)| essence(path, content)));
    let (id, mut is_needed) = (&id[..6], false);

    for name in kept {
        let path = format!("exercises/{name}/Cargo.toml");
        let Some(manifest) = files.get(&path) else { continue };
        let mut manifest: DocumentMut = text(manifest).parse()?;
        let list = manifest.get_mut("dev-dependencies").and_then(|list| list.as_table_like_mut());
        let Some(entry) = list.and_then(|list| list.get_mut("support")) else { continue };
        let place = entry.get("path").and_then(|place| place.as_str()).unwrap_or_default();
        if let Some(copy) = place.strip_prefix("../kit/earlier/").and_then(|p| p.split_once('/')) {
            files.extend(originals(&format!("{FOLDER}/{}", copy.0)));
        } else if is_changed && place == "../support" {
            entry["path"] = value(format!("../kit/earlier/{id}/support"));
            entry["package"] = value(format!("support_{id}"));
            entry.as_inline_table_mut().into_iter().for_each(|entry| entry.fmt());
            files.insert(path, manifest.to_string().into());
            is_needed = true;
        }
    }

    for (path, mut content) in support.into_iter().filter(|_| is_needed) {
        if path == format!("{SUPPORT}/Cargo.toml") {
            let mut manifest: DocumentMut = text(&content).parse()?;
            manifest["package"]["name"] = value(format!("support_{id}"));
            content = manifest.to_string().replace("\"../kit\"", "\"../../..\"").into();
        }
        files.insert(path.replacen("exercises", &format!("{FOLDER}/{id}"), 1), content);
    }
    Ok(())
}

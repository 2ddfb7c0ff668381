//! Which overrides files a run into the folder uses.

use super::{OutFolder, resolve};
use anyhow::{Result, bail};
use std::fs;
use std::path::PathBuf;

const OWN: &str = "overrides.toml";

impl OutFolder {
    /// The files that are `named`, or else the folder's own, and then each assistant's.
    /// The folder remembers the named ones, so that a rerun cannot forget them.
    pub fn overrides_files(&mut self, named: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let own = self.store.folder.join(OWN);
        let (has_own, own_place) = (own.symlink_metadata().is_ok(), resolve(&own)?);
        let last = std::mem::take(&mut self.store.overrides);
        let (there, gone): (Vec<_>, Vec<_>) = last.into_iter().partition(|path| path.exists());
        let mut chosen = match (there.first(), gone.first()) {
            _ if !named.is_empty() => named.to_vec(),
            (None, _) if has_own => vec![own],
            (Some(_), Some(gone)) => bail!(
                "the last run used the overrides in {}, which is gone. Name each file with \
                 --overrides",
                gone.display()
            ),
            (None, Some(gone)) => bail!(
                "the last run used the overrides in {}, which is gone. Name the file with \
                 --overrides, or create an empty {} to grade without it",
                gone.display(),
                own.display()
            ),
            (Some(last), None) if has_own && !there.contains(&own_place) => bail!(
                "the last run used the overrides in {}, and now there is also {}. \
                 Name each file to use with --overrides",
                last.display(),
                own.display()
            ),
            (_, None) => there,
        };
        let places = chosen.iter().map(|path| resolve(path)).collect::<Result<Vec<_>>>()?;
        if places != [own_place] {
            self.store.overrides = places;
        }

        let mut assistants = Vec::new();
        for entry in fs::read_dir(&self.store.folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.starts_with("overrides") && name.ends_with(".toml") && name != OWN {
                assistants.push(entry.path());
            }
        }
        assistants.sort();
        chosen.extend(assistants);
        Ok(chosen)
    }
}

//! The path that the instructor names, which can be walked as often as needed.

use super::limits;
use super::walk::{self, Budget, Data, Entry, Next, Visitor};
use crate::names::{self, Archive};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Download {
    path: PathBuf,
    /// The name of the folder or file itself, even if it was given as `.`.
    pub name: String,
    pub kind: Kind,
    /// The wrapping folders, which are left off every path.
    wrappers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Folder,
    Archive(Archive),
    File,
}

impl Download {
    pub fn open(path: &Path) -> Result<Download> {
        let real = dunce::canonicalize(path)?;
        let name = path.file_name().or(real.file_name()).unwrap_or("submission".as_ref());
        let name = names::text(name.as_encoded_bytes());
        ensure!(real.is_dir() || real.is_file(), "it is neither a folder nor a file");
        let kind = match names::archive(&name) {
            _ if real.is_dir() => Kind::Folder,
            Some((_, kind @ (Archive::Zip | Archive::Tar))) => Kind::Archive(kind),
            _ => Kind::File,
        };
        Ok(Download { path: real, name, kind, wrappers: Vec::new() })
    }

    /// The same download, seen from inside its folder `name`.
    pub fn inside(&self, name: &str) -> Download {
        Download { wrappers: [&self.wrappers[..], &[name.to_owned()]].concat(), ..self.clone() }
    }

    /// The archive `name` at the top of this download, if that lies on disk.
    pub fn archive(&self, name: &str) -> Option<Download> {
        let path = self.path.join(self.wrappers.join("/")).join(name);
        let is_file = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
        Download::open(&path).ok().filter(|inner| is_file && inner.kind != Kind::File)
    }

    pub fn walk(&self, visit: &mut Visitor) -> Result<()> {
        let visit = &mut |path: &[String], entry: Entry| match path.strip_prefix(&self.wrappers[..])
        {
            Some([]) => Ok(Next::Enter),
            Some(path) => visit(path, entry),
            None if self.wrappers.starts_with(path) => Ok(Next::Enter),
            None => Ok(Next::Skip),
        };
        let data = || Data::on_disk(&self.path).context("cannot open it");
        match self.kind {
            Kind::Folder => walk::folder(&self.path, visit),
            Kind::File => visit(std::slice::from_ref(&self.name), Entry::File(data()?)).map(drop),
            Kind::Archive(kind) => {
                let data = data()?;
                let bytes = limits::INFLATED_BYTES.max(data.size * limits::DOWNLOAD_GROWTH);
                walk::archive(kind, data, &Budget::new(limits::DOWNLOAD_ENTRIES, bytes), visit)
            }
        }
    }
}

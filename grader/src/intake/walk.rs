//! Visits the entries of a folder, a zip or a tarball in one way. Nothing is written, no link is
//! followed, and a file is opened only when the visitor asks.

use super::names::{self, Archive};
use super::reread::{self, Opener, ReadSeek};
use super::{limits, unzip};
use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use std::cell::Cell;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::rc::Rc;
use walkdir::WalkDir;
use zip::read::{Config, OwnedZipFileEntry};
use zip::unstable::read::ZipIterable;

pub enum Entry<'a> {
    Folder,
    File(Data<'a>),
    /// A link, a pipe or a device, with the words that say which.
    Special(&'static str),
    Unreadable(String),
}

/// The bytes of a file, not yet read.
pub struct Data<'a> {
    pub size: u64,
    place: Place<'a>,
}

enum Place<'a> {
    Disk(&'a Path),
    Zip { entry: Rc<OwnedZipFileEntry>, reader: &'a mut Box<dyn ReadSeek>, zip: &'a Opener },
    Tar(&'a mut dyn Read),
}

/// Whether to go into a folder. Archives list all their entries whatever the answer.
#[derive(PartialEq)]
pub enum Next {
    Enter,
    Skip,
}

/// Gets each entry with the parts of its path. An error ends the walk.
pub type Visitor<'a> = dyn FnMut(&[String], Entry) -> Result<Next> + 'a;

/// How much more a walk may take in. Archives inside one another share one.
pub struct Budget {
    entries: usize,
    bytes: u64,
    spent_bytes: Cell<u64>,
}

impl Budget {
    pub fn new(entries: usize, bytes: u64) -> Budget {
        Budget { entries, bytes, spent_bytes: Cell::new(0) }
    }

    fn check_entries(&self, count: usize) -> Result<()> {
        ensure!(count <= self.entries, "it holds more than {} entries, the limit", self.entries);
        Ok(())
    }

    fn spend(&self, bytes: u64) -> Result<()> {
        self.spent_bytes.set(self.spent_bytes.get().saturating_add(bytes));
        let limit = self.bytes / 1_000_000;
        ensure!(self.spent_bytes.get() <= self.bytes, "it unpacks to over {limit} MB, the limit");
        Ok(())
    }
}

const LINK: &str = "a link, and links are never followed";
const NOT_A_FILE: &str = "a pipe or a device, not a file";
const DAMAGED_ZIP: &str = "it is damaged, cut off or not a zip";
const DAMAGED_TAR: &str = "it is damaged, cut off or not a tarball";

pub fn folder(root: &Path, visit: &mut Visitor) -> Result<()> {
    let mut entries = WalkDir::new(root).min_depth(1).into_iter();
    while let Some(found) = entries.next() {
        let found = match found {
            Ok(found) => found,
            Err(error) => {
                let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                match error.path().filter(|path| *path != root) {
                    Some(path) => visit(&disk_parts(path, root, true), Entry::Unreadable(cause))?,
                    None => bail!(cause),
                };
                continue;
            }
        };
        let kind = found.file_type();
        let entry = if kind.is_dir() {
            Entry::Folder
        } else if kind.is_file() {
            Data::on_disk(found.path())
                .map_or_else(|error| Entry::Unreadable(error.to_string()), Entry::File)
        } else {
            Entry::Special(if kind.is_symlink() { LINK } else { NOT_A_FILE })
        };
        let next = visit(&disk_parts(found.path(), root, kind.is_dir()), entry)?;
        if next == Next::Skip && kind.is_dir() {
            entries.skip_current_dir();
        }
    }
    Ok(())
}

fn disk_parts(path: &Path, root: &Path, is_folder: bool) -> Vec<String> {
    let text = |part: &OsStr| names::text(part.as_encoded_bytes());
    let mut parts: Vec<_> = path.strip_prefix(root).unwrap_or(path).iter().map(text).collect();
    // Some tools unpack a zip from Windows into files with backslashes in their names.
    if !is_folder && let Some(name) = parts.pop() {
        parts.extend(names::parts(&name));
    }
    parts
}

pub fn archive(kind: Archive, data: Data, budget: &Budget, visit: &mut Visitor) -> Result<()> {
    match kind {
        Archive::Zip => zip(&data.opener(budget)?, budget, visit),
        Archive::Tar => data.read_with(|file| tar(file, budget, visit)),
        Archive::Other(name) => bail!("it is a {name} archive; only zip, tar and tar.gz are read"),
    }
}

fn zip(zip: &Opener, budget: &Budget, visit: &mut Visitor) -> Result<()> {
    let mut index = ZipIterable::try_new(zip()?, Config::default()).context(DAMAGED_ZIP)?;
    budget.check_entries(index.len())?;
    let mut reader = zip()?;
    for entry in index.files().context(DAMAGED_ZIP)? {
        let entry = entry.context(DAMAGED_ZIP)?;
        let path = names::parts(&entry.name()?);
        let entry = if entry.is_symlink() {
            Entry::Special(LINK)
        } else if entry.is_dir() {
            Entry::Folder
        } else {
            let size = entry.size();
            let place = Place::Zip { entry: Rc::new(entry.into()), reader: &mut reader, zip };
            Entry::File(Data { size, place })
        };
        visit(&path, entry)?;
    }
    Ok(())
}

fn tar(file: &mut dyn Read, budget: &Budget, visit: &mut Visitor) -> Result<()> {
    // The tar crate holds an entry's headers in memory, however long they claim to be.
    const HEADER_BYTES: u64 = 1_000_000;
    const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

    // Browsers inflate a .tar.gz and keep its name, so the name does not tell.
    let mut file = BufReader::new(file);
    let is_gzip = file.fill_buf()?.starts_with(&GZIP_MARK);
    let stream: Box<dyn Read> =
        if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let allowed = Cell::new(HEADER_BYTES);
    let mut archive = tar::Archive::new(Metered { stream, allowed: &allowed });
    let mut reached = 0;
    for (count, entry) in (1..).zip(archive.entries()?) {
        let mut entry = entry.context(DAMAGED_TAR)?;
        let size = entry.size();
        budget.check_entries(count)?;
        budget.spend(size.saturating_add(entry.raw_file_position().saturating_sub(reached)))?;
        reached = entry.raw_file_position() + size;
        allowed.set(size + HEADER_BYTES);

        let path = names::parts(&names::text(&entry.path_bytes()));
        let kind = entry.header().entry_type();
        let entry = if kind.is_pax_global_extensions() {
            continue;
        } else if kind.is_dir() {
            Entry::Folder
        } else if kind.is_file() || kind.is_gnu_sparse() {
            Entry::File(Data { size, place: Place::Tar(&mut entry) })
        } else {
            Entry::Special(if kind.is_symlink() || kind.is_hard_link() { LINK } else { NOT_A_FILE })
        };
        visit(&path, entry)?;
    }
    // The checksum of a gzip stream comes at its very end.
    io::copy(&mut archive.into_inner(), &mut io::sink()).context(DAMAGED_TAR)?;
    Ok(())
}

/// A stream that fails once it has given more than is allowed.
struct Metered<'a> {
    stream: Box<dyn Read + 'a>,
    allowed: &'a Cell<u64>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}

impl<'a> Data<'a> {
    pub fn on_disk(path: &'a Path) -> io::Result<Data<'a>> {
        Ok(Data { size: path.metadata()?.len(), place: Place::Disk(path) })
    }

    pub fn read_with<T>(self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        match self.place {
            Place::Disk(path) => read(&mut File::open(path)?),
            Place::Zip { entry, reader, zip } => {
                unzip::check_memory(&entry, zip)?;
                read(&mut unzip::open(OwnedZipFileEntry::as_ref(&entry), reader)?)
            }
            Place::Tar(stream) => read(stream),
        }
    }

    /// The whole file. The caller has checked `size`.
    pub fn bytes(self) -> Result<Vec<u8>> {
        let size = self.size;
        let mut bytes = Vec::with_capacity(size as usize);
        // Asking for one byte more reaches the end, where a zip checks its checksum.
        self.read_with(|file| Ok(file.take(size + 1).read_to_end(&mut bytes)?))?;
        ensure!(bytes.len() as u64 == size, "it is cut off, or changed while it was read");
        Ok(bytes)
    }

    fn opener(self, budget: &Budget) -> Result<Opener> {
        match self.place {
            Place::Disk(path) => {
                let path = path.to_owned();
                // A small buffer, as a zip is read in short pieces with a seek before each.
                Ok(Rc::new(move || Ok(Box::new(BufReader::with_capacity(512, File::open(&path)?)))))
            }
            Place::Tar(_) => {
                ensure!(
                    self.size <= limits::ZIP_IN_TARBALL_BYTES,
                    "it is a zip of over {} MB inside a tarball, the limit; unpack the tarball",
                    limits::ZIP_IN_TARBALL_BYTES / 1_000_000
                );
                Ok(reread::in_memory(self.bytes()?))
            }
            Place::Zip { .. } if self.size <= reread::TAIL_BYTES => {
                Ok(reread::in_memory(self.bytes()?))
            }
            Place::Zip { entry, reader, zip } => {
                budget.spend(self.size)?;
                unzip::check_memory(&entry, zip)?;
                // This names a password or an unknown method, which are not damage.
                unzip::open(OwnedZipFileEntry::as_ref(&entry), reader)?;
                let zip = zip.clone();
                let restart = move || -> io::Result<Box<dyn Read>> {
                    Ok(Box::new(unzip::stream(&entry, &zip)?))
                };
                reread::seekable(self.size, Rc::new(restart)).context(DAMAGED_ZIP)
            }
        }
    }
}

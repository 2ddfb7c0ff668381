//! Visits the entries of a folder, a zip or a tarball in one way. No link is followed, and a
//! file is opened only when the visitor asks.

use super::limits;
use crate::names::{self, Archive};
use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use std::cell::Cell;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use walkdir::WalkDir;
use zip::read::{Config, OwnedZipFileEntry};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipReadOptions};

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
    Zip(Box<OwnedZipFileEntry>, &'a File),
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
        Archive::Zip => zip(&data.into_file(budget)?, budget, visit),
        Archive::Tar => data.read_with(|file| tar(file, budget, visit)),
        Archive::Other(name) => bail!("it is a {name} archive; only zip, tar and tar.gz are read"),
    }
}

fn zip(zip: &File, budget: &Budget, visit: &mut Visitor) -> Result<()> {
    // The index and the entries can share the file, as each seeks before it reads.
    let index = BufReader::with_capacity(512, zip);
    let mut index = ZipIterable::try_new(index, Config::default()).context(DAMAGED_ZIP)?;
    budget.check_entries(index.len())?;
    for entry in index.files().context(DAMAGED_ZIP)? {
        let entry = entry.context(DAMAGED_ZIP)?;
        let path = names::parts(&entry.name()?);
        let entry = if entry.is_symlink() {
            Entry::Special(LINK)
        } else if entry.is_dir() {
            Entry::Folder
        } else {
            Entry::File(Data { size: entry.size(), place: Place::Zip(Box::new(entry.into()), zip) })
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
            Place::Zip(entry, mut zip) => {
                check_dictionary(&entry, zip)?;
                read(&mut (*entry).as_ref().with_reader(&mut zip, ZipReadOptions::new())?)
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

    /// A zip has its index at its end, so one inside an archive is copied to a temporary file.
    fn into_file(self, budget: &Budget) -> Result<File> {
        if let Place::Disk(path) = self.place {
            return Ok(File::open(path)?);
        }
        let size = self.size;
        budget.spend(size)?;
        let mut file = tempfile::tempfile().context("cannot make a temporary file")?;
        let copied = self.read_with(|data| Ok(io::copy(&mut data.take(size + 1), &mut file)?))?;
        ensure!(copied == size, DAMAGED_ZIP);
        Ok(file)
    }
}

/// Refuses an entry that would take too much memory to inflate. Only LZMA can: its decoder holds
/// what it has inflated, up to the size of a dictionary that the entry itself chooses.
fn check_dictionary(entry: &OwnedZipFileEntry, mut zip: &File) -> Result<()> {
    let limit = limits::LZMA_DICTIONARY_BYTES;
    if entry.compression() != CompressionMethod::Lzma || entry.size() <= limit {
        return Ok(());
    }
    let start = entry.as_ref().with_reader(&mut zip, ZipReadOptions::new())?.data_start();
    // The size follows a version, a length and a byte of settings.
    zip.seek(SeekFrom::Start(start.context("its data cannot be found")? + 5))?;
    let mut size = [0; 4];
    zip.read_exact(&mut size)?;
    ensure!(
        u64::from(u32::from_le_bytes(size)) <= limit,
        "it is compressed with an LZMA dictionary of over {} MiB, the limit; unpack it",
        limit >> 20
    );
    Ok(())
}

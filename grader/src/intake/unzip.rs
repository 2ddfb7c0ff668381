//! Inflates one entry of a zip, whichever method compressed it.

use super::limits;
use super::reread::{Opener, ReadSeek};
use anyhow::{Context, Result, ensure};
use self_cell::{MutBorrow, self_cell};
use std::io::{self, Read, SeekFrom};
use std::rc::Rc;
use zip::read::{OwnedZipFileEntry, ZipFile, ZipFileEntry};
use zip::{CompressionMethod, ZipReadOptions};

/// Refuses an entry that would take too much memory to inflate. Only LZMA can: its decoder holds
/// what it has inflated, up to the size of a dictionary that the entry itself chooses.
pub fn check_memory(entry: &OwnedZipFileEntry, zip: &Opener) -> Result<()> {
    let limit = limits::LZMA_DICTIONARY_BYTES;
    if entry.compression() != CompressionMethod::Lzma || entry.size() <= limit {
        return Ok(());
    }
    let mut reader = zip()?;
    let start = entry.as_ref().with_reader(&mut reader, ZipReadOptions::new())?.data_start();
    // The size follows a version, a length and a byte of settings.
    reader.seek(SeekFrom::Start(start.context("its data cannot be found")? + 5))?;
    let mut size = [0; 4];
    reader.read_exact(&mut size)?;
    ensure!(
        u64::from(u32::from_le_bytes(size)) <= limit,
        "it is compressed with an LZMA dictionary of over {} MiB, the limit; unpack it",
        limit >> 20
    );
    Ok(())
}

pub type File<'a> = ZipFile<'a, Box<dyn ReadSeek>>;

pub fn open<'a>(entry: ZipFileEntry<'a>, zip: &'a mut Box<dyn ReadSeek>) -> io::Result<File<'a>> {
    Ok(entry.with_reader(zip, ZipReadOptions::new())?)
}

self_cell!(
    /// An open entry together with the zip that it borrows, so that it can outlive the walk's step.
    pub struct Stream {
        owner: (Rc<OwnedZipFileEntry>, MutBorrow<Box<dyn ReadSeek>>),
        #[not_covariant]
        dependent: File,
    }
);

pub fn stream(entry: &Rc<OwnedZipFileEntry>, zip: &Opener) -> io::Result<Stream> {
    let owner = (entry.clone(), MutBorrow::new(zip()?));
    Stream::try_new(owner, |(entry, zip)| open(OwnedZipFileEntry::as_ref(entry), zip.borrow_mut()))
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, file| file.read(buffer))
    }
}

//! Seeking in a stream that can only be read from its start.
//!
//! A student's zip lies compressed inside the download's zip, and may hold a `target` of a
//! gigabyte. Reading it again costs a little time, where holding it would cost memory or disk.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::rc::Rc;

pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// Opens the same bytes as often as it is called.
pub type Opener = Rc<dyn Fn() -> io::Result<Box<dyn ReadSeek>>>;
type Restart = Rc<dyn Fn() -> io::Result<Box<dyn Read>>>;

/// The end of the stream is kept, because a zip has its index there.
pub const TAIL_BYTES: u64 = 8_000_000;
/// A zip that lists its entries in order needs one or two.
const MAX_RESTARTS: u32 = 8;

pub fn in_memory(bytes: Vec<u8>) -> Opener {
    let bytes: Rc<[u8]> = bytes.into();
    Rc::new(move || Ok(Box::new(Cursor::new(bytes.clone()))))
}

/// Makes the first `length` bytes of the stream that `restart` gives seekable.
pub fn seekable(length: u64, restart: Restart) -> io::Result<Opener> {
    let tail_start = length.saturating_sub(TAIL_BYTES);
    let mut stream = restart()?.take(length);
    skip(&mut stream, tail_start)?;
    let mut tail = Vec::new();
    stream.read_to_end(&mut tail)?;
    let tail = Rc::new(tail);
    Ok(Rc::new(move || {
        let (restart, tail) = (restart.clone(), tail.clone());
        Ok(Box::new(Reread { restart, restarts: 0, stream: None, tail, tail_start, position: 0 }))
    }))
}

struct Reread {
    restart: Restart,
    restarts: u32,
    /// The open stream, and how far it has been read.
    stream: Option<(Box<dyn Read>, u64)>,
    tail: Rc<Vec<u8>>,
    tail_start: u64,
    position: u64,
}

impl Reread {
    fn read_stream(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut stream, reached) = match self.stream.take() {
            Some((stream, reached)) if reached <= self.position => (stream, reached),
            _ if self.restarts == MAX_RESTARTS => {
                return Err(io::Error::other("it is large, and its entries are out of order"));
            }
            _ => {
                self.restarts += 1;
                ((self.restart)()?, 0)
            }
        };
        skip(&mut stream, self.position - reached)?;
        let count = stream.read(buffer)?;
        self.stream = Some((stream, self.position + count as u64));
        Ok(count)
    }
}

impl Read for Reread {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.position.checked_sub(self.tail_start) {
            Some(offset) => self.tail.get(offset as usize..).unwrap_or_default().read(buffer)?,
            None => self.read_stream(buffer)?,
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reread {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let end = self.tail_start + self.tail.len() as u64;
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => end.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

fn skip(stream: &mut impl Read, count: u64) -> io::Result<()> {
    if io::copy(&mut stream.take(count), &mut io::sink())? < count {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(())
}

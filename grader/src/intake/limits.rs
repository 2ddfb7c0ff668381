//! What a submission may cost to read. The manual's page on submissions states the same figures.

use anyhow::{Result, ensure};

/// Entries of one submission, not counting what lies in the folders that are passed over.
pub const ENTRIES: usize = 20_000;
/// Entries of one student's archive, with those of `target` and `.git`.
pub const ARCHIVE_ENTRIES: usize = 300_000;
/// Entries of the archive that is the download itself.
pub const DOWNLOAD_ENTRIES: usize = 20_000_000;
/// Students in a class.
pub const STUDENTS: usize = 50_000;
/// Archives in one submission.
pub const ARCHIVES: usize = 50;
/// Archives inside one another in one submission.
pub const NESTING: usize = 4;
/// Bytes of a path within a submission.
pub const PATH_BYTES: usize = 1_000;
/// Source files of one submission, and their bytes together.
pub const SOURCE_FILES: usize = 1_000;
pub const SOURCE_BYTES: u64 = 20_000_000;
/// Files of one submission that may each be a copy of an exercise.
pub const COPIES: usize = 200;
/// Bytes that are inflated only to get past them: a tarball's files, and a zip inside an archive.
pub const INFLATED_BYTES: u64 = 4_000_000_000;
/// A download that is a tarball may instead grow to this many times its size.
pub const DOWNLOAD_GROWTH: u64 = 20;
/// The dictionary of a zip's entry that is compressed with LZMA, which has to fit in memory.
pub const LZMA_DICTIONARY_BYTES: u64 = 64 << 20;

pub fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    ensure!(count <= limit, "found more than {limit} {things}, the limit");
    Ok(())
}

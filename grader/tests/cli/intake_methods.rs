//! Zips that are compressed with something other than Deflate.

use crate::common::*;
use crate::intake_common::*;
use flate2::{Compression, Crc, write::DeflateEncoder};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::Write;
use zip::{CompressionMethod, write::SimpleFileOptions};

fn with_method(path: &str, content: &[u8], method: CompressionMethod) -> Vec<u8> {
    zip_with(&[(path, content)], SimpleFileOptions::default().compression_method(method))
}

/// The zip crate cannot write these methods, so `packed` is stored and its headers are changed.
fn relabelled(path: &str, content: &[u8], method: u16, packed: &[u8]) -> Vec<u8> {
    let mut zip = with_method(path, packed, CompressionMethod::Stored);
    let mut crc = Crc::new();
    crc.update(content);
    let index = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    for at in [8, index + 10] {
        zip[at..][..2].copy_from_slice(&method.to_le_bytes());
        zip[at + 6..][..4].copy_from_slice(&crc.sum().to_le_bytes());
        zip[at + 14..][..4].copy_from_slice(&(content.len() as u32).to_le_bytes());
    }
    zip
}

/// Blocks that are not compressed are the same in Deflate and Deflate64.
fn deflate64(path: &str, content: &[u8]) -> Vec<u8> {
    let mut packed = DeflateEncoder::new(Vec::new(), Compression::none());
    packed.write_all(content).unwrap();
    relabelled(path, content, 9, &packed.finish().unwrap())
}

fn bzip2(path: &str, content: &[u8]) -> Vec<u8> {
    with_method(path, content, CompressionMethod::Bzip2)
}

/// It asks for a dictionary of 1 GiB, which a small file never fills.
fn lzma_stream(content: &[u8]) -> Vec<u8> {
    let options = LzmaOptions::with_preset(0);
    let header = [&[9, 4, 5, 0, options.get_props()][..], &(1u32 << 30).to_le_bytes()].concat();
    let mut packed = LzmaWriter::new_no_header(header, &options, false).unwrap();
    packed.write_all(content).unwrap();
    packed.finish().unwrap()
}

fn lzma(path: &str, content: &[u8]) -> Vec<u8> {
    relabelled(path, content, 14, &lzma_stream(content))
}

#[test]
fn each_method_is_read_also_around_a_zip_too_large_to_hold() {
    let dir = TestFolder::toy();
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let large = zip_with(&[(LIB, HALF), ("target/debug/big", &vec![0; 8_100_000])], stored);
    for (index, pack) in [deflate64, bzip2, lzma].iter().enumerate() {
        dir.write(&format!("class/{index}.zip"), pack(LIB, RIGHT));
        dir.write(&format!("class/{index}b.zip"), pack("work.zip", &large));
    }
    assert_eq!(marks(&dir.grade("class")).join(" "), "0=10 0b=5 1=10 1b=5 2=10 2b=5");
}

#[test]
fn a_large_lzma_dictionary_is_refused_before_it_fills() {
    let dir = TestFolder::toy();
    let large = vec![0; 68_000_000];
    for (id, path) in [("ana", "work.zip"), ("bo", "work.tar")] {
        dir.write(&format!("class/{id}.zip"), relabelled(path, &large, 14, &lzma_stream(b"x")));
    }
    let results = dir.grade("class");
    for id in ["ana", "bo"] {
        assert_not_graded(&results, id, "LZMA dictionary of over 64 MiB");
    }
}

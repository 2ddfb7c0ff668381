//! Builds downloads, and checks what the grader makes of them. Every student here is invented.

use crate::common::*;
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Paths with their contents. In an archive, a path that ends in `/` is a folder.
pub type Files<'a> = &'a [(&'a str, &'a [u8])];

pub const LIB: &str = "09_words/src/lib.rs";
/// Versions of the toy exercise that get 10, 5 and 0 points.
pub const RIGHT: &[u8] = TOY_SOLUTION.as_bytes();
pub const HALF: &[u8] = b"pub fn double(x: i32) -> i32 { 2 * x }\n\
    pub fn shout(_: &str) -> String { todo!() }\n";
pub const STUB: &[u8] = include_bytes!("../toy/exercises/09_words/src/lib.rs");

pub fn zip(files: Files) -> Vec<u8> {
    zip_with(files, SimpleFileOptions::default())
}

pub fn zip_with(files: Files, options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(path, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tar(files: Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, path, *content).unwrap();
    }
    tar.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

pub fn lay_out(dir: &TestFolder, folder: &str, files: Files) {
    for (path, content) in files {
        dir.write(&format!("{folder}/{path}"), content);
    }
}

/// Grades the files as a folder, a zip and a wrapped tarball, which have to agree.
#[track_caller]
pub fn grade_download(files: Files) -> Value {
    let dir = TestFolder::toy();
    lay_out(&dir, "download", files);
    dir.write("download.zip", zip(files));
    let paths: Vec<_> = files.iter().map(|(path, _)| format!("wrapper/{path}")).collect();
    let wrapped: Vec<_> = paths.iter().zip(files).map(|(p, (_, c))| (p.as_str(), *c)).collect();
    dir.write("download.tar.gz", gzip(&tar(&wrapped)));

    let results = dir.grade("download");
    assert_eq!(marks(&dir.grade("download.zip")), marks(&results));
    assert_eq!(marks(&dir.grade("download.tar.gz")), marks(&results));
    results
}

/// Each student as `id=score`, with `null` for one who is not graded.
pub fn marks(results: &Value) -> Vec<String> {
    let mark = |one: &Value| format!("{}={}", one["id"].as_str().unwrap(), one["score"]);
    results["submissions"].as_array().unwrap().iter().map(mark).collect()
}

#[track_caller]
pub fn assert_not_graded(results: &Value, id: &str, cause: &str) {
    let student = student(results, id);
    assert_eq!(student["score"], Value::Null, "{id} was graded");
    assert_has(student["error"].as_str().unwrap(), cause);
}

//! Links, pipes and oversized or damaged archives cost their own student and nobody else.

use crate::common::*;
use crate::intake_common::*;
use grader_core::course::Course;
use std::io::Cursor;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// A tarball that claims `size` bytes for its one entry.
fn claiming(kind: tar::EntryType, size: u64) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.set_path("data").unwrap();
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_cksum();
    gzip(&[header.as_bytes(), &vec![b'a'; 2_000_000][..]].concat())
}

fn zip_of_many(count: usize, path: impl Fn(usize) -> String, content: &[u8]) -> Vec<u8> {
    let paths: Vec<_> = (0..count).map(path).collect();
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), content)).collect();
    files.push((LIB, RIGHT));
    zip_with(&files, stored())
}

fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Stored)
}

#[test]
fn each_limit_refuses_only_its_own_student() {
    let dir = TestFolder::toy();
    let nested =
        |depth| (0..depth).fold(zip(&[(LIB, RIGHT)]), |inner, _| zip(&[("a.zip", &inner)]));
    let refused = [
        ("archives", zip_of_many(50, |i| format!("{i}.zip"), &zip(&[])), "50 archives"),
        ("copies", zip_of_many(200, |i| format!("{i}.rs"), RIGHT), "200 files with graded"),
        ("deep", nested(4), "nested more than 4 deep"),
        ("entries", zip_of_many(20_000, |i| i.to_string(), b""), "20000 files and folders"),
        ("large", zip(&[(LIB, &vec![b' '; 1_000_001])]), "over 1000000 bytes"),
        ("path", zip_of_many(1, |_| "a/".repeat(600) + "b", b""), "path of more than 1000"),
        ("sources", zip_of_many(1_000, |i| format!("{i}.rs"), b""), "1000 source files"),
        ("bomb", zip(&[("a.tgz", &claiming(tar::EntryType::Regular, 5 << 30))]), "over 4000 MB"),
        ("name", zip(&[("a.tgz", &claiming(tar::EntryType::GNULongName, 1 << 30))]), "too long"),
    ];
    for (id, bytes, _) in &refused {
        dir.write(&format!("class/{id}.zip"), bytes);
    }
    dir.write("class/ana.zip", nested(3));
    dir.write("class/bo.zip", zip_of_many(21_000, |i| format!("target/debug/{i}.rs"), b""));
    let results = dir.grade("class");
    for (id, _, cause) in refused {
        assert_not_graded(&results, id, cause);
    }
    assert_eq!(student(&results, "ana")["score"], 10);
    assert_eq!(student(&results, "bo")["score"], 10);
}

#[test]
fn damage_matters_in_the_work_and_not_in_target_which_is_never_read() {
    let dir = TestFolder::toy();
    let whole = zip_with(&[("target/debug/a.rs", b"built"), (LIB, RIGHT)], stored());
    for (id, spot) in [("ana", b"built"), ("bo", b"2 * x")] {
        let mut bytes = whole.clone();
        bytes[whole.windows(5).position(|window| window == spot).unwrap()] += 1;
        dir.write(&format!("class/{id}.zip"), bytes);
    }
    let results = dir.grade("class");
    assert_eq!(marks(&results), ["ana=10", "bo=null"]);
    assert_not_graded(&results, "bo", "checksum");
}

#[test]
fn a_zip_too_large_to_hold_is_read_inside_the_download() {
    let dir = TestFolder::toy();
    let inner = zip_with(&[(LIB, RIGHT), ("target/debug/big", &vec![0; 9_000_000])], stored());
    let download: Files = &[("Ana_1_assignsubmission_file/work.zip", &inner)];
    dir.write("stored.zip", zip_with(download, stored()));
    dir.write("deflated.zip", zip(download));
    assert_eq!(marks(&dir.grade("stored.zip")), ["Ana_1=10"]);
    assert_eq!(marks(&dir.grade("deflated.zip")), ["Ana_1=10"]);
}

#[test]
fn a_large_zip_is_read_inside_a_tarball() {
    let dir = TestFolder::toy();
    let inner = zip_with(&[(LIB, RIGHT), ("target/debug/big", &vec![0; 33_000_000])], stored());
    dir.write("class/ana.tar", tar(&[("work.zip", &inner)]));
    assert_eq!(marks(&dir.grade("class")), ["ana=10"]);
}

#[test]
fn a_link_in_an_archive_is_not_followed() {
    let dir = TestFolder::toy();
    let solution = dir.path("course/solutions").join(LIB);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink(LIB, solution.display(), stored()).unwrap();
    dir.write("class/ana.zip", zip.finish().unwrap().into_inner());
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Link);
    header.set_size(0);
    tar.append_link(&mut header, LIB, solution).unwrap();
    dir.write("class/bo.tar", tar.into_inner().unwrap());
    let results = dir.grade("class");
    assert_not_graded(&results, "ana", "09_words/src/lib.rs is a link");
    assert_not_graded(&results, "bo", "09_words/src/lib.rs is a link");
}

#[cfg(unix)]
#[test]
fn links_and_pipes_on_disk_matter_only_in_place_of_the_work() {
    use std::{fs, os::unix::fs::symlink, process::Command};
    let dir = TestFolder::toy();
    let place = |path: &str| {
        let path = dir.path("class").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    };
    let link = |path, to| symlink(dir.path("course/solutions").join(to), place(path)).unwrap();
    link("file/09_words/src/lib.rs", LIB);
    link("folder/09_words", TOY);
    link("module/09_words/src/sums.rs", LIB);
    dir.submit("module", TOY, "mod sums; pub use sums::*;");
    link("whole", "");
    link("spare/shortcut", "");
    link("spare/words", "");
    link("spare/old.rs", LIB);
    link("spare/09_words/src/unused.rs", LIB);
    dir.submit("spare", TOY, HALF);
    for pipe in ["pipe/09_words/src/lib.rs", "piped.zip", "spare/log"] {
        assert!(Command::new("mkfifo").arg(place(pipe)).status().unwrap().success());
    }
    let results = dir.grade("class");
    for id in ["file", "folder", "module", "whole"] {
        assert_not_graded(&results, id, "a link");
    }
    assert_not_graded(&results, "pipe", "a pipe");
    assert_not_graded(&results, "piped", "a pipe");
    assert_eq!(student(&results, "spare")["score"], 5);
}

#[test]
fn a_randomly_damaged_archive_gives_the_true_source_or_none() {
    let dir = TestFolder::toy();
    let mut random = fastrand::Rng::with_seed(6);
    let packed = zip(&[(LIB, RIGHT)]);
    let kinds = [
        ("zip", zip(&[("inner.zip", &packed)])),
        ("tgz", gzip(&tar(&[(LIB, RIGHT)]))),
        ("zip", packed),
    ];
    for id in 0..600 {
        let (ending, mut bytes) = kinds[id % kinds.len()].clone();
        let spot = random.usize(..bytes.len());
        if random.u8(..4) == 0 {
            bytes.truncate(spot);
        } else {
            bytes[spot] = random.u8(..);
        }
        dir.write(&format!("class/s{id}.{ending}"), bytes);
    }
    let course = Course::find(&dir.path("course")).unwrap();
    let class = grader::read_class(&dir.path("class"), &course).unwrap();
    assert_eq!(class.len(), 600);
    let read: Vec<_> = class.iter().filter_map(|one| one.work.as_ref().ok()).collect();
    assert!((1..600).contains(&read.len()));
    assert!(read.iter().all(|work| work[TOY].files["lib.rs"] == RIGHT));
}

//! Whatever `src` holds, `reset --undo` brings it back.
#![cfg(target_os = "linux")]

use crate::common::*;
use crate::student_common::*;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use walkdir::WalkDir;

const FOLDER: &str = "course/exercises/09_words";

/// For each entry of the exercise, its content if it is a file, and its target if it is a link.
fn state(dir: &TestFolder) -> BTreeMap<PathBuf, (Option<Vec<u8>>, Option<PathBuf>)> {
    let paths = WalkDir::new(dir.path(FOLDER)).into_iter().map(|e| e.unwrap().into_path());
    paths.map(|path| (path.clone(), (fs::read(&path).ok(), path.read_link().ok()))).collect()
}

#[test]
fn any_tree_survives_a_reset_and_its_undo() {
    let dir = toy_handout();
    dir.write("outside/mine.rs", "// not the exercise's");
    let stub = state(&dir);
    let long = [b'n'; 255];
    let names: [&[u8]; 7] =
        [b"lib.rs", b"caf\xe9.rs", b"a\nb", b"parts", b"target", b"x.rs.bak", &long];
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..40 {
        let src = dir.path(FOLDER).join("src");
        fs::remove_dir_all(&src).unwrap();
        for _ in 0..random.usize(1..8) {
            let mut path = src.clone();
            for _ in 0..random.usize(usize::from(round % 8 != 0)..4) {
                path.push(OsStr::from_bytes(names[random.usize(..names.len())]));
            }
            if path.ancestors().any(|above| above.is_symlink() || above.is_file()) {
                continue;
            }
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            // These fail where a folder is already there.
            let _ = match random.u8(..5) {
                0 => fs::create_dir(path),
                1 => symlink(dir.path("outside"), path),
                2 => symlink("nowhere", path),
                _ => fs::write(path, format!("// round {round}")),
            };
        }
        let work = state(&dir);
        assert_has(exits(0, dir.run(&["reset", "9"])), &format!("09_words-{}\n", round + 1));
        assert_eq!(state(&dir), stub);
        exits(0, dir.run(&["reset", "9", "--undo"]));
        assert_eq!(state(&dir), work);
        assert_eq!(dir.read("outside/mine.rs"), "// not the exercise's");

        fs::remove_dir_all(dir.path(FOLDER)).unwrap();
        exits(0, dir.run(&["reset", "9"]));
    }
}

#[test]
fn an_undo_keeps_what_it_replaces() {
    let dir = toy_handout();
    assert_has(exits(2, dir.run(&["reset", "9", "--undo"])), "no backup");
    dir.write(LIB, "// first");
    exits(0, dir.run(&["reset", "9"]));
    dir.write(LIB, "// second");
    assert_has(exits(0, dir.run(&["reset", "--undo", "9"])), "--undo=2");
    assert_eq!(dir.read(LIB), "// first");
    exits(0, dir.run(&["reset", "9", "--undo=2"]));
    assert_eq!(dir.read(LIB), "// second");
    assert_has(exits(2, dir.run(&["reset", "9", "--undo=7"])), "no .backups/09_words-7");
}

#[test]
fn a_backup_of_only_the_changed_files_is_restored() {
    let dir = toy_handout();
    dir.write("course/.backups/09_words-1/src/lib.rs.bak", "mod two;\n".to_owned() + TOY_SOLUTION);
    dir.write("course/.backups/09_words-1/src/two/mod.rs.bak", "");
    exits(0, dir.run(&["reset", "9", "--undo"]));
    exits(0, dir.run(&["check", "9"]));
}

#[test]
fn a_reset_that_fails_halfway_names_the_backup() {
    let dir = toy_handout();
    dir.write(LIB, "// my work");
    fs::remove_file(dir.path(MANIFEST)).unwrap();
    dir.write(&format!("{MANIFEST}/in the way"), "");
    assert_has(exits(2, dir.run(&["reset", "9"])), "kept in .backups/09_words-1");
    assert_eq!(dir.read("course/.backups/09_words-1/src/lib.rs.bak"), "// my work");
}

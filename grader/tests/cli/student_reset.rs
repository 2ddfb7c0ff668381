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
fn state(desk: &Desk) -> BTreeMap<PathBuf, (Option<Vec<u8>>, Option<PathBuf>)> {
    let paths = WalkDir::new(desk.path(FOLDER)).into_iter().map(|e| e.unwrap().into_path());
    paths.map(|path| (path.clone(), (fs::read(&path).ok(), path.read_link().ok()))).collect()
}

#[test]
fn any_tree_survives_a_reset_and_its_undo() {
    let desk = toy_handout();
    desk.write("outside/mine.rs", "// not the exercise's");
    let stub = state(&desk);
    let long = [b'n'; 255];
    let names: [&[u8]; 7] =
        [b"lib.rs", b"caf\xe9.rs", b"a\nb", b"parts", b"target", b"x.rs.bak", &long];
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..40 {
        let src = desk.path(FOLDER).join("src");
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
                1 => symlink(desk.path("outside"), path),
                2 => symlink("nowhere", path),
                _ => fs::write(path, format!("// round {round}")),
            };
        }
        let work = state(&desk);
        assert_has(exits(0, desk.run(&["reset", "9"])), &format!("09_words-{}\n", round + 1));
        assert_eq!(state(&desk), stub);
        exits(0, desk.run(&["reset", "9", "--undo"]));
        assert_eq!(state(&desk), work);
        assert_eq!(desk.read("outside/mine.rs"), "// not the exercise's");

        fs::remove_dir_all(desk.path(FOLDER)).unwrap();
        exits(0, desk.run(&["reset", "9"]));
    }
}

#[test]
fn an_undo_keeps_what_it_replaces() {
    let desk = toy_handout();
    assert_has(exits(2, desk.run(&["reset", "9", "--undo"])), "no backup");
    desk.write(LIB, "// first");
    exits(0, desk.run(&["reset", "9"]));
    desk.write(LIB, "// second");
    assert_has(exits(0, desk.run(&["reset", "--undo", "9"])), "--undo=2");
    assert_eq!(desk.read(LIB), "// first");
    exits(0, desk.run(&["reset", "9", "--undo=2"]));
    assert_eq!(desk.read(LIB), "// second");
    assert_has(exits(2, desk.run(&["reset", "9", "--undo=7"])), "no .backups/09_words-7");
}

#[test]
fn a_backup_of_only_the_changed_files_is_restored() {
    let desk = toy_handout();
    desk.write("course/.backups/09_words-1/src/lib.rs.bak", "mod two;\n".to_owned() + TOY_SOLUTION);
    desk.write("course/.backups/09_words-1/src/two/mod.rs.bak", "");
    exits(0, desk.run(&["reset", "9", "--undo"]));
    exits(0, desk.run(&["check", "9"]));
}

#[test]
fn a_reset_that_fails_halfway_names_the_backup() {
    let desk = toy_handout();
    desk.write(LIB, "// my work");
    fs::remove_file(desk.path(MANIFEST)).unwrap();
    desk.write(&format!("{MANIFEST}/in the way"), "");
    assert_has(exits(2, desk.run(&["reset", "9"])), "kept in .backups/09_words-1");
    assert_eq!(desk.read("course/.backups/09_words-1/src/lib.rs.bak"), "// my work");
}

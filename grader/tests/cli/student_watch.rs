//! `watch`, driven through pipes.

use crate::common::*;
use crate::student_common::*;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Only keeps a broken `watch` from hanging the tests.
const BACKSTOP: Duration = Duration::from_secs(300);

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(dir: &TestFolder, input: Stdio) -> Watch {
        let mut command = dir.grader(&["watch"]);
        let mut child = command.stdin(input).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Watch { child, lines }
    }

    /// All that is printed up to the end of the first report that has `words`.
    #[track_caller]
    fn until(&self, words: &str) -> String {
        let mut text = String::new();
        loop {
            let line = self.lines.recv_timeout(BACKSTOP);
            let line = line.unwrap_or_else(|_| panic!("no {words:?} in:\n{text}"));
            assert_lacks(&line, "\x1b");
            text += &format!("{line}\n");
            if line.starts_with("Watching") && text.contains(words) {
                return text;
            }
        }
    }

    fn press(&mut self, key: &str) {
        self.child.stdin.as_mut().unwrap().write_all(key.as_bytes()).unwrap();
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn wait_for(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < BACKSTOP);
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn each_kind_of_save_is_checked_and_a_pass_moves_on() {
    let dir = two_toys();
    // Closed input does not end it.
    let watch = Watch::start(&dir, Stdio::null());
    watch.until("09_words: Numbers and words\nNot started");

    dir.write(LIB, toy_with_double("x + 1"));
    watch.until("got:    3");

    // By renaming, with the same length and the same time of modification.
    let modified = fs::metadata(dir.path(LIB)).unwrap().modified().unwrap();
    dir.write("draft", toy_with_double("x + 5"));
    let draft = fs::File::options().append(true).open(dir.path("draft"));
    draft.unwrap().set_modified(modified).unwrap();
    fs::rename(dir.path("draft"), dir.path(LIB)).unwrap();
    watch.until("got:    7");

    fs::remove_file(dir.path(LIB)).unwrap();
    watch.until("has no lib.rs");
    dir.write(LIB, TOY_SOLUTION);
    assert_has(watch.until("09_words passes."), "10_again: Numbers and words\nNot started");
    dir.write(SECOND_LIB, TOY_SOLUTION);
    watch.until("Every visible test passes.");
}

#[test]
fn keys_give_a_hint_list_and_quit() {
    let dir = two_toys();
    let mut watch = Watch::start(&dir, Stdio::piped());
    watch.press("h\nl\nq\n");
    watch.until("Hint 1 of 2 for `double`");
    watch.until("10_again  not started");
    assert!(watch.child.wait().unwrap().success());
}

#[test]
fn clippys_advice_waits_for_its_key() {
    let dir = TestFolder::toy();
    let mut watch = Watch::start(&dir, Stdio::piped());
    watch.until("Not started");
    dir.write(LIB, toy_with_double("return 2 * x;"));
    assert_lacks(&watch.until("Press c"), "unneeded `return`");
    watch.press("c");
    watch.until("unneeded `return`");
}

#[test]
fn a_time_is_shown_with_the_one_before() {
    let dir = crate::student_progress::with_pruning();
    dir.write(LIB, toy_with_double(crate::student_progress::HANGS_AT_3));
    let watch = Watch::start(&dir, Stdio::piped());
    watch.until("now:    finished 2 calls, but not the next,");
    dir.write(LIB, TOY_SOLUTION);
    assert_has(watch.until("now:    used"), "before: finished 2 calls, but not the next,");
}

#[test]
fn a_save_or_quitting_ends_the_running_check() {
    let dir = TestFolder::toy();
    dir.edit("course/exercises/09_words/exercise.toml", "small_ms = 500", "small_ms = 60000");
    // It holds a lock for as long as it lives, which is longer than the test will wait.
    let (lock, sign) = (dir.path("lock"), dir.path("sign"));
    let stuck = toy_with_double(&format!(
        "let lock = std::fs::File::create({lock:?}).unwrap(); lock.lock().unwrap();
         std::fs::write({sign:?}, \"\").unwrap();
         std::thread::sleep(std::time::Duration::from_secs(600)); x"
    ));
    let get_stuck = || {
        dir.write(LIB, &stuck);
        wait_for(|| fs::remove_file(&sign).is_ok());
    };
    let is_gone = || fs::File::open(&lock).unwrap().try_lock().is_ok();
    let mut watch = Watch::start(&dir, Stdio::piped());
    watch.until("Not started");

    get_stuck();
    dir.write(LIB, TOY_SOLUTION);
    let text = watch.until("passes.");
    assert_lacks(&text, "double");
    assert_lacks(&text, "error");
    wait_for(is_gone);

    get_stuck();
    watch.press("q");
    assert!(watch.child.wait().unwrap().success());
    wait_for(is_gone);
}

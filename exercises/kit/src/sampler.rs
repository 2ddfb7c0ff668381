//! The worker's side of finding where a call is stuck: it tells, again and again, where it is.

use crate::os::interrupt::{Stack, interrupter};
use crate::serve::{Entry, reply, students_line};
use crate::wire::{self, Wire};
use std::backtrace::Backtrace;
use std::ffi::c_int;
use std::fs::File;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;
use std::{process, thread};

const PAUSE: Duration = Duration::from_micros(200);
/// Code that is in the C library this many times in a row is waiting or copying, not allocating.
const PATIENCE: u32 = 50;

struct Sampler {
    replies: File,
    folder: String,
    stack: Stack,
}

static SAMPLER: Mutex<Option<Sampler>> = Mutex::new(None);
/// Tells an interruption of ours from an abort, such as follows a failed allocation.
static ASKED: AtomicBool = AtomicBool::new(false);
/// How many interruptions in a row have given no sample.
static PUT_OFF: AtomicU32 = AtomicU32::new(0);

/// Makes one call, and sends samples until it returns or the worker is ended.
pub fn sample_call(entry: &Entry, arguments: &[u8], replies: File, folder: &str) -> ! {
    // The first backtrace reads the program's file, which takes long.
    let _ = Backtrace::force_capture().to_string();
    let sampler = Sampler { replies, folder: folder.into(), stack: Stack::new() };
    *SAMPLER.lock().expect("nobody else has used it") = Some(sampler);
    let interrupt = interrupter(on_interruption);
    thread::spawn(move || {
        loop {
            thread::sleep(PAUSE);
            if ASKED.swap(true, Ordering::SeqCst) {
                // A sample is being taken, and the call needs time of its own after that.
                thread::sleep(if PUT_OFF.load(Ordering::SeqCst) > 0 {
                    PAUSE / 4
                } else {
                    5 * PAUSE
                });
            } else {
                interrupt();
            }
        }
    });
    entry.call(arguments);
    // It was not stuck after all, which any message but a sample says.
    if let Ok(Some(sampler)) = SAMPLER.lock().as_deref_mut() {
        let _ = wire::send(&mut sampler.replies, &[]);
    }
    process::exit(0)
}

extern "C" fn on_interruption(_signal: c_int) {
    if let Ok(Some(sampler)) = SAMPLER.try_lock().as_deref_mut() {
        sampler.sample(!ASKED.load(Ordering::SeqCst));
    }
    ASKED.store(false, Ordering::SeqCst);
}

impl Sampler {
    fn sample(&mut self, is_abort: bool) {
        self.stack.read();
        // A recursion is sure to leave the library, though it meets each new page of stack there.
        let can_wait =
            !is_abort && (PUT_OFF.load(Ordering::SeqCst) < PATIENCE || self.stack.is_deep());
        if can_wait && self.stack.is_in_library() {
            PUT_OFF.fetch_add(1, Ordering::SeqCst);
            return;
        }
        PUT_OFF.store(0, Ordering::SeqCst);
        let is_deep = self.stack.cut_if_deep();
        let backtrace = Backtrace::force_capture().to_string();
        let places = backtrace.lines().rev().filter_map(|line| students_line(line, &self.folder));
        let is_last = is_deep || is_abort;
        let mut message = vec![reply::VALUE];
        (is_last, places.collect::<Vec<_>>()).put(&mut message);
        if wire::send(&mut self.replies, &message).is_err() || is_last {
            process::exit(0);
        }
    }
}

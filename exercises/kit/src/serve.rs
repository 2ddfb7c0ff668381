//! The worker's side: calls the student's functions and sends back what they return.

use crate::fault::Panic;
use crate::os;
use crate::protocol::COULD_NOT_START;
use crate::wire::{self, Wire};
use std::backtrace::Backtrace;
use std::fs::File;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::{env, process, thread};

/// Marks a worker's command line. Its mode, the two pipes and the exercise's folder follow it.
pub const WORKER_FLAG: &str = "--worker";
pub const PLAIN: &str = "plain";
/// The mode in which `CALL_MARK` is printed before each call. No text holds that byte.
pub const MARKED: &str = "marked";
pub const CALL_MARK: u8 = 0xff;
/// The mode of a worker that makes one call, and keeps telling where that call is.
pub const SAMPLED: &str = "sampled";

pub const STACK_BYTES: usize = 64 << 20;
/// So large that an endless recursion is sampled long before it overflows.
const SAMPLED_STACK_BYTES: usize = 1 << 30;

/// The function to call, and the encoded arguments of each call.
pub type Request = (String, Vec<Vec<u8>>);

/// The first byte of each message from the worker.
pub mod reply {
    pub const READY: u8 = b'r';
    pub const VALUE: u8 = b'v';
    pub const PANIC: u8 = b'p';
}

type Answer = dyn Fn(&[u8]) -> Option<Vec<u8>> + Sync;

/// One of the student's functions, as a map from encoded arguments to an encoded value.
pub struct Entry {
    pub(crate) name: &'static str,
    answer: Box<Answer>,
}

impl Entry {
    pub fn new(
        name: &'static str,
        answer: impl Fn(&[u8]) -> Option<Vec<u8>> + Sync + 'static,
    ) -> Entry {
        Entry { name, answer: Box::new(answer) }
    }

    /// Calls the function, whatever comes of it.
    pub(crate) fn call(&self, arguments: &[u8]) {
        let _ = panic::catch_unwind(AssertUnwindSafe(|| (self.answer)(arguments)));
    }
}

/// The first panic of the call in progress, on whichever thread it happened.
static FIRST_PANIC: Mutex<Option<Panic>> = Mutex::new(None);

/// Answers requests until the tests hang up.
pub fn serve(entries: &[Entry]) -> ! {
    let arguments: Vec<String> = env::args().collect();
    let [.., mode, requests, replies, folder] = &arguments[..] else {
        panic!("a worker is started by the tests, not by hand");
    };
    serve_on(entries, mode, (os::adopt(requests), os::adopt(replies)), folder)
}

pub(crate) fn serve_on(entries: &[Entry], mode: &str, pipes: (File, File), folder: &str) -> ! {
    let (mut requests, mut replies) = pipes;
    let for_hook = folder.to_owned();
    panic::set_hook(Box::new(move |info| note_panic(info, &for_hook)));
    let stack_bytes = if mode == SAMPLED { SAMPLED_STACK_BYTES } else { STACK_BYTES };

    let (to_caller, inbox) = mpsc::channel::<Request>();
    thread::scope(|scope| {
        let caller =
            thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, move || {
                wire::send(&mut replies, &[reply::READY])?;
                for (name, calls) in inbox {
                    let entry = entries.iter().find(|entry| entry.name == name);
                    for arguments in calls {
                        #[cfg(all(unix, target_pointer_width = "64"))]
                        if let Some(entry) = entry.filter(|_| mode == SAMPLED) {
                            crate::sampler::sample_call(entry, &arguments, replies, folder);
                        }
                        if mode == MARKED {
                            io::stderr().write_all(&[CALL_MARK])?;
                        }
                        let reply = entry.and_then(|entry| reply_to(entry, &arguments));
                        if mode == MARKED {
                            io::stdout().flush()?;
                        }
                        wire::send(&mut replies, &reply.unwrap_or_default())?;
                    }
                }
                io::Result::Ok(())
            });
        if caller.is_err() {
            process::exit(COULD_NOT_START);
        }
        // This thread only listens, so that even an endless loop ends when the tests are killed.
        while let Some(request) = wire::receive(&mut requests).ok().and_then(|m| wire::decode(&m)) {
            let _ = to_caller.send(request);
        }
        process::exit(0)
    })
}

fn reply_to(entry: &Entry, arguments: &[u8]) -> Option<Vec<u8>> {
    let result = panic::catch_unwind(AssertUnwindSafe(|| (entry.answer)(arguments)));
    let first_panic = FIRST_PANIC.lock().ok()?.take();
    match result {
        Ok(value) => Some([&[reply::VALUE], &value?[..]].concat()),
        Err(_) => {
            let mut message = vec![reply::PANIC];
            first_panic.unwrap_or_default().put(&mut message);
            Some(message)
        }
    }
}

fn note_panic(info: &PanicHookInfo, folder: &str) {
    // A backtrace is slow to read, and only the first panic is ever shown.
    static TRACED: AtomicBool = AtomicBool::new(false);

    let message = info.payload_as_str().unwrap_or("(no message)").chars().take(500).collect();
    let mut place = info.location().and_then(|at| students_line(&at.to_string(), folder));
    if place.is_none() && !TRACED.swap(true, Ordering::Relaxed) {
        // The panic is inside the standard library, as when `sum` overflows.
        let backtrace = Backtrace::force_capture().to_string();
        place = backtrace.lines().find_map(|line| students_line(line, folder));
    }
    if let Ok(mut first) = FIRST_PANIC.lock() {
        first.get_or_insert(Panic { message, place });
    }
}

/// The file under `src` and the line, if `location` is in the student's code.
pub fn students_line(location: &str, folder: &str) -> Option<(String, u32)> {
    let location = location.replace('\\', "/");
    // A backtrace shortens the paths that lie in the current folder.
    let (_, rest) =
        location.rsplit_once(&format!("{folder}/src/")).or(location.split_once("at ./src/"))?;
    let mut parts = rest.split(':');
    Some((parts.next()?.to_owned(), parts.next()?.parse().ok()?))
}

//! Holds a compiler, and the linker that it starts, to their limits and to the grader's lifetime.

use super::launcher::{become_expendable, checked, end_with_parent, limit};
use anyhow::Result;
use libc::pid_t;
use std::path::Path;
use std::process::{self, ExitStatus};
use std::{fs, mem, ptr};

const CPU_SECONDS: u64 = 10;
const MEMORY_MB: u64 = 1024;
/// A machine with less than `MEMORY_MB` kills the compiler first. Past this size, which is several
/// times what any answer needs, that is the code's fault all the same.
const GREEDY_MB: u64 = 512;
const FILE_MB: u64 = 128;
/// How long the compiler may do nothing but wait, as for a pipe that the code told it to include.
const IDLE_SECONDS: u32 = 5;

// The supervisor's exit codes, none of which the compiler uses.
const OUT_OF_TIME: i32 = 121;
const OUT_OF_MEMORY: i32 = 122;
const FILE_TOO_LARGE: i32 = 123;
const IDLE: i32 = 124;

/// Returns in a new child process only. The parent stays behind to watch it, and exits as it does.
pub fn fork(limited: bool) -> Result<()> {
    // SAFETY: the launcher has one thread, and every pointer is to a live local.
    unsafe {
        let mut signals = mem::zeroed();
        libc::sigemptyset(&mut signals);
        for signal in [libc::SIGCHLD, libc::SIGTERM] {
            libc::sigaddset(&mut signals, signal);
            libc::signal(signal, libc::SIG_DFL);
        }
        checked(libc::sigprocmask(libc::SIG_BLOCK, &signals, ptr::null_mut()))?;
        // Out of the grader's group and terminal, it survives whatever kills those, and cleans up.
        checked(libc::setsid())?;
        end_with_parent(libc::SIGTERM)?;

        let child = checked(libc::fork())?;
        // Both sides do this, so the group exists whichever runs first.
        libc::setpgid(child, child);
        if child != 0 {
            process::exit(watch(child, &signals, limited));
        }
        checked(libc::sigprocmask(libc::SIG_UNBLOCK, &signals, ptr::null_mut()))?;
    }
    end_with_parent(libc::SIGKILL)?;
    if limited {
        become_expendable()?;
        limit(libc::RLIMIT_CPU, CPU_SECONDS, CPU_SECONDS + 1)?;
        limit(libc::RLIMIT_DATA, MEMORY_MB << 20, MEMORY_MB << 20)?;
        limit(libc::RLIMIT_FSIZE, FILE_MB << 20, FILE_MB << 20)?;
    }
    Ok(())
}

/// Waits for `child`, leaves its whole group dead, and returns the code to exit with.
fn watch(child: pid_t, signals: &libc::sigset_t, limited: bool) -> i32 {
    let second = libc::timespec { tv_sec: 1, tv_nsec: 0 };
    let (mut status, mut idle_seconds) = (0, 0);
    // SAFETY: every pointer is to a live local, and zeros are a valid `rusage`.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        while libc::wait4(child, &mut status, libc::WNOHANG, &mut usage) == 0 {
            let signal = libc::sigtimedwait(signals, ptr::null_mut(), &second);
            if signal == -1 && limited {
                idle_seconds = if is_asleep(child) { idle_seconds + 1 } else { 0 };
            }
            if signal == libc::SIGTERM || idle_seconds >= IDLE_SECONDS {
                libc::killpg(child, libc::SIGKILL);
            }
        }
        libc::killpg(child, libc::SIGKILL);
        usage
    };

    let cpu_seconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) as u64;
    let peak_mb = usage.ru_maxrss as u64 >> 10;
    match libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)) {
        _ if status == 0 => 0,
        _ if idle_seconds >= IDLE_SECONDS => IDLE,
        _ if limited && cpu_seconds >= CPU_SECONDS => OUT_OF_TIME,
        Some(libc::SIGXCPU) => OUT_OF_TIME,
        Some(libc::SIGXFSZ) => FILE_TOO_LARGE,
        Some(_) if limited && peak_mb > GREEDY_MB => OUT_OF_MEMORY,
        Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP) => {
            // SAFETY: it takes an integer. The grader learns from it that somebody else was at work.
            unsafe { libc::raise(libc::SIGKILL) }
        }
        Some(signal) => {
            eprintln!("the compiler crashed with signal {signal}");
            1
        }
        None => libc::WEXITSTATUS(status),
    }
}

/// Whether every thread in `group` waits for something other than a processor or a disk. Unlike
/// the time that has passed, this does not depend on how busy the machine is.
fn is_asleep(group: pid_t) -> bool {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    // After the name in brackets come the state, the parent and the group.
    let field = |task: &Path, index: usize| {
        let stat = fs::read_to_string(task.join("stat")).ok()?;
        Some(stat.rsplit(')').next()?.split_whitespace().nth(index)?.to_owned())
    };
    let processes = entries("/proc".as_ref()).map(|process| process.path());
    let members = processes.filter(|process| field(process, 2) == Some(group.to_string()));
    let threads = members.flat_map(|member| entries(&member.join("task")));
    let states: Vec<_> = threads.map(|thread| field(&thread.path(), 0)).collect();
    !states.is_empty() && states.iter().all(|state| state.as_deref() == Some("S"))
}

/// The limit that stopped a supervised compiler, in words for the student.
pub fn broken_limit(status: ExitStatus, output: &str) -> Option<String> {
    // An error in the code quotes it, and so could say anything. A failed allocation and a stopped
    // linker are told without pointing into the code.
    let said = |phrases: &[&str]| {
        let mut lines = output.lines().filter(|line| !line.contains("\"spans\":[{"));
        lines.any(|line| phrases.iter().any(|phrase| line.contains(phrase)))
    };
    let code = match status.code()? {
        0 => return None,
        code @ OUT_OF_TIME..=IDLE => code,
        _ if said(&["memory allocation of", "out of memory", "bad_alloc"]) => OUT_OF_MEMORY,
        _ if said(&["File size limit exceeded", "File too large", "SIGXFSZ"]) => FILE_TOO_LARGE,
        _ if said(&["CPU time limit exceeded", "SIGXCPU"]) => OUT_OF_TIME,
        _ => return None,
    };
    let reason = match code {
        OUT_OF_TIME => format!(
            "it used over {CPU_SECONDS} s of CPU time.\n\
             Look for a `const` that loops for ever, or a macro or a type that keeps growing."
        ),
        OUT_OF_MEMORY => format!(
            "it needed too much memory (the limit is {MEMORY_MB} MB).\n\
             Look for a huge `const` or `static`, or a macro that keeps growing."
        ),
        FILE_TOO_LARGE => format!(
            "it was writing a file of over {FILE_MB} MB.\n\
             Look for a huge `const` or `static`, and build such a table in a `Vec` instead."
        ),
        _ => format!(
            "it did nothing but wait for {IDLE_SECONDS} s.\n\
             Look for an `include!` or a `#[path]` that names a pipe or a device."
        ),
    };
    Some(format!("The compiler was stopped: {reason}"))
}

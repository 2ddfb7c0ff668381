use super::{Child, Usage};
use std::time::Duration;
use std::{fs, io, process};

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

pub fn usage(child: &Child) -> io::Result<Usage> {
    // Read as bytes, because a process can give itself any name.
    let read = |file: &str| {
        let bytes = fs::read(format!("/proc/{}/{file}", child.id()))?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };

    // After the name in brackets, the 12th and 13th fields are the user and the system time.
    let stat = read("stat")?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks: u32 = fields.skip(11).take(2).filter_map(|field| field.parse::<u32>().ok()).sum();

    let mut status = read("status")?;
    // If the first thread has ended, only the others can tell the size.
    if !status.contains("\nVmRSS:") {
        let tasks = fs::read_dir(format!("/proc/{}/task", child.id()))?.flatten();
        status
            .extend(tasks.flat_map(|t| read(&format!("task/{}/status", t.file_name().display()))));
    }
    // Some container runtimes report only the present size, not the peak.
    let sizes = status.lines().filter_map(|line| {
        let size = line.strip_prefix("VmHWM:").or(line.strip_prefix("VmRSS:"))?;
        size.trim_end_matches("kB").trim().parse::<u64>().ok()
    });
    let threads = status.lines().find_map(|l| l.strip_prefix("Threads:")?.trim().parse().ok());
    Ok(Usage { cpu: CLOCK_TICK * ticks, peak_bytes: sizes.max().unwrap_or(0) * 1024, threads })
}

/// Whether the worker waits of its own accord: no thread of it is stopped or queues for a
/// processor, and neither does a thread of ours that it could be waiting for.
pub fn all_are_asleep(worker: &Child) -> bool {
    let folders = [worker.id(), process::id()].map(|id| fs::read_dir(format!("/proc/{id}/task")));
    let threads = folders.into_iter().flatten().flatten().flatten();
    let is_awake = |stat: &Vec<u8>| {
        let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        !matches!(after_name, [b' ', b'S' | b'Z' | b'X', ..])
    };
    // The thread that asks is always awake.
    threads
        .flat_map(|thread| fs::read(thread.path().join("stat")))
        .filter(is_awake)
        .nth(1)
        .is_none()
}

use super::Usage;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, RawHandle};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

const HANDLE_FLAG_INHERIT: u32 = 1;

/// `PROCESS_MEMORY_COUNTERS` of `<psapi.h>`.
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
    size: u32,
    page_faults: u32,
    peak_working_set: usize,
    others: [usize; 7],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    fn GetProcessTimes(
        process: RawHandle,
        created: *mut u64,
        exited: *mut u64,
        kernel: *mut u64,
        user: *mut u64,
    ) -> i32;
    fn K32GetProcessMemoryInfo(process: RawHandle, into: *mut MemoryCounters, size: u32) -> i32;
}

/// Lets the next child inherit `pipe`, and returns the name under which it can `adopt` it.
pub fn share(pipe: &impl AsRawHandle) -> io::Result<String> {
    let handle = pipe.as_raw_handle();
    // SAFETY: the handle is open.
    match unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok((handle as usize).to_string()),
    }
}

pub fn adopt(name: &str) -> File {
    let handle = name.parse::<usize>().expect("a pipe is named by its number") as RawHandle;
    // SAFETY: the parent left this handle open for us alone.
    unsafe {
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0);
        File::from_raw_handle(handle)
    }
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn kill(child: &mut Child) {
    let _ = child.kill();
}

pub fn is_crash(_signal: i32) -> bool {
    true
}

pub fn signal(_: ExitStatus) -> Option<i32> {
    None
}

pub fn usage(child: &Child) -> io::Result<Usage> {
    let process = child.as_raw_handle();
    let [mut created, mut exited, mut kernel, mut user] = [0; 4];
    let mut memory = MemoryCounters::default();
    // SAFETY: the handle is open, and each pointer leads to a value of the size that is written.
    let failed = unsafe {
        GetProcessTimes(process, &mut created, &mut exited, &mut kernel, &mut user) == 0
            || K32GetProcessMemoryInfo(process, &mut memory, size_of::<MemoryCounters>() as u32)
                == 0
    };
    if failed {
        return Err(io::Error::last_os_error());
    }
    let cpu = Duration::from_nanos((kernel + user) * 100);
    Ok(Usage { cpu, peak_bytes: memory.peak_working_set as u64, threads: None })
}

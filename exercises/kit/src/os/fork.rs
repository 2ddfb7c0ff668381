//! The system calls that a host needs and `std` lacks, as they are on 64-bit Linux.

use crate::protocol::OWN_ID;
use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_ulong, c_void};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::{io, process, ptr};

const SIGKILL: c_int = 9;
/// How many open files go with an order.
const FILES: usize = 5;

mod c {
    use super::{Message, c_char, c_int, c_void};

    unsafe extern "C" {
        pub fn fork() -> c_int;
        pub fn waitid(kind: c_int, id: u32, info: &mut [c_int; 32], options: c_int) -> c_int;
        pub safe fn kill(id: c_int, signal: c_int) -> c_int;
        pub safe fn setpgid(id: c_int, group: c_int) -> c_int;
        pub fn prctl(option: c_int, ...) -> c_int;
        pub fn dup2(from: c_int, to: c_int) -> c_int;
        pub fn sendmsg(socket: c_int, message: &Message, flags: c_int) -> isize;
        pub fn recvmsg(socket: c_int, message: &mut Message, flags: c_int) -> isize;
        pub fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
        pub fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
        pub safe fn dlerror() -> *const c_char;
    }
}

/// C's `msghdr`.
#[repr(C)]
struct Message {
    address: [usize; 2],
    /// A list of (start, length), and its length.
    parts: *mut [usize; 2],
    part_count: usize,
    enclosure: *mut Enclosure,
    enclosure_size: usize,
    flags: c_int,
}

/// C's `cmsghdr`, and the open files that follow it.
#[repr(C)]
struct Enclosure {
    size: usize,
    /// SOL_SOCKET and SCM_RIGHTS.
    kind: [c_int; 2],
    files: [c_int; FILES],
}

impl Enclosure {
    fn new(files: [c_int; FILES]) -> Enclosure {
        let size = std::mem::offset_of!(Enclosure, files) + size_of_val(&files);
        Enclosure { size, kind: [1, 1], files }
    }

    fn with(&mut self, part: &mut [usize; 2]) -> Message {
        let (parts, enclosure, enclosure_size) = (part as _, self as _, size_of::<Enclosure>());
        Message { address: [0; 2], parts, part_count: 1, enclosure, enclosure_size, flags: 0 }
    }
}

fn checked(result: impl TryInto<usize>) -> io::Result<usize> {
    result.try_into().map_err(|_| io::Error::last_os_error())
}

/// Sends a few bytes, and copies of open files, through a socket.
pub fn send(socket: &impl AsRawFd, bytes: &[u8], files: [BorrowedFd; FILES]) -> io::Result<()> {
    let mut enclosure = Enclosure::new(files.map(|file| file.as_raw_fd()));
    let mut part = [bytes.as_ptr().expose_provenance(), bytes.len()];
    // SAFETY: the message points to the locals above.
    checked(unsafe { c::sendmsg(socket.as_raw_fd(), &enclosure.with(&mut part), 0) }).map(drop)
}

/// What `send` sent, or `None` once the other end has closed.
pub fn receive(socket: impl AsRawFd) -> io::Result<Option<(Vec<u8>, [OwnedFd; FILES])>> {
    const MSG_CMSG_CLOEXEC: c_int = 0x4000_0000;
    let (mut bytes, mut enclosure) = (vec![0; 64], Enclosure::new([-1; FILES]));
    let mut part = [bytes.as_mut_ptr().expose_provenance(), bytes.len()];
    let mut message = enclosure.with(&mut part);
    // SAFETY: the message points to the locals above.
    let count = unsafe { c::recvmsg(socket.as_raw_fd(), &mut message, MSG_CMSG_CLOEXEC) };
    bytes.truncate(checked(count)?);
    let is_whole = !enclosure.files.contains(&-1);
    // SAFETY: the system has just opened these for us.
    Ok(is_whole.then(|| (bytes, enclosure.files.map(|file| unsafe { OwnedFd::from_raw_fd(file) }))))
}

/// The child's id, or `None` in the child, which leads a group of its own and ends with its parent.
pub fn fork() -> io::Result<Option<u32>> {
    const PR_SET_PDEATHSIG: c_int = 1;
    let parent = process::id();
    // SAFETY: a host has one thread.
    if let child @ 1.. = checked(unsafe { c::fork() })? {
        return Ok(Some(child as u32));
    }
    checked(c::setpgid(0, 0))?;
    // SAFETY: this option takes one integer.
    checked(unsafe { c::prctl(PR_SET_PDEATHSIG, SIGKILL as c_ulong) })?;
    if std::os::unix::process::parent_id() != parent {
        return Err(io::Error::other("the host has ended"));
    }
    Ok(None)
}

/// Waits for a child to end, and returns its raw status. It keeps its id until it is `released`.
pub fn wait(id: u32, released: bool) -> io::Result<i32> {
    const P_PID: c_int = 1;
    const WEXITED: c_int = 4;
    const WNOWAIT: c_int = 0x100_0000;
    const CLD_EXITED: c_int = 1;
    let mut info = [0; 32];
    let options = if released { WEXITED } else { WEXITED | WNOWAIT };
    // SAFETY: the array has the size of `siginfo_t`.
    checked(unsafe { c::waitid(P_PID, id, &mut info, options) })?;
    let (how, code_or_signal) = (info[2], info[6]);
    Ok(if how == CLD_EXITED { code_or_signal << 8 } else { code_or_signal })
}

pub fn kill(id: u32) -> io::Result<()> {
    checked(c::kill(id as c_int, SIGKILL)).map(drop)
}

/// This also closes the host's own, and with them the way to give it orders.
pub fn use_as_standard_files(input: OwnedFd, output: OwnedFd) -> io::Result<()> {
    for (file, number) in [(&input, 0), (&output, 1), (&output, 2)] {
        // SAFETY: `std` finds these three by their numbers, whatever is behind them.
        checked(unsafe { c::dup2(file.as_raw_fd(), number) })?;
    }
    Ok(())
}

/// Holds this process, for good, to a seccomp `program`.
pub fn add_filter(program: &[u8]) -> io::Result<()> {
    const PR_SET_SECCOMP: c_int = 22;
    const SECCOMP_MODE_FILTER: c_ulong = 2;
    let words = program.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word));
    let words: Vec<_> =
        words.map(|word| if word == OWN_ID { process::id() } else { word }).collect();
    #[repr(C)]
    struct Program(u16, *const u32);
    // An instruction is two words.
    let program = Program((words.len() / 2) as u16, words.as_ptr());
    // SAFETY: it has the layout of `sock_fprog`, and the words outlive the call.
    checked(unsafe { c::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ptr::from_ref(&program)) })
        .map(drop)
}

/// Loads a library, which may run any code, and finds one of its functions.
pub fn load(library: &OsStr, function: &str) -> io::Result<*mut c_void> {
    const RTLD_NOW: c_int = 2;
    let (library, function) = (CString::new(library.as_encoded_bytes())?, CString::new(function)?);
    // SAFETY: both names end with a NUL, and so does the message that follows a failure.
    unsafe {
        let library = c::dlopen(library.as_ptr(), RTLD_NOW);
        let found = if library.is_null() { library } else { c::dlsym(library, function.as_ptr()) };
        if found.is_null() {
            return Err(io::Error::other(CStr::from_ptr(c::dlerror()).to_string_lossy()));
        }
        Ok(found)
    }
}

//! Interrupts a running thread, so that it can look at its own stack.
//!
//! Little is safe in a signal's handler. This is used only in a worker whose test is already
//! decided, where a crash or a deadlock loses nothing but the place.

use std::ffi::{c_int, c_void};
use std::ptr;

/// The one signal that the sandbox lets a worker send to itself.
const SIGABRT: c_int = 6;
/// What a visitor of frames returns.
const GO_ON: c_int = 0;
const STOP: c_int = 5;
/// A stack of more frames than this is taken for a recursion that does not end.
const DEEP: usize = 2000;

type Visitor = extern "C" fn(*mut c_void, *mut c_void) -> c_int;

unsafe extern "C" {
    fn signal(signal: c_int, handler: extern "C" fn(c_int)) -> usize;
    safe fn pthread_self() -> usize;
    fn pthread_kill(thread: usize, signal: c_int) -> c_int;
    fn malloc(size: usize) -> *mut c_void;
    fn dladdr(address: usize, info: &mut [usize; 4]) -> c_int;
    fn _Unwind_Backtrace(visit: Visitor, frames: *mut c_void) -> c_int;
    fn _Unwind_GetIP(context: *mut c_void) -> usize;
    fn _Unwind_GetCFA(context: *mut c_void) -> usize;
}

/// Returns a way to make this thread, which must never end, run `handler`. An abort runs it too.
pub fn interrupter(handler: extern "C" fn(c_int)) -> impl Fn() + Send {
    let thread = pthread_self();
    // SAFETY: the handler has the type that the system calls.
    unsafe { signal(SIGABRT, handler) };
    // SAFETY: the thread lives as long as the process.
    move || _ = unsafe { pthread_kill(thread, SIGABRT) }
}

struct Frame {
    code: usize,
    stack: usize,
}

/// The innermost frames of an interrupted thread.
pub struct Stack(Vec<Frame>);

impl Stack {
    /// Takes all its memory now, as the allocator may be what is interrupted.
    pub fn new() -> Stack {
        Stack(Vec::with_capacity(DEEP))
    }

    pub fn read(&mut self) {
        extern "C" fn visit(context: *mut c_void, frames: *mut c_void) -> c_int {
            // SAFETY: it is the pointer that `read` passes below.
            let frames = unsafe { &mut *frames.cast::<Vec<Frame>>() };
            // SAFETY: the unwinder has just given us this context.
            let (code, stack) = unsafe { (_Unwind_GetIP(context), _Unwind_GetCFA(context)) };
            frames.push(Frame { code, stack });
            if frames.len() < DEEP { GO_ON } else { STOP }
        }
        self.0.clear();
        // SAFETY: the pointer has the type that `visit` takes.
        unsafe { _Unwind_Backtrace(visit, ptr::from_mut(&mut self.0).cast()) };
    }

    /// Whether the C library was interrupted, which may hold the allocator's lock.
    pub fn is_in_library(&self) -> bool {
        let file_of = |code: usize| {
            let mut info = [0; 4];
            // SAFETY: the array has the layout of `Dl_info`, where the file's address is second.
            unsafe { dladdr(code, &mut info) };
            info[1]
        };
        // First come the handler's frames, then the system's that called it, then the one wanted.
        let mut files = self.0.iter().map(|frame| file_of(frame.code));
        let ours = files.next();
        let interrupted = files.skip_while(|file| Some(*file) == ours).nth(1);
        interrupted == Some(file_of(malloc as *const () as usize))
    }

    pub fn is_deep(&self) -> bool {
        self.0.len() == DEEP
    }

    /// If the stack is deep, wipes its last frames, so that a backtrace ends there and does not
    /// read millions more. The interrupted code must then never go on.
    pub fn cut_if_deep(&self) -> bool {
        let Some([inner, _, outer]) = self.0.get(DEEP - 3..) else { return false };
        let start = ptr::with_exposed_provenance_mut::<u8>(inner.stack);
        // SAFETY: these bytes are on this thread's stack, in frames that are never returned to.
        unsafe { start.write_bytes(0, outer.stack.saturating_sub(inner.stack)) };
        true
    }
}

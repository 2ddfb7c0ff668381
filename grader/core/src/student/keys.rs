//! Makes the terminal pass on each key as it is pressed.
//!
//! Where that cannot be done, keys still arrive, once Enter is pressed.

/// What Ctrl-C sends while this is in force, so that the terminal can be put back first.
pub const CTRL_C: u8 = 3;

pub use system::{SingleKeys, can_be_read};

#[cfg(unix)]
mod system {
    use libc::{STDIN_FILENO, TCSANOW, termios};
    use std::mem::MaybeUninit;

    /// Holds the terminal's earlier settings, and restores them when dropped.
    pub struct SingleKeys(termios);

    impl SingleKeys {
        pub fn switch_on() -> Option<SingleKeys> {
            let mut earlier = MaybeUninit::uninit();
            // SAFETY: `tcgetattr` fills the value whenever it returns 0.
            let earlier: termios = unsafe {
                (libc::tcgetattr(STDIN_FILENO, earlier.as_mut_ptr()) == 0)
                    .then(|| earlier.assume_init())?
            };
            let mut settings = earlier;
            settings.c_lflag &= !(libc::ICANON | libc::ECHO);
            settings.c_cc[libc::VMIN] = 1;
            settings.c_cc[libc::VTIME] = 0;
            settings.c_cc[libc::VINTR] = libc::_POSIX_VDISABLE;
            apply(&settings).then(|| SingleKeys(earlier))
        }
    }

    impl Drop for SingleKeys {
        fn drop(&mut self) {
            apply(&self.0);
        }
    }

    fn apply(settings: &termios) -> bool {
        // SAFETY: the pointer leads to a whole `termios`.
        unsafe { libc::tcsetattr(STDIN_FILENO, TCSANOW, settings) == 0 }
    }

    /// The shell stops a job in the background as soon as it reads the terminal.
    pub fn can_be_read() -> bool {
        // SAFETY: neither call takes a pointer.
        let (foreground, ours) = unsafe { (libc::tcgetpgrp(STDIN_FILENO), libc::getpgrp()) };
        foreground == -1 || foreground == ours
    }
}

#[cfg(not(unix))]
mod system {
    pub struct SingleKeys;

    impl SingleKeys {
        pub fn switch_on() -> Option<SingleKeys> {
            None
        }
    }

    pub fn can_be_read() -> bool {
        true
    }
}

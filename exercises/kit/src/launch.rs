//! How a worker's process comes to be: started as a program, or forked by a host.

use crate::os::{self, Child};
use crate::serve::WORKER_FLAG;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;

pub struct Launch {
    command: Vec<OsString>,
    folder: &'static str,
    /// Whether the student's printing goes straight to the terminal.
    pub show_output: bool,
    /// `Some` if the command is a host's. It is started when it is first needed.
    #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
    host: Option<std::cell::Cell<Option<crate::host::Host>>>,
}

/// The worker's ends of its pipes.
pub struct Pipes {
    pub input: PipeReader,
    pub output: PipeWriter,
    pub requests: PipeReader,
    pub replies: PipeWriter,
}

impl Launch {
    pub fn new(command: Vec<OsString>, folder: &'static str, _is_hosted: bool) -> Launch {
        Launch {
            command,
            folder,
            show_output: false,
            #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
            host: _is_hosted.then(Default::default),
        }
    }

    pub fn start(&self, mode: &str, pipes: Pipes) -> io::Result<Child> {
        let Pipes { input, output, requests, replies } = pipes;
        #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
        if let Some(kept) = &self.host {
            use std::os::fd::AsFd;
            let start = || crate::host::Host::start(&self.command, self.folder);
            let mut host = kept.take().map_or_else(start, Ok)?;
            let files = [input.as_fd(), output.as_fd(), requests.as_fd(), replies.as_fd()];
            // A host that fails is dropped, and the next try starts another.
            return host.fork(mode, files).inspect(|_| kept.set(Some(host)));
        }
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args([WORKER_FLAG, mode]);
        command.args([os::share(&requests)?, os::share(&replies)?]).arg(self.folder);
        command.stdin(input).stdout(output.try_clone()?).stderr(output);
        // A backtrace would bury the last words that tell why a worker died.
        command.env_remove("RUST_BACKTRACE");
        os::spawn(&mut command)
    }
}

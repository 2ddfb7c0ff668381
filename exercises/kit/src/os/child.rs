//! A worker's process, whether it is our own child or a host's.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};

pub enum Child {
    Own(process::Child),
    /// The host tells through `news` how it ended, and keeps its id for as long as that is open.
    Forked {
        id: u32,
        news: UnixStream,
        status: Option<ExitStatus>,
    },
}

impl From<process::Child> for Child {
    fn from(child: process::Child) -> Child {
        Child::Own(child)
    }
}

impl Child {
    pub fn id(&self) -> u32 {
        match self {
            Child::Own(child) => child.id(),
            Child::Forked { id, .. } => *id,
        }
    }

    pub fn kill(&mut self) -> io::Result<()> {
        match self {
            Child::Own(child) => child.kill(),
            Child::Forked { id, .. } => super::fork::kill(*id),
        }
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        match self.end(true) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            ended => ended.map(Some),
        }
    }

    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.end(false)
    }

    fn end(&mut self, only_if_over: bool) -> io::Result<ExitStatus> {
        match self {
            Child::Own(child) if only_if_over => {
                child.try_wait()?.ok_or(io::ErrorKind::WouldBlock.into())
            }
            Child::Own(child) => child.wait(),
            Child::Forked { status: Some(status), .. } => Ok(*status),
            Child::Forked { news, status, .. } => {
                let mut raw = [0; 4];
                news.set_nonblocking(only_if_over)?;
                if news.read(&mut raw)? < raw.len() {
                    return Err(io::Error::other(
                        "a worker was killed from outside; the machine may be short of memory",
                    ));
                }
                Ok(*status.insert(ExitStatus::from_raw(i32::from_ne_bytes(raw))))
            }
        }
    }
}

//! Writes that wait only for a moment, by asking `poll` first.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{FileType, fstat};

const MOMENT: Duration = Duration::from_millis(100);

pub struct Sink {
    descriptor: Box<dyn AsFd + Send + Sync>,
    can_stall: bool,
    is_terminal: bool,
}

impl Sink {
    pub fn standard_output() -> Self {
        Self::of(io::stdout())
    }

    pub fn standard_error() -> Self {
        Self::of(io::stderr())
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        let flags = libc::O_NONBLOCK | libc::O_NOCTTY;
        let opened = File::options().append(true).custom_flags(flags).open(path);
        let lacks_reader = |error: &io::Error| {
            error.raw_os_error() == Some(libc::ENXIO)
                && path.metadata().is_ok_and(|found| found.file_type().is_fifo())
        };
        if opened.as_ref().is_err_and(lacks_reader) {
            thread::sleep(MOMENT);
            return Err(io::ErrorKind::WouldBlock.into());
        }
        opened.map(Self::of)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn write(&self, mut bytes: &[u8]) -> io::Result<usize> {
        if self.can_stall {
            let moment = Timespec::try_from(MOMENT).unwrap_or_default();
            if poll(&mut [PollFd::new(&self.descriptor, PollFlags::OUT)], Some(&moment))? == 0 {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            // A pipe that is ready takes this much without blocking.
            bytes = &bytes[..bytes.len().min(libc::PIPE_BUF)];
        }
        Ok(rustix::io::write(&self.descriptor, bytes)?)
    }

    fn of(descriptor: impl AsFd + IsTerminal + Send + Sync + 'static) -> Self {
        let is_file =
            fstat(&descriptor).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_file());
        let is_terminal = descriptor.is_terminal();
        Self { descriptor: Box::new(descriptor), can_stall: !is_file, is_terminal }
    }
}

//! Delivering results of any kind: to a file whole or not at all, and to a stream as they come.

mod censuses;
mod claim;
#[cfg_attr(unix, path = "files/lock/unix.rs")]
#[cfg_attr(windows, path = "files/lock/windows.rs")]
mod lock;
mod patterns;
mod pictures;
mod searches;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use life_application::ports::{Cancellation, Destination, Medium, OutputError};

use crate::{Replacement, Target};
pub use lock::lock_folder;

const BUFFER_BYTES: usize = 64 << 10;

/// Why a file cannot be locked.
const TAKEN: &str = "another process is writing it";

/// Marks a write that was given up. `io::ErrorKind::Interrupted` would only be retried.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Abandoned;

/// What a program with a terminal and signals has besides files.
pub trait Outlets: Send + Sync {
    /// Called before anything is written, so that no signal leaves half a file behind.
    fn prepare(&self);

    /// Standard output, or the device or pipe at a path.
    ///
    /// # Errors
    /// When it cannot be opened.
    fn open(&self, path: Option<&Path>) -> io::Result<Outlet>;
}

/// Something that takes bytes as they come.
pub struct Outlet {
    pub writer: Box<dyn Write>,
    pub is_terminal: bool,
}

/// The file system, as a store of patterns, pictures and censuses.
#[derive(Clone)]
pub struct Files {
    /// Abandons a write, and leaves the file as it was.
    pub cancellation: Arc<dyn Cancellation + Send>,
    /// Without them, only regular files are written.
    pub outlets: Option<Arc<dyn Outlets>>,
}

impl Files {
    /// Starts a result that is no census, and so may not take the place of one.
    ///
    /// # Errors
    /// When the destination cannot be written.
    pub fn begin(&self, destination: &Destination) -> Result<PendingOutput, OutputError> {
        check(destination)?;
        Ok(PendingOutput { spares_census: true, ..self.begin_anything(destination)? })
    }

    fn begin_anything(&self, destination: &Destination) -> Result<PendingOutput, OutputError> {
        self.outlets.iter().for_each(|outlets| outlets.prepare());
        let receiver = || match (destination.path().map(Target::open).transpose()?, &self.outlets) {
            (Some(Target::File(file)), _) => Ok(Receiver::File(file)),
            (Some(Target::Device(path)), Some(outlets)) => {
                outlets.open(Some(&path)).map(Receiver::Stream)
            }
            (None, Some(outlets)) => outlets.open(None).map(Receiver::Stream),
            // Such as `/dev/stdout`, where that has been sent to a file.
            (Some(Target::Device(link)), None) if link.is_file() => {
                Replacement::open(link.canonicalize()?).map(Receiver::File)
            }
            _ => Err(io::Error::new(ErrorKind::InvalidInput, "it is no regular file")),
        };
        let receiver = receiver().map_err(|error| failure(destination, &error))?;
        // What a program writes after a signal is the rescue of its work, and has to go through.
        let is_rescue = self.outlets.is_some() && self.cancellation.is_cancelled();
        Ok(PendingOutput {
            receiver: BufWriter::with_capacity(BUFFER_BYTES, receiver),
            destination: destination.clone(),
            interrupter: (!is_rescue).then(|| self.cancellation.clone()),
            spares_census: false,
        })
    }
}

/// Finds out whether a destination can take a result that is no census, and changes nothing.
fn check(destination: &Destination) -> Result<Medium, OutputError> {
    let medium = medium_of(destination)?;
    if medium == Medium::File {
        censuses::spare(destination)?;
    }
    Ok(medium)
}

fn medium_of(destination: &Destination) -> Result<Medium, OutputError> {
    let medium = || match destination.path().map(Target::open).transpose()? {
        Some(Target::File(file)) => file.discard().map(|()| Medium::File),
        Some(Target::Device(_)) | None => Ok(Medium::Stream),
    };
    medium().map_err(|error| failure(destination, &error))
}

/// A result being written, through a buffer. A file that is dropped uncommitted leaves no trace.
pub struct PendingOutput {
    receiver: BufWriter<Receiver>,
    destination: Destination,
    interrupter: Option<Arc<dyn Cancellation + Send>>,
    spares_census: bool,
}

impl PendingOutput {
    fn is_terminal(&self) -> bool {
        matches!(self.receiver.get_ref(), Receiver::Stream(outlet) if outlet.is_terminal)
    }

    /// The file that will take the destination's place.
    fn file(&self) -> Option<&File> {
        match self.receiver.get_ref() {
            Receiver::File(file) => Some(file.as_file()),
            Receiver::Stream(_) => None,
        }
    }

    /// Puts the finished result in its place.
    ///
    /// # Errors
    /// When that fails, and an existing file is as it was.
    pub fn commit(self) -> Result<(), OutputError> {
        // A census may have begun there while this was being written.
        if self.spares_census && self.file().is_some() {
            censuses::spare(&self.destination)?;
        }
        let commit = || match self.receiver.into_inner()? {
            Receiver::File(file) => file.commit(),
            Receiver::Stream(_) => Ok(()),
        };
        commit().map_err(|error| failure(&self.destination, &error))
    }
}

impl Write for PendingOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupter.as_ref().is_some_and(|it| it.is_cancelled()) {
            return Err(io::Error::other(Abandoned));
        }
        self.receiver.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.receiver.flush()
    }
}

enum Receiver {
    File(Replacement),
    Stream(Outlet),
}

impl Write for Receiver {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Stream(outlet) => outlet.writer.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What an error in writing to a destination means.
#[must_use]
pub fn failure(destination: &Destination, error: &io::Error) -> OutputError {
    if error.get_ref().is_some_and(<dyn std::error::Error + Send + Sync>::is::<Abandoned>) {
        OutputError::Interrupted
    } else if error.kind() == ErrorKind::BrokenPipe {
        OutputError::Closed
    } else {
        OutputError::System { destination: destination.clone(), cause: error.into() }
    }
}

//! Delivering results of any kind: to a file whole or not at all, and to a stream as they come.

mod censuses;
mod patterns;
mod pictures;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};

use life_application::ports::{Cancellation, Destination, Medium, OutputError};
use life_storage::{Replacement, Target};

use crate::signals::Signals;
use crate::stream::{Abandoned, Stream};

const BUFFER_BYTES: usize = 64 << 10;

/// The file system and the standard streams, as a store of patterns, pictures and censuses.
#[derive(Clone)]
pub struct Files {
    signals: Signals,
}

impl Files {
    #[must_use]
    pub fn new(signals: &Signals) -> Self {
        Self { signals: signals.clone() }
    }

    /// Starts a result. Signals are caught from here on, so that none leaves half a file behind.
    pub(crate) fn begin(&self, destination: &Destination) -> Result<PendingOutput, OutputError> {
        let signals = &self.signals;
        signals.catch();
        let receiver = || match destination.path().map(Target::open).transpose()? {
            Some(Target::File(file)) => Ok(Receiver::File(file)),
            Some(Target::Device(path)) => Stream::open(&path, signals).map(Receiver::Stream),
            None => Ok(Receiver::Stream(Stream::standard_output(signals))),
        };
        let receiver = receiver().map_err(|error| failure(destination, &error))?;
        Ok(PendingOutput {
            receiver: BufWriter::with_capacity(BUFFER_BYTES, receiver),
            destination: destination.clone(),
            // What is written after a signal is the rescue of the work, and has to go through.
            interrupter: Some(signals.clone()).filter(|signals| !signals.is_cancelled()),
        })
    }
}

/// Finds out whether a destination can be written, and changes nothing.
fn medium_of(destination: &Destination) -> Result<Medium, OutputError> {
    let medium = || match destination.path().map(Target::open).transpose()? {
        Some(Target::File(file)) => file.discard().map(|()| Medium::File),
        Some(Target::Device(_)) | None => Ok(Medium::Stream),
    };
    medium().map_err(|error| failure(destination, &error))
}

/// A result being written, through a buffer. A file that is dropped uncommitted leaves no trace.
pub(crate) struct PendingOutput {
    receiver: BufWriter<Receiver>,
    destination: Destination,
    interrupter: Option<Signals>,
}

impl PendingOutput {
    pub fn is_terminal(&self) -> bool {
        matches!(self.receiver.get_ref(), Receiver::Stream(stream) if stream.is_terminal())
    }

    /// The file that will take the destination's place.
    pub(crate) fn file(&self) -> Option<&File> {
        match self.receiver.get_ref() {
            Receiver::File(file) => Some(file.as_file()),
            Receiver::Stream(_) => None,
        }
    }

    /// Puts the finished result in its place. On a failure an existing file is as it was.
    pub fn commit(self) -> Result<(), OutputError> {
        let commit = || match self.receiver.into_inner()? {
            Receiver::File(file) => file.commit(),
            Receiver::Stream(_) => Ok(()),
        };
        commit().map_err(|error| failure(&self.destination, &error))
    }
}

impl Write for PendingOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupter.as_ref().is_some_and(Signals::is_cancelled) {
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
    Stream(Stream),
}

impl Write for Receiver {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Stream(stream) => (&*stream).write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What an error in writing to a destination means to the user.
pub(crate) fn failure(destination: &Destination, error: &io::Error) -> OutputError {
    let cure = match error.kind() {
        _ if error
            .get_ref()
            .is_some_and(<dyn std::error::Error + Send + Sync>::is::<Abandoned>) =>
        {
            return OutputError::Interrupted;
        }
        ErrorKind::BrokenPipe => return OutputError::Closed,
        ErrorKind::NotFound => "create its folder first",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "make room, or write elsewhere"
        }
        _ => "choose another place",
    };
    OutputError::Failed(format!("cannot write {destination}: {error}; {cure}"))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_signal_abandons_a_write_but_not_the_rescue_that_follows() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result");
        fs::write(&path, "old").unwrap();
        let (destination, signals) = (Destination::Path(path.clone()), Signals::default());

        let mut pending = Files::new(&signals).begin(&destination).unwrap();
        pending.write_all(b"half").unwrap();
        signals.receive(signal_hook::consts::SIGINT, Duration::ZERO);
        let error = pending.write_all(b"more").unwrap_err();
        assert_eq!(failure(&destination, &error), OutputError::Interrupted);
        drop(pending);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

        let mut rescue = Files::new(&signals).begin(&destination).unwrap();
        rescue.write_all(b"new").unwrap();
        rescue.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}

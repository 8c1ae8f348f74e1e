//! Delivering results of any kind: to a file whole or not at all, and to a stream as they come.

mod target;

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};

use atomic_write_file::AtomicWriteFile;
use life_application::ports::{Cancellation, Destination, Medium, OutputError};

use crate::signals::Signals;
use crate::stream::{Abandoned, Stream};
use target::Target;

const BUFFER_BYTES: usize = 64 << 10;

/// Opens destinations.
#[derive(Clone)]
pub struct Outputs {
    signals: Signals,
}

impl Outputs {
    #[must_use]
    pub fn new(signals: &Signals) -> Self {
        Self { signals: signals.clone() }
    }

    /// Finds out whether a destination can be written, and changes nothing.
    ///
    /// # Errors
    /// When it cannot.
    pub fn check(&self, destination: &Destination) -> Result<Medium, OutputError> {
        let medium = || match Target::of(destination)? {
            Target::File(path) => AtomicWriteFile::open(path)?.discard().map(|()| Medium::File),
            Target::StandardOutput | Target::Device(_) => Ok(Medium::Stream),
        };
        medium().map_err(|error| failure(destination, &error))
    }

    /// Starts a result. Signals are caught from here on, so that none leaves half a file behind.
    ///
    /// # Errors
    /// When the destination cannot be written.
    pub fn begin(&self, destination: &Destination) -> Result<Draft, OutputError> {
        let signals = &self.signals;
        signals.catch();
        let sink = || match Target::of(destination)? {
            Target::File(path) => AtomicWriteFile::open(path).map(Sink::File),
            Target::Device(path) => Stream::open(&path, signals).map(Sink::Stream),
            Target::StandardOutput => Ok(Sink::Stream(Stream::standard_output(signals))),
        };
        let sink = sink().map_err(|error| failure(destination, &error))?;
        Ok(Draft {
            sink: BufWriter::with_capacity(BUFFER_BYTES, sink),
            destination: destination.clone(),
            // What is written after a signal is the rescue of the work, and has to go through.
            interrupter: Some(signals.clone()).filter(|signals| !signals.is_cancelled()),
        })
    }
}

/// A result being written, through a buffer. A file that is dropped uncommitted leaves no trace.
pub struct Draft {
    sink: BufWriter<Sink>,
    destination: Destination,
    interrupter: Option<Signals>,
}

impl Draft {
    #[must_use]
    pub fn is_terminal(&self) -> bool {
        matches!(self.sink.get_ref(), Sink::Stream(stream) if stream.is_terminal())
    }

    /// The file that will take the destination's place.
    pub(crate) fn file(&self) -> Option<&File> {
        match self.sink.get_ref() {
            Sink::File(file) => Some(file.as_file()),
            Sink::Stream(_) => None,
        }
    }

    /// Puts the finished result in its place.
    ///
    /// # Errors
    /// When it was not written whole. An existing file is then as it was.
    pub fn commit(self) -> Result<(), OutputError> {
        let commit = || match self.sink.into_inner()? {
            Sink::File(file) => file.commit(),
            Sink::Stream(_) => Ok(()),
        };
        commit().map_err(|error| failure(&self.destination, &error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.interrupter.as_ref().is_some_and(Signals::is_cancelled) {
            return Err(io::Error::other(Abandoned));
        }
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

enum Sink {
    File(AtomicWriteFile),
    Stream(Stream),
}

impl Write for Sink {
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
#[must_use]
pub fn failure(destination: &Destination, error: &io::Error) -> OutputError {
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
    fn a_signal_abandons_a_draft_but_not_the_rescue_that_follows() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result");
        fs::write(&path, "old").unwrap();
        let (destination, signals) = (Destination::Path(path.clone()), Signals::default());

        let mut draft = Outputs::new(&signals).begin(&destination).unwrap();
        draft.write_all(b"half").unwrap();
        signals.receive(signal_hook::consts::SIGINT, Duration::ZERO);
        let error = draft.write_all(b"more").unwrap_err();
        assert_eq!(failure(&destination, &error), OutputError::Interrupted);
        drop(draft);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

        let mut rescue = Outputs::new(&signals).begin(&destination).unwrap();
        rescue.write_all(b"new").unwrap();
        rescue.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}

//! Writing to pipes and terminals without going deaf to signals when the reader stalls.

#[cfg(not(unix))]
#[path = "stream/portable.rs"]
mod system;
#[cfg(unix)]
#[path = "stream/unix.rs"]
mod system;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use life_application::ports::Cancellation;
use life_storage::Abandoned;

use crate::signals::Signals;
use system::Sink;

/// An unbuffered writer that, once a signal has come, gives up rather than wait.
#[derive(Clone)]
pub struct Stream {
    sink: Arc<Sink>,
    signals: Signals,
}

impl Stream {
    pub fn standard_output(signals: &Signals) -> Self {
        Self::of(Sink::standard_output(), signals)
    }

    pub fn standard_error(signals: &Signals) -> Self {
        Self::of(Sink::standard_error(), signals)
    }

    /// Opens a device, or a named pipe once it has a reader.
    pub fn open(path: &Path, signals: &Signals) -> io::Result<Self> {
        Ok(Self::of(patiently(signals, || Sink::open(path))?, signals))
    }

    pub fn is_terminal(&self) -> bool {
        self.sink.is_terminal()
    }

    fn of(sink: Sink, signals: &Signals) -> Self {
        Self { sink: Arc::new(sink), signals: signals.clone() }
    }
}

impl Write for &Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        patiently(&self.signals, || self.sink.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Repeats an attempt that waits a moment and then fails with `WouldBlock`.
fn patiently<T>(signals: &Signals, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                if signals.is_cancelled() {
                    return Err(io::Error::other(Abandoned));
                }
            }
            outcome => return outcome,
        }
    }
}

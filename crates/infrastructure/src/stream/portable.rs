//! Plain blocking writes, for systems without `poll`. A second signal ends one that stalls.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

pub struct Sink {
    writer: Mutex<Box<dyn Write + Send>>,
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
        File::options().write(true).open(path).map(Self::of)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write_all(bytes)?;
        writer.flush()?;
        Ok(bytes.len())
    }

    fn of(writer: impl Write + IsTerminal + Send + 'static) -> Self {
        Self { is_terminal: writer.is_terminal(), writer: Mutex::new(Box::new(writer)) }
    }
}

//! Replacing a file on Windows, which refuses while another program has it open. Mostly that is a
//! reader or a virus scanner, and over in a moment.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;

const PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(10);

/// A new file that takes its path when it is committed, and leaves no trace if it is dropped.
pub struct Replacement {
    new: NamedTempFile,
    path: PathBuf,
}

#[expect(clippy::missing_errors_doc, reason = "they are the file system's")]
impl Replacement {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        // A name that the system refuses should be found out before the work, and not after it.
        let mut prefix = std::ffi::OsString::from(".");
        prefix.push(path.file_name().ok_or(ErrorKind::IsADirectory)?);
        let new = tempfile::Builder::new()
            .prefix(&prefix)
            .make_in(path.with_file_name(""), |name| File::create_new(name))?;
        Ok(Self { new, path })
    }

    #[must_use]
    pub fn as_file(&self) -> &File {
        self.new.as_file()
    }

    pub fn commit(self) -> io::Result<()> {
        self.as_file().sync_all()?;
        let mut new = self.new.into_temp_path();
        let is_busy = |it: &io::Error| is_in_use(it) || it.kind() == ErrorKind::PermissionDenied;
        patiently(|| fs::rename(&new, &self.path), is_busy)?;
        new.disable_cleanup(true);
        Ok(())
    }

    pub fn discard(self) -> io::Result<()> {
        self.new.close()
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn wait_until_writable(path: &Path) -> io::Result<()> {
    patiently(|| File::options().write(true).open(path), is_in_use).map(drop)
}

pub fn is_in_use(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.cast_signed())
}

/// Repeats an attempt for a few seconds, and then fails with `ResourceBusy`.
pub fn patiently<T>(
    attempt: impl Fn() -> io::Result<T>,
    is_busy: impl Fn(&io::Error) -> bool,
) -> io::Result<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match attempt() {
            Err(error) if is_busy(&error) => thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    Err(io::Error::new(ErrorKind::ResourceBusy, "another program has it open"))
}

//! Saving to a path: a file is replaced whole or not at all.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, PathBuf, Prefix};

#[cfg(unix)]
pub use atomic_write_file::AtomicWriteFile as Replacement;

#[cfg(windows)]
pub use crate::sharing::Replacement;

/// Names here stand for files that the process has open, which a rename would take from it.
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/dev/fd", "/proc"];

/// The longest name that systems allow, less what a temporary file's name adds.
const MAX_NAME_BYTES: usize = 255 - 8;

/// What really stands at an output's path.
pub enum Target {
    /// A regular file or a free name, with symbolic links followed.
    File(Replacement),
    /// Anything else that takes bytes.
    Device(PathBuf),
}

impl Target {
    /// Changes nothing at the path yet.
    ///
    /// # Errors
    /// When the path is a folder's, or cannot be written.
    pub fn open(path: &Path) -> io::Result<Self> {
        if is_windows_device(path) {
            return Ok(Self::Device(path.into()));
        }
        let last_byte = path.as_os_str().as_encoded_bytes().last();
        if path.is_dir() || last_byte.is_some_and(|&byte| path::is_separator(byte.into())) {
            return Err(ErrorKind::IsADirectory.into());
        }
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => return Ok(Self::Device(path.into())),
            // A rename would replace a read-only file without asking.
            #[cfg(unix)]
            Ok(_) => drop(fs::File::options().write(true).open(path)?),
            #[cfg(windows)]
            Ok(_) => crate::sharing::wait_until_writable(path)?,
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Self::behind_links(path)
    }

    /// Unlike `canonicalize`, this follows a link to a file that is yet to be made.
    fn behind_links(path: &Path) -> io::Result<Self> {
        match fs::read_link(path) {
            Ok(_) if DESCRIPTOR_FOLDERS.iter().any(|folder| path.starts_with(folder)) => {
                Ok(Self::Device(path.into()))
            }
            // On macOS these are no links.
            Err(_) if path.parent() == Some("/dev/fd".as_ref()) => Ok(Self::Device(path.into())),
            Ok(next) => Self::behind_links(&path.with_file_name("").join(next)),
            Err(_) if path.file_name().is_some_and(|name| name.len() > MAX_NAME_BYTES) => {
                Err(ErrorKind::InvalidFilename.into())
            }
            Err(_) => {
                let replacement = Replacement::open(path)?;
                #[cfg(unix)]
                crate::attributes::carry_over(path, replacement.as_file())?;
                Ok(Self::File(replacement))
            }
        }
    }
}

/// Such as `NUL`, `CON` or a named pipe. Asking a pipe what it is would use up its reader.
fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| {
        let first = path.components().next();
        matches!(first, Some(Component::Prefix(it)) if matches!(it.kind(), Prefix::DeviceNS(_)))
    })
}

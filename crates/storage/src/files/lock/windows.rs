//! Keeping two processes from writing one file, on Windows.
//!
//! A lock on the file itself would stop its readers, and its replacement. So the lock is a hidden
//! file beside it, which only one process can have open, and which the system removes when that
//! process ends in any way.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Storage::FileSystem::{FILE_ATTRIBUTE_HIDDEN, FILE_FLAG_DELETE_ON_CLOSE};

use super::TAKEN;
use crate::sharing::{is_in_use, patiently, wait_until_writable};

pub struct Lock {
    path: PathBuf,
    marker: File,
}

impl Lock {
    pub fn take(path: &Path) -> io::Result<Self> {
        match hold(&marker_of(path)) {
            Err(error) if is_in_use(&error) => Err(io::Error::other(TAKEN)),
            marker => Ok(Self { path: path.into(), marker: marker? }),
        }
    }

    /// The same lock, which a replacement of the file does not disturb.
    pub fn ahead(&self, _: &File) -> io::Result<Self> {
        Ok(Self { path: self.path.clone(), marker: self.marker.try_clone()? })
    }

    /// Whether some process has locked a file.
    pub fn is_held_on(path: &Path) -> bool {
        File::open(marker_of(path)).is_err_and(|error| is_in_use(&error))
    }

    /// The file, to be read from its start or added to, unless it is missing or empty.
    pub fn content(&self) -> io::Result<Option<File>> {
        let open = || File::options().read(true).append(true).open(&self.path);
        match wait_until_writable(&self.path).and_then(|()| open()) {
            Ok(file) => Ok((file.metadata()?.len() > 0).then_some(file)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// Waits for other processes that have locked a folder. The lock lasts as long as the result.
#[must_use]
pub fn lock_folder(folder: &Path) -> Option<File> {
    // A marker that is being removed is refused as if by its permissions.
    let is_busy = |it: &io::Error| is_in_use(it) || it.kind() == ErrorKind::PermissionDenied;
    patiently(|| hold(&folder.join(".life-folder-lock")), is_busy).ok()
}

fn marker_of(path: &Path) -> PathBuf {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".lock".as_ref()];
    path.with_file_name(OsString::from_iter(name))
}

fn hold(marker: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(0);
    options.attributes(FILE_ATTRIBUTE_HIDDEN).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).open(marker)
}

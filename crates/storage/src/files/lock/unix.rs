//! Keeping two processes from writing one file, on Unix.
//!
//! The lock is the operating system's, on the file itself, so it ends with its process and leaves
//! nothing behind. A save puts a new file in the old one's place, and locks it first.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::TAKEN;

pub struct Lock {
    handle: Handle,
    /// The empty file that was made only to be locked.
    placeholder: Option<PathBuf>,
}

impl Lock {
    /// Locks the file at `path`, which is made if there is none.
    pub fn take(path: &Path) -> io::Result<Self> {
        loop {
            let is_new = !path.exists();
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            let mut lock = Self::on(file)?;
            // Its last holder may have replaced it between the opening and the locking.
            if lock.is_at(path)? {
                lock.placeholder = path.canonicalize().ok().filter(|_| is_new);
                return Ok(lock);
            }
        }
    }

    /// Locks a file that is about to replace this one.
    #[expect(clippy::unused_self, reason = "Windows needs it")]
    pub fn ahead(&self, file: &File) -> io::Result<Self> {
        Self::on(file.try_clone()?)
    }

    /// Whether some process has locked a file.
    pub fn is_held_on(path: &Path) -> bool {
        File::open(path)
            .is_ok_and(|it| matches!(it.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The file, where its last reading or writing ended, unless it is empty.
    pub fn content(&self) -> io::Result<Option<File>> {
        (!self.is_empty()).then(|| self.handle.as_file().try_clone()).transpose()
    }

    fn is_empty(&self) -> bool {
        self.handle.as_file().metadata().is_ok_and(|it| it.len() == 0)
    }

    fn on(file: File) -> io::Result<Self> {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::Error::other(TAKEN)),
            // Some clusters' file systems have no locks, and a census must still run there.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Ok(Self { handle: Handle::from_file(file)?, placeholder: None })
            }
        }
    }

    fn is_at(&self, path: &Path) -> io::Result<bool> {
        match Handle::from_path(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            found => Ok(found? == self.handle),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.placeholder
            && self.is_empty()
            && self.is_at(path).unwrap_or(false)
        {
            let _ = fs::remove_file(path);
        }
    }
}

/// Waits for other processes that have locked a folder. The lock lasts as long as the result.
#[must_use]
pub fn lock_folder(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

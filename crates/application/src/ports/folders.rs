//! The file system, as a file dialog sees it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Something in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: OsString,
    pub is_folder: bool,
}

/// Looks at folders, and changes nothing.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait Folders {
    /// Where browsing starts, as an absolute path.
    fn current(&self) -> PathBuf;

    /// The path that a user means by a typed name: `~` at its start is their home.
    fn meant(&self, typed: &str) -> PathBuf;

    /// The folders and then the files, each by name, without the hidden ones.
    ///
    /// # Errors
    /// A message, when the path is no folder that can be read.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, String>;

    fn exists(&self, path: &Path) -> bool;
}

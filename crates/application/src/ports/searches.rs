//! Saved searches and templates in files.

use std::path::Path;

use super::{OutputError, Source, SystemError};

/// Searches kept outside the program.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait SearchStore {
    /// The text of a file, up to a number of bytes.
    ///
    /// # Errors
    /// When it cannot be read, or is no text.
    fn text(&self, source: &Source, most: u64) -> Result<String, SystemError>;

    /// Keeps other processes from a file for as long as the result lives.
    ///
    /// # Errors
    /// When it is no file that can be written, or another process has claimed it.
    fn claim_state(&self, path: &Path) -> Result<Box<dyn StateFile>, OutputError>;
}

/// A file that only this process writes. A signal cuts no write short.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait StateFile {
    /// Its first bytes, up to a number. A new file has none.
    ///
    /// # Errors
    /// When it cannot be read.
    fn load(&self, most: u64) -> Result<Vec<u8>, OutputError>;

    /// # Errors
    /// When they were not written whole. The file is then as it was.
    fn replace(&mut self, bytes: &[u8]) -> Result<(), OutputError>;

    /// # Errors
    /// When they were not written whole.
    fn append(&mut self, bytes: &[u8]) -> Result<(), OutputError>;
}

//! Censuses in files.

use life_analysis::census::Census;

use super::{Destination, Medium, OutputError, Source};

/// Censuses kept outside the program.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait CensusStore {
    /// # Errors
    /// A message that names the source and its fault.
    fn load(&self, source: &Source) -> Result<Census, String>;

    /// Keeps other processes from a destination for as long as the result lives.
    ///
    /// # Errors
    /// When it cannot be written, or another process has claimed it.
    fn claim(&self, destination: &Destination) -> Result<Box<dyn CensusFile>, OutputError>;
}

/// A destination that only this process writes.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait CensusFile {
    fn medium(&self) -> Medium;

    /// The census that was there, unless the file is new or empty, or a stream.
    ///
    /// # Errors
    /// A message that names the file and its fault.
    fn load(&self) -> Result<Option<Census>, String>;

    /// # Errors
    /// When it was not written whole. A file is then as it was.
    fn save(&mut self, census: &Census) -> Result<(), OutputError>;
}

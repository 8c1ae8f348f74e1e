//! Censuses in files.

use life_analysis::census::Census;

use super::{Destination, Medium, OutputError, Source, SystemError};

/// Why a file gave no census.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {reason}")]
pub struct UnreadCensus {
    pub name: String,
    pub reason: String,
    /// Absent if its content is at fault.
    pub system: Option<SystemError>,
}

/// Censuses kept outside the program.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait CensusStore {
    /// # Errors
    /// When it holds no whole census.
    fn load(&self, source: &Source) -> Result<Census, UnreadCensus>;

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
    /// When it holds anything else.
    fn load(&self) -> Result<Option<Census>, UnreadCensus>;

    /// # Errors
    /// When it was not written whole. A file is then as it was.
    fn save(&mut self, census: &Census) -> Result<(), OutputError>;
}
